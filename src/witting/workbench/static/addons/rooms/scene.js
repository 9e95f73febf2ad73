// Painting the side view.

import { INK } from "../../map/palette.js";
import { spaced } from "../../words.js";
import { drawSprite } from "./sprites.js";

/** In a room's units: from one deck to the next, a floor's thickness, and the margin round the whole. */
const [STOREY, SLAB, MARGIN] = [3, 0.22, 0.45];
/** In pixels to a unit. Rooms too many to fit at the least scale follow the chosen character. */
const [LEAST_SCALE, MOST_SCALE] = [16, 64];
const [HULL, ROOM, AMBER] = ["#3a465a", "#182131", "#ffb454"];
const FONT = "Inter, system-ui, sans-serif";

/** From units to pixels, and back. */
export function lensOf({ rooms }, { width, height }, focus, least = LEAST_SCALE) {
  const range = (values) => [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
  const [left, right] = range(rooms.flatMap((room) => [room.left - MARGIN, room.right + MARGIN]));
  const [low, high] = range(rooms.flatMap(({ deck }) => [deck * STOREY - MARGIN, (deck + 1) * STOREY + MARGIN - SLAB]));
  const scale = Math.min(Math.max(Math.min(width / (right - left), height / (high - low)), least), MOST_SCALE);
  const centre = (from, to, room, wanted) => (to - from <= room / scale + 1e-6 ? (from + to) / 2 : Math.min(Math.max(wanted, from + room / scale / 2), to - room / scale / 2));
  const [across, up] = [centre(left, right, width, focus?.x ?? left), centre(low, high, height, ((focus?.deck ?? 0) + 0.5) * STOREY)];
  return {
    scale,
    x: (along) => width / 2 + (along - across) * scale,
    y: (deck, above = 0) => height / 2 - (deck * STOREY + above - up) * scale,
    at: (x, y) => ({ x: across + (x - width / 2) / scale, deck: Math.floor((up - (y - height / 2) / scale) / STOREY) }),
  };
}

function write(pen, text, x, y, colour, { size = 11, align = "center", weight = 400 } = {}) {
  Object.assign(pen, { font: `${weight} ${size}px ${FONT}`, textAlign: align, textBaseline: "middle", fillStyle: colour });
  pen.fillText(text, x, y);
}

function fill(pen, lens, colour, left, right, deck, from, to, radius = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(lens.x(left), lens.y(deck, to), (right - left) * lens.scale, (to - from) * lens.scale, radius);
  pen.fill();
}

export function drawRooms(pen, lens, { rooms, joins, shafts }, smell) {
  const [wall, ceiling] = [SLAB / 2, STOREY - SLAB];
  for (const { left, right, deck } of rooms) fill(pen, lens, HULL, left - wall, right + wall, deck, -SLAB, STOREY, 4);
  for (const { left, right, deck } of rooms) fill(pen, lens, ROOM, left + wall, right - wall, deck, 0, ceiling);
  for (const { by, x, deck } of joins) fill(pen, lens, by === "door" ? INK.door : ROOM, x - wall - 0.03, x + wall + 0.03, deck, 0, 2.1);
  for (const { x, decks } of shafts) {
    const height = (decks.at(-1) - decks[0]) * STOREY + ceiling;
    fill(pen, lens, "#111824", x - 0.8, x + 0.8, decks[0], 0, height);
    for (const deck of decks) fill(pen, lens, "#3a465a88", x - 0.8, x + 0.8, deck, -SLAB, 0);
    for (const side of [-0.8, 0.76]) fill(pen, lens, HULL, x + side, x + side + 0.04, decks[0], 0, height);
  }
  rooms.forEach(({ name, left, right, deck }, index) => {
    const [top, level] = [lens.y(deck, ceiling), smell?.levels[index] ?? 0];
    if (level >= 0.005) {
      const haze = pen.createLinearGradient(0, top, 0, lens.y(deck));
      haze.addColorStop(0, "rgb(127 220 200 / 0.02)");
      haze.addColorStop(1, `rgb(127 220 200 / ${0.62 * level ** 1.5})`);
      fill(pen, lens, haze, left + wall, right - wall, deck, 0, ceiling);
      write(pen, level.toFixed(2), lens.x(right) - 9, top + 10, "#7fdcc8", { align: "right" });
    }
    if (lens.scale >= LEAST_SCALE) write(pen, name, lens.x(left) + 9, top + 10, INK.faint, { align: "left" });
  });
}

/** How far above the floor something is drawn, and aside from its holder. */
function poseOf(thing, byName) {
  const holder = byName.get(thing.inside);
  const isUnder = (other) => other.facing != null && other.inside == null && other.deck === thing.deck && Math.abs(other.x - thing.x) < 0.5;
  if (thing.tags.includes("hand")) return [...byName.values()].some(isUnder) ? { aside: -0.85, above: 1.3 } : { aside: 0, above: 2 };
  if (holder?.tags.includes("hand")) return { aside: 0, above: thing.facing == null ? 1.1 : 0.45 };
  if (holder?.facing != null) return { aside: 0.42 * Math.cos((holder.facing * Math.PI) / 180), above: 0.25 };
  return { aside: 0, above: 0 };
}

/** Draws things, and returns each with where it is in pixels, the frontmost last. */
export function drawThings(pen, lens, things, { chosen, target, hovered }) {
  const byName = new Map(things.map((thing) => [thing.name, thing]));
  const depth = (thing) => (thing.tags.includes("hand") ? 3 : thing.facing != null ? 1 : thing.inside != null ? 2 : 0);
  const figures = things.toSorted((a, b) => depth(a) - depth(b)).map((thing) => {
    const { aside, above } = poseOf(thing, byName);
    return { ...thing, left: lens.x(thing.x + aside), foot: lens.y(thing.deck, above) };
  });
  for (const figure of figures) {
    const { name, left, foot } = figure;
    if (name === chosen || name === target) {
      Object.assign(pen, { strokeStyle: name === chosen ? INK.chosen : AMBER, lineWidth: 2 });
      pen.beginPath();
      pen.ellipse(left, foot, 0.7 * lens.scale, 0.13 * lens.scale, 0, 0, 2 * Math.PI);
      pen.stroke();
    }
    pen.save();
    pen.translate(left, foot);
    pen.scale(lens.scale, lens.scale);
    drawSprite(pen, figure);
    pen.restore();
  }
  const taken = [];
  const named = figures.filter(({ name, facing }) => lens.scale >= LEAST_SCALE && (facing != null || name === target || name === hovered));
  for (const { name, left, foot, facing, awake } of named.toSorted((a, b) => (b.name === chosen) - (a.name === chosen))) {
    const [text, colour] = [`${name}${awake === false ? " z z" : ""}`, name === chosen ? INK.text : facing == null ? AMBER : INK.faint];
    const [half, y] = [text.length * 3.5, foot - 1.45 * lens.scale - 6];
    if (name !== hovered && taken.some((other) => Math.abs(other.left - left) < half + other.half && Math.abs(other.y - y) < 11)) continue;
    taken.push({ left, half, y });
    Object.assign(pen, { shadowColor: "#000", shadowBlur: 4 });
    write(pen, text, left, y, colour, { weight: name === chosen ? 600 : 400 });
    pen.shadowBlur = 0;
  }
  return figures;
}

/** A complaint is a drive's name, and advice is that with an action. */
function spoken(words, byCreature) {
  const [drive, action] = spaced(words).split(": ");
  return action ? `For ${drive}, ${action}!` : byCreature ? `${drive}…` : drive;
}

export function drawVoices(pen, lens, voices, figures, width) {
  const taken = [];
  for (const { who, words, x, deck } of voices) {
    const source = figures.find(({ name }) => name === who);
    const text = source && source.facing == null ? "♪" : spoken(words, Boolean(source));
    pen.font = `500 11px ${FONT}`;
    const half = pen.measureText(text).width / 2 + 7;
    const left = Math.min(Math.max((source?.left ?? lens.x(x) + half + 0.4 * lens.scale), half), width - half);
    let y = Math.max(lens.y(source?.deck ?? deck, 1.45) - 23, 10);
    while (taken.some((other) => Math.abs(other.left - left) < half + other.half && Math.abs(other.y - y) < 18)) y += 19;
    taken.push({ left, half, y });
    pen.fillStyle = source ? "#e9eef6" : AMBER;
    pen.beginPath();
    pen.roundRect(left - half, y - 9, 2 * half, 18, 9);
    pen.fill();
    write(pen, text, left, y + 0.5, INK.night, { weight: 500 });
  }
}
