// Opening a world: a bundled scenario, one that is open already, or the user's files.

import { exported, load } from "./addons.js";
import { penOf } from "./canvas.js";
import { h, hint, iconButton, render } from "./dom.js";
import { upload } from "./files.js";
import { camera } from "./map/camera.js";
import { drawTruth } from "./map/scenes.js";
import { ask, attach, look, state } from "./state.js";
import { label } from "./words.js";

const THUMBNAIL = { width: 272, height: 124, margin: 5 };
const dialog = document.querySelector("#gallery");
const pictures = new Map();
let shelf, problem, busy, chosen;

async function showShelf() {
  problem = null;
  draw();
  if (!dialog.open) dialog.showModal();
  shelf = (await ask("gallery")).result;
  draw();
}

/** The pictures follow one by one, since each world has to be built. */
export async function showGallery() {
  await showShelf();
  for (const { name } of shelf?.bundled ?? []) {
    if (!dialog.open || pictures.has(name)) continue;
    const { result } = await ask("picture", { name });
    if (result) pictures.set(name, result);
    draw();
  }
}

/** `view` is how to look at the world at first. */
async function open(asking, view = {}) {
  [busy, problem] = [true, null];
  draw();
  const { result, error, layers } = await asking;
  [busy, problem] = [false, error && { error, layers }];
  if (error) return draw();
  dialog.close();
  document.activeElement.blur();
  await attach(result);
  look(view);
}

function openFiles(files, walls) {
  chosen = files;
  const isMap = !files.some(({ name }) => /\.(ya?ml|witting)$/i.test(name));
  if (files.length && shelf) open(upload(files, shelf.most_bytes, walls), isMap ? { panel: "world" } : {});
}

export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (!files.length) return;
    await showShelf();
    openFiles(files);
  });
}

function painterOf(picture) {
  return (canvas) => {
    const [portrait] = exported("portrait", picture);
    if (portrait) return portrait(penOf(canvas, THUMBNAIL), THUMBNAIL, picture);
    const own = Object.create(camera);
    own.fit(picture.layout);
    own.cut = {};
    const lens = own.lens(THUMBNAIL.width, THUMBNAIL.height, THUMBNAIL.margin);
    drawTruth(penOf(canvas, lens), lens, picture);
  };
}

/** A card keeps one painter, and so is painted once. */
function card({ name, description }) {
  const picture = pictures.get(name);
  const paint = picture && load(picture.addons, draw) ? (picture.paint ??= painterOf(picture)) : null;
  return h("button.card", { key: name, title: description, disabled: busy, onclick: () => open(ask("open", { name })) },
    h("div.canvas", {}, h("canvas"), h("canvas", { paint })), h("b", {}, label(name)), h("span", {}, description), h("small", {}, picture?.contents ?? "…"));
}

function openWorld({ id, name, ticks }) {
  const close = async () => {
    await ask("close", { bench: id });
    showGallery();
  };
  return h("span.open", { key: id },
    h("button", { "aria-pressed": id === state.frame.status?.id, onclick: () => open({ result: id }) }, `${name}, tick ${ticks.toLocaleString("en")}`),
    iconButton("close", `Close ${name}`, close));
}

function draw() {
  const onchange = ({ target }) => {
    openFiles([...target.files]);
    target.value = "";
  };
  render(dialog,
    h("header", {}, h("h2", {}, "Open a world"), iconButton("close", "Close", () => dialog.close())),
    problem && h("p.problem", { key: "problem", role: "alert" }, problem.error),
    problem?.layers?.length > 0 && h("div.group.wrap", { key: "layers" }, h("b", {}, "Which layer holds the walls?"),
      problem.layers.map((layer) => h("button", { onclick: () => openFiles(chosen, layer) }, layer)),
      h("button", { onclick: () => openFiles(chosen, []) }, "None: it is open floor")),
    h("label.drop", { key: "files" },
      h("input", { type: "file", multiple: true, disabled: busy || !shelf, "aria-label": "Choose files", onchange }),
      h("span", {}, h("b", {}, busy ? "Opening…" : "Your own:"), !busy && " choose or drop a scenario, a map, a save or a recording."),
      h("small", {}, "YAML, Tiled, LDtk, Moving AI, text, OBJ or glTF. Include the files that it refers to, such as its map and tilesets.")),
    shelf?.open.length > 1 && h("div.group.wrap", { key: "open" }, h("span.faint", {}, "Open now"), shelf.open.map(openWorld)),
    h("div.cards", { key: "cards" }, shelf ? shelf.bundled.map(card) : hint("Loading…")));
}
