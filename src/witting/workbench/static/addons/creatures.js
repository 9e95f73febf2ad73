// Foragers on the maps, and the tank: one large map, beside how the chosen creature is.

import { h } from "../dom.js";
import { isAnimated } from "../map/gliding.js";
import { drawLine } from "../map/marks.js";
import { INK } from "../map/palette.js";
import { choose } from "../stage.js";
import { look, state, tell } from "../state.js";
import { label } from "../words.js";
import { drawBubble, drawCreature, drawGround, drawSign } from "./creatures/art.js";
import { card } from "./creatures/card.js";
import { caption, demo, narration } from "./creatures/demo.js";
import { mindLens } from "./creatures/lens.js";

/** Below this many pixels to a cell, the plain map is clearer. */
const PICTURED = 7;
const GESTURES = { beckon: "Call it without a word, if it can see you", pet: "Comfort it, from within a step or so", shoo: "Frighten it off", wave: "Only say hello" };
const ACTION_SIGNS = { rest: ["z z", INK.faint], vocalize: ["♪", INK.sound], inspect: ["?", INK.chosen] };
const EVENT_SIGNS = { harmed: ["✕", INK.wrong], shied: ["!", "#ffb454"] };
/** The seconds for which a sign stays. */
const SIGN_LASTS = 2;

const player = () => state.frame.cast.player;
const gesture = (kind) => player() != null && tell("gesture", { name: player(), kind });
const secondsOf = (frame) => (isAnimated(frame) ? performance.now() / 1000 : 0);

const indexes = new WeakMap();

function moodOf(name, { moods }) {
  if (!indexes.has(moods)) indexes.set(moods, new Map(moods.map((mood) => [mood.name, mood])));
  return indexes.get(moods).get(name);
}

export const panels = { mind_lens: mindLens, demo };
export const stages = [{ title: "Tank", draw: card, legend, beside: { header, footer, click } }];
export const keys = [
  ["t", "Talk", () => document.querySelector("#speech")?.focus()],
  ...Object.keys(GESTURES).map((kind, index) => [`${index + 1}`, label(kind), () => gesture(kind)]),
];

function header(frame) {
  return caption(frame) || [h("h2", {}, "The tank"), player() != null && h("span.faint.tip", {}, "Click the ground to walk there, or use the arrows. Drag anything.")];
}

function footer(frame) {
  const onsubmit = (event) => {
    event.preventDefault();
    const box = event.target.querySelector("input");
    if (box.value.trim()) tell("say", { name: player(), text: box.value.trim() });
    box.value = "";
    box.blur();
  };
  if (player() == null) return narration(frame);
  return [
    h("form.group.speech", { onsubmit }, h("input.wide", { id: "speech", "aria-label": "Say something", placeholder: "Say “come here” or “good” (T)", maxlength: 500, autocomplete: "off" }), h("button.primary", {}, "Say")),
    h("div.group.gestures", {}, Object.entries(GESTURES).map(([kind, help], index) => h("button", { title: `${help} (${index + 1})`, onclick: () => gesture(kind) }, label(kind)))),
  ];
}

function legend() {
  return h("span", {}, "Dots under food are its portions. A dashed line leads to what the creature is making for.");
}

/** A click on the ground walks the user there, and one on an object shows what the creature makes of it. */
function click(at, figure) {
  if (figure?.character) choose(figure.name);
  else if (figure) look({ subject: figure.name, predicate: null, panel: state.view.panel === "create" ? "create" : "mind_lens" });
  else if (at && player() != null && !state.frame.layout.doors?.some((door) => `${door.at}` === `${at}`)) tell("walk", { name: player(), at }).then(() => look({ subject: null }));
  else return false;
  return true;
}

export function floor(map, { layout }) {
  if (map.lens.scale < PICTURED || layout.edges.length) return;
  drawGround(map.pen, map.lens, layout);
  map.painted = true;
}

export function under({ pen, figures, real }, { forager: creature, belief }) {
  const [from, to] = [belief?.name, creature?.target].map((name) => figures.find((each) => each.name === name));
  if (real && from && to && creature.awake) drawLine(pen, [from, to], "#a9e3d070", [3, 5]);
}

export function figure({ pen, lens }, shown, frame) {
  const mood = shown.perceived !== false && moodOf(shown.name, frame);
  if (!mood || lens.scale < PICTURED) return false;
  shown.bare = frame.moods.length === 1;
  drawCreature(pen, shown, Math.min(lens.scale * 1.2, 80), mood, secondsOf(frame));
  return true;
}

export function over({ pen, lens, figures, real }, frame) {
  const { happenings, status, cast } = frame;
  if (!real || !happenings || lens.scale < 2 * PICTURED) return;
  const [size, taken] = [Math.min(lens.scale * 1.2, 80), []];
  const latest = (name, ...kinds) => happenings.find(({ character, kind }) => character === name && kinds.includes(kind));
  const heads = figures.filter(({ name }) => name === cast.player || moodOf(name, frame)?.awake);
  taken.push(...heads.map(({ x, y }) => ({ left: x - size / 2, top: y - size / 2, width: size, height: size })));
  for (const head of heads.toSorted((a, b) => a.character - b.character)) {
    const [words, jolt] = [latest(head.name, "said", "gestured", "thought"), latest(head.name, ...Object.keys(EVENT_SIGNS))];
    const mood = moodOf(head.name, frame);
    const sign = jolt && status.time - jolt.time < SIGN_LASTS ? EVENT_SIGNS[jolt.kind] : ACTION_SIGNS[mood?.action];
    if (sign) drawSign(pen, head, size, ...sign, secondsOf(frame));
    const text = { said: words?.words, gestured: `*${words?.words}s*`, thought: head.name === frame.belief?.name && frame.forager?.thought }[words?.kind];
    if (text) drawBubble(pen, lens, head, size, text, words.kind !== "thought", taken);
  }
}
