// The side view of rooms, and the hand that carries things about in it.

import { penOf, picture } from "../canvas.js";
import { choice, h } from "../dom.js";
import { choose, nameOptions } from "../stage.js";
import { changed, lookOwn, state, tell } from "../state.js";
import { spaced } from "../words.js";
import { lobes } from "./brains/lobes.js";
import { careTools } from "./brains/care.js";
import { drawRooms, drawThings, drawVoices, lensOf } from "./rooms/scene.js";

/** A press becomes a drag after this many pixels. A longer move than `LEAP` units is not smoothed. */
const [SLACK, LEAP] = [4, 2.5];
/** What was last painted: the canvas, its lens and its figures. */
export const view = { canvas: null, lens: null, figures: [] };
/** By name: where a thing was drawn when it last set off, where it is bound, and when it set off. */
const glides = new Map();
let [grip, hovered, carried, painting] = [null, null, null, null];

/** The channel on show: the one chosen, or else that of the creature's best option that has a smell. */
function smellOf({ room_smells: smells, creature }) {
  const wanted = state.view.own.smell ?? "followed";
  const channels = (creature?.options ?? []).map(({ action }) => creature.channels[action.split(" ")[1]]);
  const name = wanted === "followed" ? (channels.find((each) => Object.hasOwn(smells, each)) ?? Object.keys(smells)[0]) : wanted;
  return Object.hasOwn(smells, name) ? { name, levels: smells[name] } : null;
}

/** Things glide from tick to tick while the world plays. */
function gliding({ aboard, status, cast }) {
  const [now, time] = [performance.now(), status.playing && !matchMedia("(prefers-reduced-motion)").matches ? 1000 / Math.max(status.rate, 5) : 0];
  const before = new Map(glides);
  glides.clear();
  return aboard.map((thing) => {
    let glide = before.get(thing.name) ?? { from: thing, to: thing, at: -Infinity };
    const here = ({ from, to, at }, share = time ? Math.min((now - at) / time, 1) : 1) => ({ x: from.x + share * (to.x - from.x), deck: from.deck + share * (to.deck - from.deck) });
    if (glide.to.x !== thing.x || glide.to.deck !== thing.deck) {
      const far = Math.abs(thing.x - glide.to.x) > LEAP || Math.abs(thing.deck - glide.to.deck) > 0.5;
      glide = { from: far ? thing : here(glide), to: thing, at: now };
    }
    glides.set(thing.name, glide);
    const held = grip?.at && (thing.name === grip.name || thing.tags.includes("hand"));
    return { ...thing, ...(held ? grip.at : here(glide)), order: cast.characters.indexOf(thing.name), moving: now - glide.at < time };
  });
}

function paint(pen, size) {
  const { frame } = state;
  const [things, chosen] = [gliding(frame), frame.belief?.name];
  const lens = grip ? view.lens : lensOf(frame.decks, size, things.find(({ name }) => name === chosen));
  drawRooms(pen, lens, frame.decks, smellOf(frame));
  const figures = drawThings(pen, lens, things, { chosen, target: frame.creature?.target, hovered });
  drawVoices(pen, lens, frame.voices, figures, size.width);
  Object.assign(view, { canvas: pen.canvas, lens, figures });
  cancelAnimationFrame(painting);
  if (things.some(({ moving }) => moving)) painting = requestAnimationFrame(() => pen.canvas.isConnected && state.frame.aboard && paint(penOf(pen.canvas, size), size));
}

function figureAt({ offsetX: x, offsetY: y }) {
  const away = ({ left, foot, tags }) => Math.hypot(left - x, foot - (tags.includes("hand") ? 0 : 0.5) * view.lens.scale - y) / view.lens.scale;
  // A creature stands in front of things, and so is the easier to hit.
  const rank = (figure) => away(figure) - (figure.facing == null ? 0 : 0.2);
  return view.figures.filter((figure) => away(figure) < 0.9).toSorted((a, b) => rank(a) - rank(b))[0];
}

function placeAt({ offsetX, offsetY }) {
  const { x, deck } = view.lens.at(offsetX, offsetY);
  const room = state.frame.decks.rooms.find((each) => each.deck === deck && each.left <= x && x <= each.right);
  return room && { room: room.name, x, deck };
}

const isFixed = ({ tags }) => ["door", "button", "elevator"].some((tag) => tags.includes(tag));

const pointer = {
  onpointerdown(event) {
    const figure = figureAt(event);
    event.target.setPointerCapture(event.pointerId);
    grip = { figure, name: figure && !isFixed(figure) ? figure.name : null, from: [event.offsetX, event.offsetY], at: null };
  },
  onpointermove(event) {
    const [place, over] = [placeAt(event), grip ? null : figureAt(event)?.name];
    if (over !== hovered || grip) changed();
    hovered = over;
    event.target.style.cursor = grip?.at ? "grabbing" : over == null ? "" : "grab";
    if (grip?.name == null || !place || Math.hypot(event.offsetX - grip.from[0], event.offsetY - grip.from[1]) < SLACK) return;
    if (!grip.at) tell("pick_up", { name: grip.name });
    if (place.room !== grip.sent?.room || Math.abs(place.x - grip.sent.x) > 0.5) {
      grip.sent = place;
      tell("reach_to", { room: place.room, x: place.x });
    }
    Object.assign(grip, { at: { x: place.x, deck: place.deck }, place });
  },
  onpointerup(event) {
    const [held, place] = [grip, placeAt(event)];
    grip = null;
    if (held?.at) tell("put_down", { name: held.name, room: held.place.room, x: held.place.x });
    else if (held?.figure?.facing != null) choose(held.figure.name);
    else if (held && place && state.frame.aboard.some(({ tags }) => tags.includes("hand"))) tell("reach_to", { room: place.room, x: place.x });
    changed();
  },
};
pointer.onpointercancel = pointer.onpointerup;

const smellName = (name) => spaced(name.replace(/_smell$/, ""));

function tools(frame) {
  const smells = Object.keys(frame.room_smells).map((name) => [name, `Smell: ${smellName(name)}`]);
  const options = [["followed", "Smell: follow"], ...smells, ["none", "No smell"]];
  return [
    smells.length > 0 && choice("Smell", options, state.view.own.smell ?? "followed", (smell) => lookOwn({ smell }), { key: "smell" }),
    frame.creature && careTools(frame.creature),
  ];
}

/** The legend also holds the keyboard's way to carry things. */
function legend(frame) {
  const [loose, smell] = [frame.aboard.filter((thing) => !isFixed(thing)).map(({ name }) => name), smellOf(frame)];
  const name = loose.includes(carried) ? carried : loose[0];
  const rooms = [[null, "a room…"], ...nameOptions(frame.decks.rooms.map((room) => room.name))];
  const carry = (room) => {
    if (room != null) tell("put_down", { name, room });
    document.querySelector("[aria-label='Room to carry it to']").selectedIndex = 0;
  };
  return [
    name != null && h("span.carry", {}, "Drag things, or carry",
      choice("Thing to carry", nameOptions(loose, name), name, (each) => ((carried = each), changed())), "to",
      choice("Room to carry it to", rooms, null, carry)),
    smell && h("span", {}, h("i.smell"), `Smell of ${smellName(smell.name)}`),
    frame.creature && [h("span", {}, h("i.good"), "Expected to help"), h("span", {}, h("i.bad"), "To harm"), h("span", {}, h("i.winner"), "Winner")],
  ];
}

function draw(frame) {
  if (!frame.decks || !frame.aboard) return null;
  return h("div.sideview", { class: frame.creature && "with-lobes" },
    picture("The rooms from the side", paint, { key: "rooms", ...pointer }),
    frame.creature && lobes(frame.creature, { key: "lobes" }));
}

/** The gallery's picture. */
export function portrait(pen, size, { decks, aboard, cast }) {
  const lens = lensOf(decks, size, null, 0);
  drawRooms(pen, lens, decks);
  drawThings(pen, lens, aboard.map((thing) => ({ ...thing, order: cast.characters.indexOf(thing.name) })), {});
}

export const stages = [{ title: "Side view", draw, tools: (frame) => frame.aboard && tools(frame), legend: (frame) => frame.aboard && legend(frame) }];
