// The Mind Lens: one decision, from what is sensed to what is done; and what has been learnt.

import { h, hint, meter, section } from "../../dom.js";
import { look, state } from "../../state.js";
import { ago, label, sentence, signed, spaced, span } from "../../words.js";
import { called } from "./naming.js";

const SCORES = { desire: "Desire", threat: "Threat", novelty: "New", uncertainty: "Unsure" };
const MOST_MOTIVES = 5;
const two = (value) => value.toFixed(2);
const nameOf = (name) => called(name, state.frame);

export function mindLens(data, { belief, status }) {
  if (!data) return hint(`${belief.name} is not a Forager.`);
  const { action, motive, motives, appraisals, advice, veto, caller, opinions, episodes } = data;
  const learnt = Object.entries(opinions).map(opinion).filter(Boolean);
  const asked = appraisals.find(({ subject }) => subject === state.view.subject);
  return [
    state.view.subject != null && h("div.answer", { key: "asked" }, asked ? closeUp(asked) : h("p", {}, `It makes nothing of ${nameOf(state.view.subject)}, or has never sensed it.`)),
    section("Fast mind", h("div.motives", {}, motives.slice(0, MOST_MOTIVES).map((each) => weighed(each, each.name === motive, motives[0].score))),
      h("p", {}, h("span.faint", {}, "So it does: "), h("b", {}, spaced(action)))),
    section("Slow mind", h("div.counsel", {}, directive(advice, status),
      veto && status.time - veto.time < 10 && h("p.wrong", {}, `✕ The arbiter overruled it ${ago(status.time - veto.time)}: ${veto.reason}.`),
      caller?.pull > 0 && h("p", {}, `${sentence(nameOf(caller.subject))} calls: loudness ${two(caller.loudness)} × trust ${two(caller.trust)} = a pull of ${two(caller.pull)}.`))),
    section("Appraises", appraisals.length ? table(appraisals) : hint("Nothing yet.")),
    section("Has learnt", learnt.length ? h("div.steady", {}, learnt) : hint("Nothing yet.")),
    episodes.length > 0 && section("Remembers", h("div.lines", {}, episodes.map(({ words, time, times }) =>
      h("p.item", {}, spaced(words), h("span.faint", {}, ` ${times > 1 ? `${times} times, last ` : ""}${ago(status.time - time)}`))))),
  ];
}

function weighed({ name, subject, score, fear, memory, advice, veto }, chosen, best) {
  const parts = Object.entries({ fear: -fear, memory: -memory, advice }).filter(([, part]) => Math.abs(part) >= 0.02).map(([cause, part]) => `${cause} ${signed(part)}`);
  return h("div.motive", { class: chosen && "chosen" },
    h("span", {}, `${chosen ? "▸ " : ""}${label(name)} ${nameOf(subject)}`), meter(Math.max(score, 0) / Math.max(best, 0.5)), h("span", {}, two(score)),
    h("small", { class: veto && "wrong" }, veto ? `✕ vetoed: ${veto}` : parts.join(", ")));
}

function directive(advice, { time }) {
  if (!advice || advice.directive === "none") return hint("No directive stands.");
  const fate = advice.finished ? "carried out" : advice.fate === "ignored" ? "not followed so far" : `${advice.fate}${advice.veto ? ` (${advice.veto})` : ""}`;
  return h("p", {}, h("b", {}, `${label(advice.directive)} ${nameOf(advice.target)}`), ` at ${two(advice.strength)}, for ${span(advice.until - time)} more: ${fate}.`);
}

/** Remembered things, which it does not sense now, are fainter. */
function table(appraisals) {
  const row = (each) => h("button.appraisal", { key: each.subject, class: !each.percept && "faint", "aria-pressed": each.subject === state.view.subject, onclick: () => look({ subject: each.subject === state.view.subject ? null : each.subject }) },
    h("span", {}, each.label), Object.keys(SCORES).map((score) => h("span", { title: `${SCORES[score]} ${two(each[score])}` }, meter(each[score]))));
  return [h("div.appraisal", { key: " titles" }, h("span"), Object.values(SCORES).map((title) => h("small", {}, title))), appraisals.map(row)];
}

function closeUp({ label: name, percept, conflict, valence, ...scores }) {
  const words = percept ? [...percept.visual_words, ...percept.smell_words, ...percept.touch_words] : [];
  const felt = Object.entries(percept?.at_body ?? {}).map(([cue, level]) => `${spaced(cue)} ${two(level)}`);
  return [
    h("p", {}, h("b", {}, sentence(String(name))), percept ? `, ${percept.distance} away${percept.line_of_sight ? "" : ", out of sight"}` : ", from memory", words.length > 0 && `: ${words.join(", ")}`, "."),
    felt.length > 0 && h("p", {}, `At its body: ${felt.join(", ")}.`),
    h("p.faint", {}, sentence(`${Object.keys(SCORES).map((score) => `${score} ${two(scores[score])}`).join(", ")}, valence ${signed(valence)}.`), conflict && ` ${label(conflict.replace("_vs_", " against "))}.`),
  ];
}

function opinion([kind, { valence, familiarity, poison, hurt }]) {
  const feeling = poison > 0.04 ? "poisonous" : hurt > 0 ? "hurts" : valence > 0.03 ? "likes" : valence < -0.03 ? "dislikes" : familiarity > 0.5 && "knows well";
  return feeling && h("p", {}, kind, h("span.faint", {}, `${feeling} ${signed(valence)}`));
}
