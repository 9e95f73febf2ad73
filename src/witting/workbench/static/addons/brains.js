// Inside a creature: its choice and lobes, what it has learnt, and its chemistry over time.

import { choice, h, hint, meter, section } from "../dom.js";
import { choose, nameOptions } from "../stage.js";
import { state, tell } from "../state.js";
import { clock, label, spaced, span } from "../words.js";
import { careTools } from "./brains/care.js";
import { lobes } from "./brains/lobes.js";

const MOST_OPTIONS = 4;
const [WIDTH, HEIGHT] = [140, 26];
const two = (value) => value.toFixed(2).replace("-", "−");
const shortName = (name) => spaced(name).replace(/^hunger (?=.)/, "");
const isSideView = (frame) => frame.addons.includes("rooms.js") && state.view.stage !== "Maps";

function heading({ name, others, stage, sex, age }) {
  return h("div.group.creature", { key: "who" }, choice("Creature", nameOptions(others, name), name, choose), h("span.faint", {}, `${stage}, ${sex}, ${span(age)} old`));
}

function doing({ awake, action, phase, exploring, target, attention, representatives, undreamt }) {
  if (!awake) return [h("b", {}, "Asleep"), undreamt ? `and dreaming; ${undreamt} instincts to go` : ""];
  if (action == null) return [h("b", {}, "Idle"), "with no drive high enough to act on"];
  const how = phase === "pausing" ? "has just tried it" : exploring ? "trying it at random" : attention !== "self" && !(attention in representatives) ? "following the smell" : "";
  return [h("b.winner", {}, spaced(action)), [target, how].filter(Boolean).join(", ")];
}

/** The score of each of the best actions, as ease times drive times expected reward. */
function scores({ options, action }) {
  const best = options.filter((option, rank) => option.action === action || (rank < MOST_OPTIONS && option.score)).slice(0, MOST_OPTIONS + 1);
  const shown = best.length > MOST_OPTIONS ? best.toSpliced(MOST_OPTIONS - 1, 1) : best;
  const row = ({ action: name, score, ease, terms: [term], told }) =>
    h("tr", { class: name === action && "winner" },
      h("th", { scope: "row" }, spaced(name), h("small", {}, [term && spaced(term.drive), told > 0 && `told, +${two(told)}`].filter(Boolean).join("; ") || "nothing known")),
      [ease, term?.level, term?.reward].map((value) => h("td", {}, value == null ? "–" : two(value))),
      h("td", {}, h("b", {}, two(score))));
  return h("div.scores", {}, h("table", {}, h("tr", {}, ["", "Ease", "Drive", "Reward", "Score"].map((title) => h("th", { scope: "col" }, title))), shown.map(row)));
}

function drives({ drives: levels, response }) {
  const drive = ([name, level]) =>
    h("div", { class: level < 0.1 && "faint", title: `${spaced(name)}: ${two(level)}` },
      h("span", {}, shortName(name)),
      h("small", { title: "Its last response" }, response[name] ? `${response[name] > 0 ? "+" : ""}${two(response[name])}` : ""),
      meter(level));
  return h("div.drives", {}, Object.entries(levels).map(drive));
}

function brain(_, frame) {
  const { creature } = frame;
  const [what, how] = doing(creature);
  return [
    heading(creature),
    h("p.doing", { key: "doing" }, what, " ", h("span.faint", {}, how)),
    !isSideView(frame) && [h("div.group.wrap", { key: "care" }, careTools(creature)), lobes(creature, { narrow: true, key: "lobes", class: "lobes" })],
    scores(creature),
    section("Drives, and the last response", drives(creature)),
  ];
}

function weights(rows, { creature }) {
  const bar = ([drive, { short, long }]) =>
    h("div.weight", { title: `Short-term ${two(short)}, long-term ${two(long)}` },
      h("span.faint", {}, spaced(drive)),
      h("span.scale", { role: "img", "aria-label": `long-term ${two(long)}` },
        h("i", { class: short < 0 ? "harm" : "help", style: `left: ${50 + 50 * Math.min(short, 0)}%; width: ${50 * Math.abs(short)}%` }),
        h("i.long", { style: `left: ${50 + 50 * long}%` })),
      two(short));
  return [
    heading(creature),
    hint("How much each action is believed to lower a drive. The bar is the short-term weight, and the tick the long-term one."),
    rows.map(([action, row]) => h("div.action", { key: action }, h("b", { class: action === creature.action && "winner" }, spaced(action)), Object.entries(row).map(bar))),
    rows.length === 0 && hint("It has learnt nothing yet."),
  ];
}

function chemistry({ ticks, drives: levels, chemicals }, { creature, status }) {
  const x = (index) => (WIDTH * (ticks[index] - ticks[0])) / (ticks.at(-1) - ticks[0] || 1);
  const chart = ({ name, levels: row }) => {
    const line = row.map((level, index) => `${x(index).toFixed(1)},${(HEIGHT - 1 - (HEIGHT - 2) * level).toFixed(1)}`).join(" ");
    return h("figure.chart", { key: name },
      h("figcaption", {}, h("span", { title: label(name) }, label(shortName(name))), h("b", {}, two(row.at(-1)))),
      h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `${label(name)} over time` },
        h("polygon", { points: `0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}` }), h("polyline", { points: line })));
  };
  const charts = (series) => {
    const flat = series.filter((each) => !each.levels.some(Boolean));
    return [h("div.levels", {}, series.filter((each) => !flat.includes(each)).map(chart)), flat.length > 0 && h("small", {}, `At zero: ${flat.map(({ name }) => spaced(name)).join(", ")}.`)];
  };
  return [
    heading(creature),
    hint(`From 0 to 1, between ${clock(ticks[0] * status.dt, status.dt)} and ${clock(status.time, status.dt)}.`),
    section("Drives", charts(levels)),
    chemicals.length > 0 && section("Chemicals", charts(chemicals)),
  ];
}

export const panels = { brain, weights, chemistry };
export const keys = [
  ["t", "Tickle the creature", () => tell("tickle", { name: state.frame.creature.name })],
  ["y", "Slap the creature", () => tell("slap", { name: state.frame.creature.name })],
];
