// The two maps side by side, with their titles, tools and legend.

import { exported } from "./addons.js";
import { choice, h, iconButton, render } from "./dom.js";
import { camera } from "./map/camera.js";
import { isAnimated } from "./map/gliding.js";
import { Pane } from "./map/pane.js";
import { drawBelief, drawTruth, figuresOf, groundOf } from "./map/scenes.js";
import { changed, look, state, tell } from "./state.js";
import { ago, counted, label } from "./words.js";

/** A list of names holds this many; the rest are found on the map. */
const MOST_LISTED = 200;
const find = (selector) => document.querySelector(selector);
export const panes = {
  truth: new Pane(find("#truth [role=img]"), drawTruth, true),
  belief: new Pane(find("#belief [role=img]"), drawBelief, false),
};
const MAPS = { title: "Maps", legend };
/** The milliseconds between paintings of a glide. */
const REPAINT = 33;
/** The share of the way to a gliding character that a following camera has left after each. */
const LAG = 0.92;
let fitted, followed, repainting;

new ResizeObserver(changed).observe(find("#stage"));

/** With no factor, show the whole map. The first step in from there follows the character. */
export function zoom(factor) {
  camera.following ||= factor > 1 && camera.zoom === 1;
  if (factor) camera.zoomBy(factor, panes.truth.lens);
  else camera.fit(state.frame.layout);
  changed();
}

export function follow() {
  camera.following = !camera.following;
  changed();
}

export function pan(across, down) {
  camera.pan(60 * across, 60 * down, panes.truth.lens);
  changed();
}

export function orbit(turn, tilt) {
  camera.orbit(turn, tilt);
  changed();
}

/** Cut a level away above a height; with none, to show the character's storey again. */
export function cutAt(height) {
  camera.cut.height = height == null ? null : Math.min(Math.max(height, 0), state.frame.layout.top + 0.1);
  changed();
}

export function cutHeight() {
  const { height, feet } = camera.cut;
  return height ?? (feet ? feet[2] + state.frame.layout.stature : state.frame.layout.top + 0.1);
}

/** Find whom the camera goes by: whoever is steered, or else the chosen character. */
function aim({ layout, status, belief }) {
  const shape = `${status.id} ${layout.width} ${layout.height}`;
  if (shape !== fitted) Object.assign(camera, { cut: {} }).fit(layout);
  fitted = shape;
  const ground = groundOf(layout);
  if (!camera.following && !ground.deep) return;
  const { at } = (status.steered == null ? belief?.things.find(({ name }) => name === belief.name) : figuresOf(state.frame).find(({ name }) => name === status.steered)) ?? {};
  followed = at && ground.point(at);
  camera.cut.feet = at;
}

/** Options for `choice`, from a list of names that may be very long. */
export function nameOptions(names, chosen) {
  const listed = names.slice(0, MOST_LISTED);
  if (chosen != null && !listed.includes(chosen)) listed.unshift(chosen);
  return listed.map((name) => [name, name]);
}

export const isDeep = () => state.frame.layout.kind === "level";

export function choose(character) {
  look({ character, subject: null, predicate: null });
}

/** A button that gives the next click on the map to `use(at, figure)`. */
export function toolButton(name, use, props = {}) {
  const armed = state.tool?.name === name;
  const onclick = () => {
    state.tool = armed ? null : { name, use };
    changed();
  };
  return h("button", { key: name, "aria-pressed": armed, onclick, ...props }, armed ? "Click the map…" : name);
}

/** The title of a pane that shows one character's picture, with the list that chooses the character. */
export function beliefTitle({ cast, belief }) {
  const who = belief ? choice("Character", nameOptions(cast.characters, belief.name), belief.name, choose) : "nobody";
  return h("h2", {}, "The world as ", who, " ", h("em", {}, "believes"), " it");
}

export function drawStage() {
  const stages = [...exported("stages").flat(), MAPS];
  const stage = stages.find(({ title }) => title === state.view.stage) ?? stages[0];
  const mapped = stage === MAPS || Boolean(stage.beside);
  aim(state.frame);
  find("#bench").classList.toggle("deep", isDeep());
  find("#bench").classList.toggle("beside", Boolean(stage.beside));
  [find("#truth").hidden, find("#belief").hidden, find("#stage").hidden] = [!mapped, stage !== MAPS, stage === MAPS];
  render(find("#tools"), tools(stages, stage, mapped));
  render(find("#legend"), stage.legend?.(state.frame));
  render(find("#stage"), stage.draw?.(state.frame));
  if (!mapped) return;
  const { belief } = state.frame;
  panes.truth.onclick = stage.beside?.click ?? ((at, figure) => exported("click").some((click) => click(at, figure, state.frame)));
  render(find("#truth header"), stage.beside?.header(state.frame) || h("h2", {}, "The world as it ", h("em", {}, "is")));
  render(find("#truth footer"), stage.beside?.footer(state.frame) || exported("caption").map((caption) => caption(state.frame)).find(Boolean) || truthCaption());
  render(find("#belief header"), beliefTitle(state.frame));
  render(find("#belief footer"), belief ? headline(belief) : h("p", {}, "Nobody here has senses, a memory or a mind."));
  paintMaps();
}

/** Between slow ticks, the maps go on being painted. */
function paintMaps() {
  clearTimeout(repainting);
  if (!state.frame.layout) return;
  const lag = isAnimated(state.frame) ? LAG : 0;
  if (camera.following && followed) camera.moveTo(followed.map((part, axis) => part + ([camera.x, camera.y, camera.z][axis] - part) * lag));
  for (const pane of Object.values(panes)) if (pane.canvas.offsetParent) pane.paint();
  if (state.connected && isAnimated(state.frame)) repainting = setTimeout(() => document.hidden || paintMaps(), REPAINT);
}

function tools(stages, shown, mapped) {
  const switcher = ({ title }) => h("button", { "aria-pressed": title === shown.title, onclick: () => look({ stage: title }) }, title);
  return [
    h("div.group.wrap", {},
      stages.length > 1 && h("div.segments", { key: "stages", role: "group", "aria-label": "View" }, stages.map(switcher)),
      mapped && [overlayChips(), channelList()]),
    h("div.group", {},
      shown.tools?.(state.frame),
      mapped && [
        isDeep() && cutter(state.frame.layout),
        exported("tools").map((tools) => tools(state.frame)),
        toolButton("Make a sound", (at) => tell("sound", { at })),
        isDeep() && [iconButton("left", "Turn left (J)", () => orbit(-30, 0)), iconButton("right", "Turn right (L)", () => orbit(30, 0))],
        iconButton("follow", "Follow the character (C)", follow, { "aria-pressed": camera.following }),
        iconButton("minus", "Zoom out (-)", () => zoom(1 / 1.5)),
        iconButton("plus", "Zoom in (+)", () => zoom(1.5)),
        iconButton("fit", "Fit the map (0)", () => zoom()),
      ]),
  ];
}

function channelList() {
  const options = state.frame.channels.map((name) => [name, label(name)]);
  return options.length > 0 && choice("Field", [[null, "No field"], ...options], state.view.channel ?? null, (channel) => look({ channel }), { key: " field" });
}

function cutter({ top }) {
  const auto = camera.cut.height == null;
  return h("span.cut", { key: "cut", title: "The height above which the level is cut away (Page Up, Page Down)" }, "Cut",
    h("input", { type: "range", "aria-label": "Cut away above", min: 0, max: (top + 0.1).toFixed(1), step: 0.1, value: cutHeight().toFixed(1), oninput: ({ target }) => cutAt(target.valueAsNumber) }),
    h("button.chip", { "aria-pressed": auto, title: "Open up the character’s storey", onclick: () => cutAt(auto ? cutHeight() : null) }, "Auto"));
}

function overlayChips() {
  const { overlays } = state.frame;
  const off = state.view.overlays_off;
  const toggle = (name) => look({ overlays_off: off.includes(name) ? off.filter((each) => each !== name) : [...off, name] });
  const chip = ({ name, title, help, colour }) =>
    h("button.chip", { key: name, title: help, "aria-pressed": !off.includes(name), style: `--tint: rgb(${colour})`, onclick: () => toggle(name) }, title);
  return overlays.length > 0 && [h("span.faint", { key: " show" }, "Show"), overlays.map(chip)];
}

function truthCaption() {
  const { status, cast } = state.frame;
  if (status.hosted) return h("p", {}, `${counted(cast.characters.length, "character")}, run by your own program. Click one to see inside its head.`);
  if (status.steered != null) {
    return [
      h("p", {}, "You are steering ", h("b", {}, status.steered), ". Walk with the arrows or ", h("kbd", {}, "WASD"), isDeep() ? [". Crouch: ", h("kbd", {}, "X")] : [". Door: ", h("kbd", {}, "E")], " Sound: ", h("kbd", {}, "Q")),
      h("button", { onclick: () => tell("steer", { name: null }) }, "Let go"),
    ];
  }
  const name = steerable();
  return [
    h("p", {}, isDeep() ? "Click a character to see inside its head. Drag to turn the level; with Shift, to pan." : `Click a character to see inside its head. Drag things${state.frame.doors.length ? ", or click a door" : ", and see who notices"}.`),
    name != null && h("button.steer", { onclick: () => tell("steer", { name }) }, `Steer ${name}`),
  ];
}

/** Whom the keys would take over: the scenario's player, or else the chosen character. */
export function steerable() {
  const { status, cast, belief } = state.frame;
  return status.steered ?? cast.player ?? belief?.name;
}

function headline({ name, headline: { subject, claim, source, age, truth, facts } }) {
  if (claim == null) return h("p", {}, h("b", {}, name), facts ? ` holds ${counted(facts, "fact")}, and is wrong about nobody’s whereabouts.` : " has noticed nothing yet.");
  return h("p", {}, h("b", {}, name), ` ${claim}`, source && h("span.faint", {}, ` (${source} ${ago(age)})`), ". ", truth && h("b.wrong", {}, `✕ Wrong: ${truth}.`));
}

function legend() {
  const item = (shape, words) => h("span", {}, h("i", { class: shape }), words);
  const own = exported("legend").map((items) => items(state.frame)).filter(Boolean);
  return [item("perceived", "Perceived"), item("remembered", "Remembered"), item("heard", "Heard"), item("mistaken", "No longer true"), own];
}
