// Files go to and from the server as their contents, never as paths.

import { ask, notify } from "./state.js";
import { bytes } from "./words.js";

/** Have the browser save what the server makes: "yaml", "save" or "recording". */
export async function download(kind, changes) {
  const { result, error } = await ask("export", { kind, changes });
  if (error) return notify(error);
  const href = URL.createObjectURL(new Blob([bytes(result.contents)]));
  Object.assign(document.createElement("a"), { href, download: result.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Open the files that the user chose. `walls` names a layer of a map. Resolves as `ask` does. */
export async function upload(chosen, mostBytes, walls) {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    return { error: `The page takes up to ${mostBytes >> 20} MB. Open a larger file with: witting open FILE` };
  }
  try {
    return await ask("upload", { files: await Promise.all(chosen.map(read)), walls });
  } catch {
    return { error: "That could not be read. Choose files, not a folder." };
  }
}

function read(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, contents: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
