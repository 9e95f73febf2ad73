// The add-ons that the world on show has. Each is a module in addons/, fetched when first needed.

import { changed, state } from "./state.js";

const modules = new Map();
const sheets = new Map();

/** Fetch whichever scripts among these files have not been fetched, and say whether all are here. */
export function load(files, then) {
  for (const file of files.filter((each) => each.endsWith(".js") && !modules.has(each))) {
    modules.set(file, null);
    import(`./addons/${file}`).then((module) => modules.set(file, module)).then(then).then(changed);
  }
  return files.every((file) => modules.get(file) !== null);
}

/** Apply the style sheets among these files, and no other add-on's. */
export function restyle(files) {
  for (const file of files.filter((each) => each.endsWith(".css") && !sheets.has(each))) {
    sheets.set(file, document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `addons/${file}`, onload: changed })));
  }
  for (const [file, link] of sheets) if (link.disabled === files.includes(file)) link.disabled = !link.disabled;
}

/** What each of a frame's add-ons exports under a name. */
export function exported(name, frame = state.frame) {
  return (frame.addons ?? []).map((file) => modules.get(file)?.[name]).filter(Boolean);
}
