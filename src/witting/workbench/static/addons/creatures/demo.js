// Demo mode: a short scene for each conflict. The creature's mind is its own; only the stage is set.

import { h, hint } from "../../dom.js";
import { changed, tell } from "../../state.js";

/** Whether this tab plays the scenes in turn, and the run whose end it has already acted on. */
let touring = false;
let ended;

/** A scene's description begins with its title. */
const partsOf = ({ description }) => description.match(/(.*?)\.\s*(.*)/s).slice(1);

function play(conflict, all = false) {
  touring = all;
  tell("demonstrate", { conflict });
  changed();
}

export function demo(_, { scenes: { all, showing } }) {
  const scene = (each) => {
    const [{ name }, [title, words]] = [each, partsOf(each)];
    return h("button.scene", { key: name, "aria-pressed": name === showing, onclick: () => play(name) }, h("b", {}, title), name === showing && h("span", {}, words));
  };
  return [
    h("div.group", { key: "buttons" }, h("button.primary", { onclick: () => play(all[0].name, true) }, "Play all six"), h("button", { disabled: !showing, onclick: () => play(null) }, "Back to my tank")),
    h("div.scenes", { key: "scenes" }, all.map(scene)),
    hint("A scene sets the stage, and the creature decides for itself. You can still move and add things. Your own run waits meanwhile."),
  ];
}

/** The tank's heading while a scene plays. On a tour, the end of one scene starts the next. */
export function caption({ scenes: { all, showing }, status }) {
  const index = all.findIndex(({ name }) => name === showing);
  if (index < 0) return null;
  const next = all[index + 1]?.name ?? null;
  if (touring && status.playing && status.tick >= all[index].ticks && ended !== status.run) {
    ended = status.run;
    play(next, next != null);
  }
  return [
    h("h2", {}, h("span.faint", {}, `Demo ${index + 1} of ${all.length}: `), partsOf(all[index])[0]),
    h("div.group", {}, next && h("button", { onclick: () => play(next, touring) }, "Next"), h("button", { onclick: () => play(null) }, "Leave")),
  ];
}

export function narration({ scenes: { all, showing } }) {
  return showing && h("p.narration", {}, partsOf(all.find(({ name }) => name === showing))[1]);
}
