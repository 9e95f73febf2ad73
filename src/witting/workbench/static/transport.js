// Play, pause and the timeline.

import { choice, h, iconButton, render } from "./dom.js";
import { changed, state, tell } from "./state.js";
import { clock, figure, sentence } from "./words.js";

/** Multiples of the world's usual pace; 0 is as fast as it will go. */
const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 0];
/** The tick under the user's thumb, while it is on its way to the server. */
let wanted = null;
let sending = false;

export const togglePlay = () => tell(state.frame.status.playing ? "pause" : "play");
export const step = (ticks) => tell("step", { ticks });

export function changeSpeed(by) {
  const speed = SPEEDS[SPEEDS.indexOf(state.frame.status.speed) + by];
  if (speed !== undefined) tell("speed", { speed });
}

/** Go to a tick. Of those asked for while one is on its way, only the last is sent. */
export async function seek(tick) {
  wanted = tick;
  changed();
  if (sending) return;
  sending = true;
  for (let sent; sent !== wanted; ) await tell("seek", { tick: (sent = wanted) });
  [sending, wanted] = [false, null];
  changed();
}

export function drawTransport() {
  const { status } = state.frame;
  render(document.querySelector("#controls"), controls(status));
  render(document.querySelector("#timeline"), timeline(status));
}

function controls(status) {
  const { playing, speed, hosted, tick, first, last, runs } = status;
  const reseed = ({ target }) => tell("reset", { seed: target.value });
  return [
    h("div.group", {},
      iconButton("reset", "Reset (R)", () => tell("reset"), { disabled: !status.resets }),
      iconButton("back", "Step back (,)", () => step(-1), { disabled: tick <= first }),
      iconButton(playing ? "pause" : "play", playing ? "Pause (Space)" : "Play (Space)", togglePlay, { class: "primary" }),
      iconButton("step", "Step (.)", () => step(1), { disabled: hosted && tick >= last }),
      choice("Speed", SPEEDS.map((each) => [each, each ? `${each}×` : "Max"]), speed, (speed) => tell("speed", { speed }), { title: "Speed ([ and ])" })),
    h("div.now", {}, h("b", { id: "clock" }, clock(status.time, status.dt)), h("span.faint", { id: "tick" }, `tick ${figure(tick)}`),
      status.task ? h("span.badge", {}, status.task) : tick < last && !(hosted && playing) && h("span.badge", {}, "In the past: a change here forks the run"),
      playing && !speed && h("span.faint", {}, `${figure(status.rate)} ticks a second`)),
    h("div.group", {},
      runs.length > 1 && choice("Run", runs.map(({ id, label }) => [id, label]), status.run, (run) => tell("switch", { run }), { key: "runs" }),
      h("button", { key: "fork", title: "Start a new run from this moment, and keep the old one (F)", onclick: () => tell("fork") }, "Fork here"),
      h("label.seed", { key: "seed" }, "Seed", h("input", { inputmode: "numeric", value: status.seed, disabled: !status.scenario, onchange: reseed }))),
  ];
}

function timeline({ tick, first, last, horizon, dt }) {
  const share = (at) => `${(100 * (at - first)) / (horizon - first)}%`;
  const oninput = ({ target }) => seek((target.value = Math.min(target.valueAsNumber, last)));
  return [
    h("div.marks", {}, state.frame.marks.map((mark) =>
      h("button", { key: `${mark.tick} ${mark.kind}`, class: mark.kind === "you" && "yours", tabindex: -1, style: `left: ${share(mark.tick)}`, title: `${clock(mark.time, dt)}  ${sentence(mark.text)}`, onclick: () => seek(mark.tick) }))),
    h("input", { type: "range", "aria-label": "Timeline", min: first, max: horizon, value: wanted ?? tick, style: `--played: ${share(wanted ?? tick)}; --recorded: ${share(last)}`, oninput }),
  ];
}
