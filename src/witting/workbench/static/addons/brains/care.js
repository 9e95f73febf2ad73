// Tickling, slapping and speaking to the chosen creature.

import { h } from "../../dom.js";
import { tell } from "../../state.js";

export function careTools({ name, verbs, stimulus }) {
  const here = Object.keys(stimulus).filter((category) => category !== "self");
  const phrases = verbs.flatMap(([verb, hasObject]) => (hasObject ? here.map((category) => `${verb} ${category}`) : verb));
  const onsubmit = (event) => {
    event.preventDefault();
    const box = event.target.elements.words;
    tell("say_to_creature", { name, words: box.value.trim() || box.placeholder });
  };
  // A list that changed under the pointer could not be picked from.
  const onfocus = ({ target }) => target.list.replaceChildren(...phrases.map((phrase) => new Option(phrase)));
  return [
    h("button", { key: "tickle", title: `Reward ${name} for what it is doing (T)`, onclick: () => tell("tickle", { name }) }, "Tickle"),
    h("button", { key: "slap", title: `Punish ${name} for what it is doing (Y)`, onclick: () => tell("slap", { name }) }, "Slap"),
    h("form.group.saying", { key: "saying", onsubmit },
      h("input", { name: "words", "aria-label": `Words for ${name}`, placeholder: "push toy", list: phraseList().id, autocomplete: "off", maxlength: 60, onfocus }),
      h("button", {}, "Say")),
  ];
}

function phraseList() {
  return document.querySelector("#phrases") ?? document.body.appendChild(Object.assign(document.createElement("datalist"), { id: "phrases" }));
}
