// Objects and terrain on the maps, and the object creator.

import { circle } from "../map/marks.js";
import { INK } from "../map/palette.js";
import { create } from "./objects/creator.js";
import { drawGlyph } from "./objects/glyphs.js";

export const panels = { create };

const TERRAINS = { water: "#2d628f", shelter: "#7d6339", hazard: "#3d2a3b" };
/** The glow round something that gives off much of these. */
const AURAS = { light: "255, 240, 190", heat: "255, 130, 50", cold: "170, 230, 255" };
/** With more portions than this, they are not counted. */
const MOST_PIPS = 5;
/** The colour, as a kind's, of an object that is too small for its picture. */
const OBJECT_KIND = 2;
const indexes = new WeakMap();

/** What a figure is, if it is an object: truly, or as the character takes it. */
export function objectOf({ real }, { name }, { objects, cast, believed_sorts: believed }) {
  const names = real ? cast.names : believed;
  if (!indexes.has(names)) indexes.set(names, new Map(real ? names.map((each, index) => [each, index]) : names));
  const index = indexes.get(names).get(name);
  const sort = real ? objects.sort[index] : index;
  return sort ? { ...objects.sorts[sort], portions: real ? objects.portions[index] : -1 } : null;
}

/** How solidly to draw something that may only be remembered. */
const solidity = ({ perceived, gone, confidence }) => (perceived === false ? (gone ? 0.12 : 0.2 + 0.3 * confidence) : 1);

/** Terrain is drawn as rounded patches, which join their neighbours. */
export function floor(map, frame) {
  const { pen, lens } = map;
  for (const each of map.figures) {
    const object = objectOf(map, each, frame);
    if (object) Object.assign(each, { terrain: object.terrain, kind: each.kind < 0 ? OBJECT_KIND : each.kind });
  }
  const cells = map.figures.filter(({ terrain }) => terrain);
  const laid = new Set(cells.map(({ terrain, at }) => `${terrain} ${at}`));
  for (const cell of cells) {
    const { terrain, at: [across, down], x, y } = cell;
    const [up, right, below, left] = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(([dx, dy]) => laid.has(`${terrain} ${[across + dx, down + dy]}`));
    Object.assign(pen, { fillStyle: TERRAINS[terrain], globalAlpha: solidity(cell) });
    const [from, top] = [Math.round(x - lens.scale / 2), Math.round(y - lens.scale / 2)];
    pen.beginPath();
    pen.roundRect(from, top, Math.round(x + lens.scale / 2) - from, Math.round(y + lens.scale / 2) - top, [up || left, up || right, below || right, below || left].map((joined) => (joined ? 0 : lens.scale * 0.38)));
    pen.fill();
    if (lens.scale >= 10) decorate(pen, cell, lens.scale);
  }
}

function decorate(pen, { terrain, at: [across, down], x, y }, size) {
  if (terrain === "hazard") return drawGlyph(pen, "hazard", { x, y }, size * 0.85);
  Object.assign(pen, { strokeStyle: terrain === "water" ? "#9fd0ff70" : "#d9b877b0", lineWidth: Math.max(size / 20, 1), lineCap: "round" });
  const drift = terrain === "water" ? Math.sin(performance.now() / 900 + across * 2 + down * 3) * 0.07 : 0;
  for (const [dx, dy, radius] of terrain === "water" ? [[-0.12, -0.28, 0.16], [0.14, 0.06, 0.16]] : [[0, -0.12, 0.36], [0, -0.16, 0.23], [0, -0.2, 0.11]]) {
    pen.beginPath();
    pen.arc(x + (dx + drift) * size, y + dy * size, radius * size, 0.4, Math.PI - 0.4);
    pen.stroke();
  }
}

export function figure(map, shown, frame) {
  const object = objectOf(map, shown, frame);
  if (!object) return false;
  shown.label = object.label;
  if (object.terrain) return true;
  const { pen, lens } = map;
  const size = Math.min(lens.scale * (shown.name === frame.cast.player ? 1.15 : 0.92), 64);
  if (shown.perceived !== false) for (const [cue, colour] of Object.entries(AURAS)) aura(pen, shown, lens.scale * 1.7, colour, object.emissions[cue]);
  pen.globalAlpha = solidity(shown) * (object.portions === 0 ? 0.3 : 1);
  const bob = shown.moving ? Math.abs(Math.sin(performance.now() / 90)) * size * 0.08 : 0;
  drawGlyph(pen, object.glyph, { x: shown.x, y: shown.y - bob }, size);
  pen.globalAlpha = 1;
  pen.fillStyle = INK.text;
  for (let pip = 0; pip < object.portions && object.portions <= MOST_PIPS && size > 16; pip++) {
    circle(pen, shown.x + (pip - (object.portions - 1) / 2) * size * 0.17, shown.y + size * 0.56, size * 0.05);
    pen.fill();
  }
  return true;
}

function aura(pen, { x, y }, reach, colour, strength) {
  if (!(strength >= 0.3)) return;
  const glow = pen.createRadialGradient(x, y, 0, x, y, reach);
  glow.addColorStop(0, `rgba(${colour}, ${0.4 * Math.min(strength, 1)})`);
  glow.addColorStop(1, `rgba(${colour}, 0)`);
  pen.fillStyle = glow;
  circle(pen, x, y, reach);
  pen.fill();
}
