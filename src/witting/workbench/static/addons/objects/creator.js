// The object creator: describe something, see what was made of the words, change it, and put it down.

import { picture } from "../../canvas.js";
import { choice, h, hint, section } from "../../dom.js";
import { toolButton } from "../../stage.js";
import { ask, changed, look, tell } from "../../state.js";
import { label } from "../../words.js";
import { COLOURS, KINDS, drawGlyph, readGlyph } from "./glyphs.js";

const EXAMPLES = ["hot sweet fruit", "a poisonous blue mushroom", "a warm cosy den", "a loud glowing bell", "a friendly kitten", "a plastic apple"];
const EMISSIONS = ["food_smell", "water_smell", "home_smell", "danger_smell", "heat", "cold", "sound", "light"];
const AFFORDANCES = ["edible", "drinkable", "enterable", "shelter", "inspectable", "social_like", "movable"];
const SHORTER = { social_like: "Friendly", blocks_movement: "Solid" };
const RESOURCES = ["hunger", "thirst", "energy", "fear", "comfort", "health", "temperature"];
const EFFECTS = { on_consume: "Consumed", on_nearby: "Nearby" };
const draft = { text: "", truth: null, reader: null, problem: null, busy: false, edition: 0 };

function edit(changes) {
  Object.assign(draft, changes);
  changed();
}

async function describe(text) {
  edit({ text, busy: true, problem: null });
  const { result, error } = await ask("describe", { text });
  edit({ busy: false, problem: error, ...result, edition: draft.edition + 1 });
}

async function put(at) {
  edit({ problem: (await ask("put", { truth: draft.truth, at })).error });
}

export function create(chosen, { cast }) {
  const onsubmit = (event) => {
    event.preventDefault();
    describe(draft.text);
  };
  return [
    h("form.group", { key: "words", onsubmit },
      h("input.wide", { "aria-label": "Describe an object", placeholder: "Describe anything", maxlength: 500, value: draft.text, oninput: ({ target }) => edit({ text: target.value }) }),
      h("button.primary.fixed", { disabled: draft.busy }, "Describe")),
    draft.busy && hint("Reading the words… The first time may take a minute."),
    !draft.truth && h("div.group.wrap", { key: "examples" }, EXAMPLES.map((text) => h("button.tag", { disabled: draft.busy, onclick: () => describe(text) }, text))),
    chosen && onTheMap(chosen),
    draft.truth ? h("div.creation", { key: draft.edition }, editor(draft.truth)) : hint("You see what was made of your words, and can change it, before it goes in."),
    (draft.truth || draft.problem) && h("div.actions", { key: "actions" },
      draft.problem && h("p.problem", { key: "problem", role: "alert" }, draft.problem),
      draft.truth && h("div.group", { key: "buttons" }, toolButton("Place on the map", put, { class: "primary" }), h("button", { onclick: () => put(null) }, cast.player == null ? "Place nearby" : "Place beside you"))),
  ];
}

function onTheMap({ name, truth }) {
  const remove = () => tell("take_away", { name }).then(() => look({ subject: null }));
  return h("div.answer", { key: "chosen" }, h("p", {}, "On the map: ", h("b", {}, truth.label)),
    h("div.group", {}, h("button.outlined", { onclick: () => edit({ truth: structuredClone(truth), reader: null, edition: draft.edition + 1 }) }, "Copy to edit"), h("button.outlined", { onclick: remove }, "Take away")));
}

function editor(truth) {
  const { kind, colour } = readGlyph(truth.glyph);
  const set = (part, key) => (value) => {
    part[key] = value;
    changed();
  };
  const toggle = (part, key) => h("button.switch", { role: "switch", "aria-checked": Boolean(part[key]), onclick: () => set(part, key)(!part[key]) }, SHORTER[key] ?? label(key));
  const slider = (part, key, words = label(key)) => h("label.slider", {}, words,
    h("input", { type: "range", "aria-label": words, min: 0, max: 1, step: 0.05, value: part[key] ?? 0, oninput: ({ target }) => set(part, key)(target.valueAsNumber) }), h("span", {}, (part[key] ?? 0).toFixed(2)));
  const effect = (how, resource) => h("input", { type: "number", "aria-label": `${label(resource)} when ${EFFECTS[how].toLowerCase()}`, min: -1, max: 1, step: "any", placeholder: "0",
    value: truth.effects[how][resource] || "", onchange: ({ target }) => set(truth.effects[how], resource)(target.valueAsNumber || 0) });
  const words = (sense) => h("label.slider", {}, label(sense), h("input.words", { value: truth.sensory_words[sense].join(", "),
    onchange: ({ target }) => set(truth.sensory_words, sense)(target.value.split(",").map((word) => word.trim()).filter(Boolean)) }));
  return [
    h("div.likeness", {},
      picture("Its picture", (pen, { width, height }) => drawGlyph(pen, truth.glyph, { x: width / 2, y: height / 2 }, width * 0.75)),
      h("input.wide", { "aria-label": "Label", value: truth.label, oninput: ({ target }) => set(truth, "label")(target.value) }),
      choice("Picture", KINDS.map((each) => [each, label(each)]), kind, (chosen) => set(truth, "glyph")(`${chosen}_${colour}`)),
      choice("Colour", Object.keys(COLOURS).map((each) => [each, label(each)]), colour, (chosen) => set(truth, "glyph")(`${kind}_${chosen}`))),
    draft.reader && h("small", {}, `Read by ${draft.reader}.`),
    section("It is", h("div.switches", {}, AFFORDANCES.map((key) => toggle(truth.affordances, key)), toggle(truth, "blocks_movement"))),
    section("Gives off", EMISSIONS.map((key) => slider(truth.emissions, key))),
    section("Does to a body", h("div.effects", {}, h("span"), Object.values(EFFECTS).map((title) => h("small", {}, title)),
      RESOURCES.map((resource) => [label(resource), Object.keys(EFFECTS).map((how) => effect(how, resource))]))),
    section("Seems", ["visual", "smell", "touch"].map(words), slider(truth.hidden, "unknown_effect_strength", "Mystery")),
  ];
}
