// Slow thought: the notebook, and the model with its diagnostics.

import { h, hint, meter, section } from "../dom.js";
import { INK } from "../map/palette.js";
import { ask, changed } from "../state.js";
import { seek } from "../transport.js";
import { clock, figure, label, signed, spaced } from "../words.js";

const SERVERS = { Ollama: "http://localhost:11434/v1", "llama.cpp": "http://localhost:8080/v1", "LM Studio": "http://localhost:1234/v1" };
const FATES = { followed: "✓ followed", vetoed: "✕ vetoed", ignored: "– ignored" };
const MOST_TOKENS = 1000;
/** What has been typed and not yet sent. */
const form = { url: null, name: null, problem: null, prompt: false };

export const panels = {
  notebook(pages, { status, belief }) {
    if (!pages.length) return hint(`${belief.name} has had no thoughts yet. They come every so often, and after anything that matters.`);
    return [hint(`Written by: ${pages[0].model}.`), pages.map((each) => page(each, status))];
  },

  model({ url, name, chosen, diagnostics, prompt, tokens }) {
    const toggle = (event) => {
      event.preventDefault();
      edit({ prompt: !form.prompt });
    };
    return [
      h("div.answer", { key: "now" }, h("p", {}, "Thinking by ", h("b", {}, diagnostics.model), diagnostics.waiting && h("span.faint", {}, " · waiting for a reply")), url && h("small", {}, url)),
      section("Use a language model", chooser(url, name, chosen)),
      compliance(diagnostics),
      h("details", { key: "prompt", open: form.prompt }, h("summary", { onclick: toggle }, `The prompt now: ${figure(tokens)} of ${figure(MOST_TOKENS)} tokens`), form.prompt && h("p.prompt", {}, prompt)),
    ];
  },
};

/** A map that is painted as a picture has bubbles of its own. */
export function over({ figures, labels, radius, real, painted }, { thoughts }) {
  for (const { name, words } of real && !painted ? thoughts : []) {
    const thinker = words && figures.find((figure) => figure.name === name);
    if (thinker) labels.unshift({ x: thinker.x, y: thinker.y, text: `“${words}”`, gap: radius + 3, colour: INK.sound, longest: 60 });
  }
}

/** A directive in a few words. */
function directiveOf({ directive, target }) {
  return `${spaced(directive)}${target == null ? "" : ` ${target}`}`;
}

function page(entry, { dt }) {
  const { time, tick, verdict, error, events, thought, interpretation, directive, strength, fate, veto, priorities, memory, objects, beliefs, note } = entry;
  const row = (name, words) => words && [h("dt", {}, name), h("dd", {}, words)];
  const listed = (values, words) => Object.entries(values).map(words).join("; ");
  return h("article.page", { key: tick },
    h("header", {}, h("button.tag", { title: "Go to this moment", onclick: () => seek(tick) }, clock(time, dt)), h("small", {}, spaced(events.join(", ")) || "in passing")),
    verdict !== "valid" ? h("p.problem", {}, `${label(verdict)}: ${error}`) : [
      thought && h("q", {}, thought),
      h("dl", {},
        row("Reads it as", interpretation),
        directive !== "none" && row("Resolves", [`${directiveOf(entry)} (${figure(strength)}) `, fate && h("span", { class: fate === "vetoed" ? "wrong" : "faint" }, FATES[fate], veto && `: ${veto}`)]),
        row("Priorities", listed(priorities, ([need, times]) => `${need} ×${figure(times)}`)),
        row("Remembers", memory),
        row("Feels", listed(objects, ([name, change]) => `${name} ${signed(change)}`)),
        row("Believes", listed(beliefs, ([name, belief]) => `${name}: ${belief}`)),
        row("Field note", note)),
    ]);
}

function edit(changes) {
  Object.assign(form, changes);
  changed();
}

function chooser(url, name, chosen) {
  const typed = { url: form.url ?? url ?? "", name: form.name ?? name ?? "" };
  const send = async (settings) => edit({ problem: (await ask("choose_model", settings)).error });
  const onsubmit = (event) => {
    event.preventDefault();
    const [address, model] = [...event.target.querySelectorAll("input")].map(({ value }) => value.trim());
    send({ url: address, name: model });
  };
  const box = (key, words, placeholder) => h("input.wide", { "aria-label": words, placeholder, value: typed[key], spellcheck: "false", oninput: ({ target }) => edit({ [key]: target.value }) });
  return h("form.chooser", { onsubmit },
    h("div.group.wrap", {}, Object.entries(SERVERS).map(([server, address]) => h("button.tag", { type: "button", onclick: () => edit({ url: address }) }, server))),
    box("url", "Server address", "An OpenAI-compatible server’s address"),
    box("name", "Model name", "The model’s name, such as llama3.2"),
    h("div.group", {}, h("button.primary", {}, "Use this model"), h("button", { type: "button", disabled: !chosen, onclick: () => send({ url: null }) }, "Use rules")),
    form.problem && h("p.problem", { role: "alert" }, form.problem),
    h("small", {}, "No server is contacted until you name one. One that needs a key has to be named on the command, with --model-url."));
}

function compliance({ valid, invalid, stale, failed, followed, vetoed, ignored, calls, prompt_tokens: asked, reply_tokens: answered, longest_prompt: longest, mean_latency: latency, last_error: error }) {
  const shares = (counts) => {
    const total = Object.values(counts).reduce((sum, count) => sum + count);
    return h("dl.gauges", {}, Object.entries(counts).map(([name, count]) => [h("dt", {}, name), h("dd", {}, meter(count / (total || 1))), h("dd", {}, figure(count))]));
  };
  const costs = { Calls: figure(calls), "Mean prompt": `${figure(asked / calls)} tokens`, "Longest prompt": `${figure(longest)} tokens`, "Mean reply": `${figure(answered / calls)} tokens`, "Mean latency": `${figure(latency)} s` };
  return [
    section("Replies", shares({ Valid: valid, Invalid: invalid, "Too late": stale, Failed: failed }),
      stale > 0 && hint("A reply that comes too late is dropped. Try a lower speed, or a quicker model."), error && h("p.problem", {}, `Last error: ${error}`)),
    section("Directives", shares({ Followed: followed, Vetoed: vetoed, Ignored: ignored })),
    section("Tokens and latency", calls ? h("div.steady", {}, Object.entries(costs).map(([name, words]) => h("p", {}, h("span.faint", {}, name), words))) : hint("No model has been called.")),
  ];
}
