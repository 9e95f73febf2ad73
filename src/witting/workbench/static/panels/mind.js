// Inside one character's head: what it perceives, what it believes, and why it acts.

import { choice, h, hint, iconButton, meter, section } from "../dom.js";
import { nameOptions } from "../stage.js";
import { look, state } from "../state.js";
import { ago, counted, label, named } from "../words.js";

const about = (subject, predicate = null) => look({ subject, predicate });

export function mind(data, { belief, question, cast }) {
  if (!data) return hint("Nobody here has senses, a memory or a mind.");
  const others = cast.names.slice(0, 400).filter((name) => name !== belief.name);
  const options = [[null, `Why doesn’t ${belief.name} sense…`], ...nameOptions(others, state.view.subject)];
  return [
    h("div.group", { key: "ask" },
      choice("Ask why not", options, state.view.subject, about, { class: "wide" }),
      question && iconButton("close", "Clear the question (Esc)", () => about(null))),
    question && answer(question),
    section("Perceives now", percepts(data)),
    section("Believes", data.facts.length ? h("div.facts", {}, data.facts.map(fact)) : hint("Nothing yet."), data.more > 0 && hint(`And ${counted(data.more, "more subject")}.`)),
    section("Why it acts as it does", lines(data.why)),
    Object.keys(data.body).length > 0 && section("Body", Object.entries(data.body).map(([name, level]) => h("div.level", {}, label(name), meter(level)))),
  ];
}

export function lines(sentences) {
  return h("div.lines", {}, sentences.map((line) => {
    const [, indent, dash, words] = line.match(/^( *)(- )?(.*)/s);
    return h("p", { class: dash ? "item" : indent && "under", style: `--depth: ${indent.length / 2}` }, words.replace(/(\d) (s|min|h)\b/g, "$1\u00a0$2"));
  }));
}

function answer({ lines: reasons, chain }) {
  return h("div.answer", { key: "answer" },
    reasons && lines(reasons),
    chain.length > 0 && [h("h3", {}, "How it knows"), h("ol.chain", {}, chain.map(({ text, age }) => h("li", {}, h("span", {}, text), h("span.faint", {}, ago(age)))))]);
}

function percepts({ perceived, noticing, heard, feels }) {
  return h("div.percepts", {},
    Object.entries(feels).map(([name, level]) => h("span.tag.felt", { key: `feels ${name}`, title: "From the temperature of its own place" }, `${name} ${Math.round(100 * level)}%`)),
    perceived.map((name) => h("button.tag", { key: `sees ${name}`, onclick: () => about(name) }, named(name))),
    noticing.map(([name, level]) => h("button.tag.half", { key: `half ${name}`, title: "Not yet, or no longer, noticed", onclick: () => about(name) }, `${named(name)} ${Math.round(100 * level)}%`)),
    heard.map((sound) => h("span.tag.sound", {}, `hears ${sound}`)),
    perceived.length + noticing.length + heard.length + Object.keys(feels).length === 0 && hint("Nothing."));
}

function fact({ subject, predicate, claim, confidence, age, provenance, truth }) {
  const chosen = subject === state.view.subject && predicate === (state.view.predicate ?? "location");
  return h("button.fact", { key: JSON.stringify([subject, predicate]), "aria-pressed": chosen, onclick: () => about(chosen ? null : subject, predicate) },
    h("span", {}, h("b", {}, named(subject)), " ", claim),
    meter(confidence),
    h("small", {}, `${provenance} · ${ago(age)}`, truth && h("span.wrong", {}, ` ✕ ${truth}`)),
    h("small", {}, `${Math.round(100 * confidence)}%`));
}
