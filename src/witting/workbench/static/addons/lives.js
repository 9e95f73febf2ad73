// A saga: the story over its picture, the site through each voice, the belief graph, and the line of lives.

import { h, hint, meter, section } from "../dom.js";
import { ask, changed, look, onChange, state, tell } from "../state.js";
import { figure, label, sentence } from "../words.js";
import { signature, tableau } from "./lives/picture.js";
import { isSounding, mix, startSound, stopSound } from "./lives/sound.js";
import { whose } from "./psyches.js";
import { graph, graphLegend, titleOf, traceBelief } from "./psyches/graph.js";

/** The picture on show, and the one before it, from which it fades in. */
let pictures = [];
/** The run that was asked for saved progress, and the answer. */
const kept = {};
/** Whether a choice is on its way, so that a second press cannot answer the next one unread. */
let choosing = false;

export const stages = [
  { title: "Story", draw: story, tools, legend: voiceLegend },
  { title: "Side by side", draw: sideBySide, tools, legend: truth },
  { title: "Beliefs", draw: beliefs, legend: graphLegend },
  { title: "Lives", draw: lives, legend: voiceLegend },
];
export const panels = { lens };
export const keys = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => [`${number}`, `Choice ${number}`, () => pick(number - 1)]);

onChange(() => {
  if (!state.frame.addons?.includes("lives.js")) stopSound();
  else mix(state.frame.saga_now.life.lens);
});

function pick(index) {
  const choice = state.frame.saga_now.choices[index];
  if (choice && (state.view.stage ?? "Story") === "Story") choose(choice.key);
}

async function choose(key) {
  if (choosing) return;
  choosing = true;
  await tell("saga_choose", { key });
  choosing = false;
}

function tools({ saga_art }) {
  const toggle = () => {
    if (isSounding()) stopSound();
    else startSound(saga_art.voices);
    changed();
  };
  return Object.values(saga_art.voices).some(({ tone }) => tone) && h("button.chip", { "aria-pressed": isSounding(), onclick: toggle }, "Sound");
}

const tint = (art, voice) => (art.voices[voice] ? `--tint: ${art.voices[voice].colour}` : null);

function voiceLegend({ saga_art }) {
  return Object.entries(saga_art.voices).map(([voice, { colour }]) => h("span", {}, h("i", { style: `background: ${colour}` }), label(voice)));
}

function blend(art, shares) {
  const words = Object.entries(shares).map(([voice, share]) => `${voice} ${Math.round(100 * share)}%`).join(", ");
  return h("div.blend", { role: "img", "aria-label": words, title: words }, Object.entries(shares).map(([voice, share]) => h("i", { style: `flex-grow: ${share}; ${tint(art, voice)}` })));
}

function story({ saga_art: art, saga_now: { life, passage, choices, over, unkept }, status }) {
  const now = { id: status.id, mark: signature(life.shapes, life.lens), life };
  if (pictures.at(-1)?.mark !== now.mark) pictures = [...pictures.slice(-1).filter(({ id }) => id === now.id), now];
  const button = ({ key, label, hint }, index) =>
    h("button.choice", { key, onclick: () => choose(key) }, h("kbd", { "aria-hidden": true }, index + 1), h("span", {}, label, hint && h("small", {}, hint)));
  return h("section.saga", { key: "story", "aria-label": art.title },
    h("div.scenery", {}, pictures.map(({ life }) => tableau(`${art.site}, as ${life.name} sees it`, art, life.shapes, life.lens, true))),
    h("div.folio", {}, h("b", {}, art.title), ` · life ${life.number} of ${art.lives}`, blend(art, life.lens)),
    h("article", { key: `${status.run} ${life.number} ${life.choices.length}`, tabindex: 0, "aria-live": "polite", paint: (node) => noteMore(node), onscroll: ({ target }) => noteMore(target) },
      life.number === 1 && !life.choices.length && resumer(status),
      unkept && hint("This game is not being saved, since another is kept in its place. To keep it, use Save this moment, under World."),
      passage.map((line) => paragraph(art, line)),
      h("div.choices", {},
        choices.map(button),
        !choices.length && !over && !status.playing && h("button.choice", { onclick: () => choose(null) }, "Go on"),
        over && [
          h("button.choice", { onclick: () => look({ stage: "Lives" }) }, "See what really happened"),
          status.scenario && h("button.choice", { onclick: () => tell("reset") }, "Begin again"),
        ])),
    h("button.more", { key: "more", tabindex: -1, onclick: ({ target }) => target.previousSibling.scrollBy({ top: 0.8 * target.previousSibling.clientHeight, behavior: "smooth" }) }, "Read on ↓"));
}

function noteMore(article) {
  article.toggleAttribute("data-more", article.scrollHeight - article.scrollTop - article.clientHeight > 30);
}

function resumer({ id, run }) {
  if (kept.asked !== `${id} ${run}`) {
    Object.assign(kept, { asked: `${id} ${run}`, game: null });
    ask("saga_kept").then(({ result }) => (kept.game = result)).then(changed);
  }
  if (!kept.game) return null;
  const { over, name, number } = kept.game;
  return h("button.choice.resume", { onclick: () => tell("saga_resume") },
    h("span", {}, over ? "Read your last legend" : `Go on as ${name}, in life ${number}`, h("small", {}, "Or choose below, to begin again in its place.")));
}

function paragraph(art, { kind, text, label, phrases }) {
  if (kind === "heading") return h("h2", {}, text);
  const words = phrases.length ? phrases.map(([voice, words]) => h("span.voiced", { style: tint(art, voice), title: voice }, words, " ")) : text;
  return h("p", { class: `said-${kind}` }, label && h("small", {}, label), kind === "speech" ? `“${text}”` : words);
}

function sideBySide({ saga_art: art, saga_now: { life }, saga_stage: { views } }) {
  return Object.keys(art.voices).map((voice) =>
    h("section.view", { key: voice, style: tint(art, voice), "aria-label": `The ${voice}` },
      h("div.scenery", {}, tableau(`${art.site}, as the ${voice} sees it`, art, life.shapes, { [voice]: 1 })),
      h("article", { tabindex: 0 }, h("h2", {}, `The ${voice}`), h("p", {}, views?.[voice]))));
}

const worded = (value) => (typeof value === "number" ? figure(value) : [value].flat().join(", "));

function truth({ saga_art, saga_now }) {
  const brief = Object.entries(saga_now.life.site).filter(([, value]) => worded(value).length < 24);
  return [h("span", {}, h("b", {}, `One ${saga_art.site}, the same for all:`)), brief.map(([key, value]) => h("span", {}, `${key} ${worded(value)}`))];
}

function beliefs(frame) {
  const found = frame.saga_stage.graph;
  return found && h("section.pane.belief.tall", { key: "beliefs" },
    h("header", {}, h("h2", {}, "What ", whose(found.name, frame), " ", h("em", {}, "believes")), hint("Choose a belief to trace it.")),
    h("div.scrolls", {}, found.nodes.length ? graph(found, true) : hint("Nothing, so far.")));
}

function lives({ saga_art: art, saga_stage }) {
  const tale = ({ id, told, was, rules }) =>
    h("button.tale", { key: id, title: "Trace this tale", "aria-pressed": state.view.own.belief === id, onclick: () => traceBelief(id, { character: art.teller }) },
      h("small", {}, "What happened"), h("span.faint", {}, was), h("small", {}, "What is told"), h("span", {}, rules.length ? told : "The same, so far."));
  const card = (life, index, all) => {
    const changes = Object.entries(life.site).filter(([key, value]) => typeof value === "string" && value.length < 24 && (!index || all[index - 1].site[key] !== value));
    return h("li", { key: life.name },
      h("div.scenery", {}, tableau(`${art.site}, as ${life.name} left it`, art, life.shapes, life.lens)),
      blend(art, life.lens),
      h("h2", {}, life.name, h("small", {}, changes.map(([, value]) => value).join(", "))),
      life.echoes.length > 0 && h("p.echoes", {}, life.echoes.map(([kind, text]) => h("span.tag", { title: text }, label(kind)))),
      life.tales.toReversed().map(tale),
      !life.tales.length && hint("No tale is told of this life."));
  };
  const told = saga_stage.lives ?? [];
  const unborn = Array.from({ length: Math.min(art.lives - told.length, 5) }, (_, index) => h("li.unborn", {}, `Life ${told.length + index + 1}`));
  return h("ol.lives", { key: "lives", "aria-label": "The line of lives" }, told.map(card), unborn);
}

function lens(data, { saga_art: art, saga_now: { life } }) {
  if (!data) return hint("Nobody is living this life.");
  const bar = (words, share, voice) => h("div.level.tinted", { style: tint(art, voice) }, h("span", {}, words), meter(share));
  const cause = ({ source, name }) => ({ temperament: "By nature", emotion: `Feeling ${name}`, belief: `Belief: ${titleOf(name)}`, episode: `Memory: ${name}` })[source];
  return [
    h("p", { key: "feels" }, h("b", {}, life.name), ` feels ${life.emotion}.`),
    section("The lens", h("div.lines", {}, Object.entries(life.lens).map(([voice, share]) => bar(`${label(voice)} ${Math.round(100 * share)}%`, share, voice)))),
    section("What it is made of", h("div.lines", {}, data.influences.map((each) => bar(cause(each), Math.min(each.amount, 1), each.voice)))),
    data.drives.length > 0 && section("Wants", h("div.lines", {}, data.drives.map(([wish, level]) => bar(sentence(wish), level)))),
    hint("The picture, the words and the sound follow the lens. What is there does not."),
  ];
}
