// How the chosen creature is: what it does, its resources, what tears at it, and its story so far.

import { choice, h, hint, meter } from "../../dom.js";
import { choose, nameOptions } from "../../stage.js";
import { tell } from "../../state.js";
import { seek } from "../../transport.js";
import { clock, label, sentence } from "../../words.js";
import { called } from "./naming.js";

/** Each resource, and whether a level of it is alarming. */
const RESOURCES = {
  hunger: (level) => level > 0.7,
  thirst: (level) => level > 0.7,
  energy: (level) => level < 0.25,
  fear: (level) => level > 0.45,
  comfort: (level) => level < 0.15,
  health: (level) => level < 0.5,
  temperature: (level) => Math.abs(level - 0.5) > 0.25,
  boredom: (level) => level > 0.9,
};
const SIDES = {
  hunger_vs_fear: ["Hunger", "Fear"],
  curiosity_vs_danger: ["Curiosity", "Danger"],
  comfort_vs_exploration: ["Comfort", "Exploration"],
  call_vs_distrust: ["Your call", "Distrust"],
  thought_vs_instinct: ["Thought", "Instinct"],
  memory_vs_need: ["Memory", "Need"],
};

export function card(frame) {
  const { forager: creature, belief, cast } = frame;
  const who = cast.characters.length > 1 ? choice("Creature", nameOptions(cast.characters, belief.name), belief.name, choose) : sentence(String(belief.name));
  return h("section.pane.forager", { "aria-label": "The creature" },
    h("header", {}, h("h2", {}, who)),
    h("div", {}, creature ? details(creature, frame) : hint("This one is not a Forager.")));
}

function details({ doing, body, awake, conflict, trust, story }, frame) {
  const { dt, resets } = frame.status;
  const gauge = (name, level, alarming) => [
    h("dt", { class: alarming && "alarming" }, name, alarming && " !"),
    h("dd", { class: alarming && "alarming" }, meter(level)),
    h("dd", {}, Math.round(100 * level)),
  ];
  const dead = !awake && body.health <= 0;
  const told = story.filter(({ text }, index) => text !== story[index + 1]?.text);
  const line = (entry) => h("button.event", { class: entry.kind in SIDES && "yours", onclick: () => seek(entry.tick) }, h("span.faint", {}, clock(entry.time, Math.max(dt, 1))), h("span", {}, retold(entry, frame)));
  return [
    h("p.forager-doing", {}, dead ? ["It has died. ", resets && h("button", { onclick: () => tell("reset") }, "Start again")] : awake ? sentence(doing) : "Asleep"),
    h("p.torn", { class: conflict && "felt" }, conflict ? [h("b", {}, SIDES[conflict][0]), " against ", h("b", {}, SIDES[conflict][1].toLowerCase())] : "Of one mind"),
    h("dl.gauges", {}, Object.entries(RESOURCES).filter(([name]) => name in body).map(([name, isAlarming]) => gauge(label(name), body[name], isAlarming(body[name]))),
      trust != null && gauge("Trusts you", trust, false)),
    h("div.story", { tabindex: -1 }, told.length ? told.map(line) : hint("Its story will be told here.")),
  ];
}

/** An event without the creature's own name, and with labels for the names of objects. */
function retold({ text, words, character }, frame) {
  if (words != null) return `${character === frame.cast.player ? "You" : sentence(String(character))} said “${words}”`;
  const rest = text.slice(String(character).length).replace(/^'s /, "Its ").trim();
  return sentence(rest.replace(/\w+/g, (word) => (word === frame.cast.player ? "you" : called(word, frame))));
}
