// The add-ons that the world on show has. Each is a module in addons/, fetched when first needed.

import { changed, state } from "./state.js";

const modules = new Map();
const sheets = new Set();

/** Fetch whichever of these files have not been fetched, and say whether all the scripts are here. */
export function load(files, then) {
  for (const file of files) {
    if (file.endsWith(".css") && !sheets.has(file)) {
      sheets.add(file);
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `addons/${file}`, onload: changed }));
    } else if (file.endsWith(".js") && !modules.has(file)) {
      modules.set(file, null);
      import(`./addons/${file}`).then((module) => modules.set(file, module)).then(then).then(changed);
    }
  }
  return files.every((file) => modules.get(file) !== null);
}

/** What each of a frame's add-ons exports under a name. */
export function exported(name, frame = state.frame) {
  return (frame.addons ?? []).map((file) => modules.get(file)?.[name]).filter(Boolean);
}
