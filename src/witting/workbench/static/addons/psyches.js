// Inner lives: the panels for a character's memories and beliefs.

import { choice, h, hint, iconButton, section } from "../dom.js";
import { choose, nameOptions } from "../stage.js";
import { look, lookOwn } from "../state.js";
import { seek } from "../transport.js";
import { clock, counted, figure, sentence, spaced } from "../words.js";
import { graph } from "./psyches/graph.js";

export const panels = { memories, beliefs };

export function whose(name, { cast }) {
  return choice("Whose mind", nameOptions(cast.characters, name), name, choose);
}

function memories(data, frame) {
  const entry = (episode) =>
    h("details.episode", { key: `${data.name} ${episode.number}` },
      h("summary", {},
        h("small", {}, sentence(episode.event), episode.history.length > 0 && h("span.badge", {}, counted(episode.history.length + episode.omitted, "change"))),
        h("q", {}, episode.words || episode.subject || episode.event),
        h("small", {}, spaced([episode.valence, ...episode.motifs].join(" · ")))),
      h("ol.trail", {}, history(episode, frame, data.name)));
  return [
    h("div.group", { key: "who" }, whose(data.name, frame), data.emotion && h("span.faint", {}, `feels ${data.emotion}`)),
    data.episodes.length ? h("div", { key: "all" }, data.episodes.map(entry)) : hint(`${data.name} remembers nothing yet.`),
  ];
}

/** The stops on an episode's way from how it was written. */
function history(episode, { status }, holder) {
  const revisit = (time) => {
    const tick = status.tick - Math.round((status.time - time) / status.dt);
    const onclick = () => seek(tick).then(() => look({ character: holder, subject: null, panel: "mind" }));
    return tick >= status.first && h("button.tag", { onclick }, "Go back to that moment");
  };
  const at = (time) => clock(time, status.dt);
  const score = ({ score }) => h("small", {}, figure(score));
  const revision = (each) =>
    h("li", {},
      h("small", {}, `Recalled at ${at(each.time)} in ${each.emotion}; dissonance ${figure(each.dissonance)}`),
      each.won.map((rule) => [
        h("p.rule.won", {}, h("b", {}, "✓ ", rule.rule), rule.revived && h("small", {}, "after losing before"), score(rule)),
        h("p", {}, sentence(rule.changes.join("; "))),
      ]),
      each.lost.map((rule) => h("p.rule.lost", {}, h("span", {}, "✕ ", rule.rule, h("small", {}, ` lost to ${rule.to}`)), score(rule))));
  return [
    episode.causes.map((cause) => h("li", {}, h("small", {}, "It came from this"), h("p", {}, sentence(cause.words), "."), revisit(cause.time))),
    h("li", {}, h("small", {}, `Written at ${at(episode.time)}, in ${episode.first.valence}`), h("q", {}, episode.first.words)),
    episode.history.map(revision),
    episode.omitted > 0 && h("li", {}, h("small", {}, `${counted(episode.omitted, "change")} in between are not kept.`)),
    !episode.history.length && h("li", {}, h("small", {}, `No rule has changed it, in ${counted(episode.recalls, "recall")}.`)),
    episode.latent.length > 0 && h("li", {}, h("small", {}, `Waiting for another chance: ${episode.latent.join(", ")}`)),
  ];
}

function beliefs(data, frame) {
  return [
    h("div.group", { key: "who" }, whose(data.name, frame), h("span.faint", {}, `has ${counted(data.nodes.length, "belief")}`)),
    data.trace && trace(data.trace, frame),
    data.nodes.length > 0 && section("Graph", graph(data, false), !data.trace && hint("Choose a belief to trace it to its beginning.")),
  ];
}

function trace(belief, frame) {
  const { memory, reception } = belief;
  const hop = ({ teller, listener, time, rhetoric, rules, reframed }) =>
    h("li", {},
      h("small", {}, time == null ? "In an earlier life" : `${teller} told ${listener} at ${clock(time, frame.status.dt)}`),
      (rules.length > 0 || reframed) && [h("p.rule.won", {}, h("b", {}, "✓ ", reframed ? `Reframed from ${reframed}` : rules.join(", "))), h("q", {}, rhetoric)]);
  return h("div.answer", { key: "trace", "aria-label": "Trace", role: "region" },
    h("div.level", {},
      h("small", {}, `${belief.kind} · ${belief.held ? `${Math.round(100 * belief.strength)}% sure` : "not held"}`),
      iconButton("close", "Close the trace", () => lookOwn({ belief: null }))),
    h("q.large", {}, belief.words),
    h("h3", {}, memory ? `From a memory of ${belief.origin}’s` : `From ${belief.origin}`),
    h("ol.trail", {},
      memory ? history(memory, frame, belief.origin) : h("li", {}, h("q", {}, belief.first_words)),
      belief.hops.map(hop),
      reception && h("li", {},
        h("p", {}, `${sentence(reception.stance)}, at a resonance of ${figure(reception.resonance)}`),
        h("small", {}, `Motifs ${figure(reception.overlap)}, plausibility ${figure(reception.plausibility)}, openness ${figure(reception.openness)}`))));
}
