// Guards: the marks of a search on the maps, and the observation window.

import { h, meter, section } from "../dom.js";
import { circle, drawLine, oval } from "../map/marks.js";
import { INK } from "../map/palette.js";
import { lines } from "../panels/mind.js";
import { choose } from "../stage.js";
import { changed } from "../state.js";
import { clock, figure, sentence, span } from "../words.js";

const [GUESS, VIEW, CLAIM] = ["#ffb454", "#7fdcc8", "#d9b3ff"];
const SIGNS = { engaged: ["!", INK.wrong], searching: ["?", GUESS] };
const EVIDENCE = { sight: "in sight", memory: "from its own last sighting", report: "from a squadmate’s report", noise: "from a noise" };
const REASONS = {
  Reacquired: "It saw the target again.",
  Expired: "The deadline came.",
  InspectionLimit: "It had made all its inspections.",
  AttemptLimit: "It had used all its attempts.",
  TravelLimit: "It had walked as far as it may.",
  NoUsefulViewpoint: "Nowhere that it could reach in time would show enough. The target may still be there.",
  Superseded: "Stronger evidence took its place.",
};
const MOST_LISTED = 5;
/** The index of the viewpoint whose row is pointed at. */
let pointed;

export function under(map, { search, squad }) {
  if (!search) return;
  const { pen, real } = map;
  if (!real && search.route.length > 1) {
    for (const stop of search.route) dot(pen, map.pixel(stop), 2, INK.faint);
  }
  if (real) drawGoals(map, squad);
  else drawClaims(map, search.claims);
  if (!search.anchor) return;
  pen.globalAlpha = search.over ? 0.35 : 1;
  if (!real || !search.over) drawAnchor(map, search);
  if (real) return;
  drawGuesses(map, search);
  drawViewpoints(map, search);
}

export function over({ pen, figures, radius }, { squad, belief }) {
  Object.assign(pen, { font: "800 11px sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const { name, phase } of squad ?? []) {
    const guard = SIGNS[phase] && figures.find((each) => each.name === name && (each.perceived === undefined || name === belief.name));
    if (!guard) continue;
    const badge = { x: guard.x + radius + 3, y: guard.y - radius - 4 };
    dot(pen, badge, 7, SIGNS[phase][1]);
    pen.fillStyle = INK.night;
    pen.fillText(SIGNS[phase][0], badge.x, badge.y + 0.5);
  }
}

function dot(pen, { x, y }, radius, colour) {
  circle(pen, x, y, radius);
  pen.fillStyle = colour;
  pen.fill();
}

function ring({ pen, lens, pixel }, at, metres, strokeStyle, dash) {
  oval(pen, pixel(at), metres * lens.scale, lens.squash);
  Object.assign(pen, { strokeStyle, lineWidth: 1.2 });
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

function drawGoals(map, squad) {
  for (const { name, goal } of squad.filter(({ goal, phase }) => goal && phase === "searching")) {
    const guard = map.figures.find((each) => each.name === name);
    if (guard) drawLine(map.pen, [guard.foot || guard, map.pixel(goal)], `${VIEW}a0`, [3, 3]);
    dot(map.pen, map.pixel(goal), 3, VIEW);
  }
}

function drawClaims(map, claims) {
  for (const { owner, at, radius } of claims) {
    ring(map, at, radius, `${CLAIM}b0`, [5, 3]);
    map.labels.push({ ...map.pixel(at), text: `${owner}’s`, gap: radius * map.lens.scale * map.lens.squash - 6, colour: CLAIM });
  }
}

/** Where the target was last known to be, how far round it the search goes, and which way it was moving. */
function drawAnchor(map, { anchor, radius, lead }) {
  const { pen, pixel } = map;
  const { x, y } = pixel(anchor);
  ring(map, anchor, radius, `${GUESS}80`, []);
  if (lead) drawLine(pen, [{ x, y }, pixel([anchor[0] + lead[0], anchor[1] + lead[1], anchor[2]])], GUESS);
  drawLine(pen, [{ x: x - 8, y }, { x: x + 8, y }], INK.text);
  drawLine(pen, [{ x, y: y - 8 }, { x, y: y + 8 }], INK.text);
}

/** A disc's area is its weight. Once checked, it is hollow. */
function drawGuesses({ pen, lens, pixel }, { predictions, chances }) {
  const guesses = [...predictions, ...chances];
  const most = Math.max(...guesses.map(({ weight }) => weight));
  const largest = Math.min(Math.max(lens.scale * (chances.length ? 0.5 : 0.34), 4), 16);
  for (const { at, weight, checked } of guesses) {
    oval(pen, pixel(at), Math.max(largest * Math.sqrt(weight / most), 1), lens.squash);
    Object.assign(pen, { fillStyle: `${GUESS}d0`, strokeStyle: `${INK.faint}b0`, lineWidth: 1 });
    if (checked) pen.stroke();
    else pen.fill();
  }
}

/** Arrowheads that point the way that it would look. The chosen one is large and solid. */
function drawViewpoints({ pen, lens, pixel, labels }, { viewpoints, over: ended }) {
  viewpoints.forEach(({ at, facing, verdict }, index) => {
    const { x, y } = pixel(at);
    const chosen = verdict === "chosen" && !ended;
    const [size, angle] = [chosen || index === pointed ? 10 : 5.5, (lens.heading(facing) * Math.PI) / 180];
    pen.beginPath();
    for (const [turn, reach] of [[0, 1], [2.4, 0.8], [Math.PI, 0.25], [-2.4, 0.8]]) pen.lineTo(x + size * reach * Math.cos(angle + turn), y + size * reach * Math.sin(angle + turn));
    pen.closePath();
    Object.assign(pen, { fillStyle: VIEW, strokeStyle: verdict === "outscored" || index === pointed ? VIEW : `${VIEW}70`, lineWidth: 1.2 });
    if (chosen) pen.fill();
    else pen.stroke();
    if (index === pointed) labels.unshift({ x, y, text: verdict, gap: 8, colour: VIEW });
  });
}

export function legend({ search }) {
  if (!search?.anchor && !search?.claims.length) return null;
  const item = (shape, words) => h("span", {}, h("i", { class: shape }), words);
  return [item("anchor", "Last known"), item("guess", "Might be here"), item("checked", "Checked"), item("viewpoint", "Viewpoint"), item("claim", "Claimed")];
}

export const panels = {
  guard(data, { squad, search, status, belief }) {
    const member = ({ name, phase, activity }) =>
      h("button.tag", { key: name, class: phase, title: sentence(activity), "aria-pressed": name === belief.name, onclick: () => choose(name) }, SIGNS[phase] && h("b", {}, `${SIGNS[phase][0]} `), name);
    return [
      h("div.squad", { key: "squad" }, squad.map(member)),
      observation(data, status),
      viewpointTable(search),
      section("Why", lines(data.why)),
    ];
  },
};

function observation({ phase, activity, target, evidence, reason, deadline, clocks, attempts, inspections, travel, ruled_out: ruledOut, preset, policy }, { time, dt }) {
  const allowed = Math.min(clocks.retention, clocks.max_search);
  const left = phase === "searching" && deadline != null ? Math.max(deadline - time, 0) : null;
  const row = (name, share, words) => [h("dt", {}, name), h("dd", {}, share == null ? h("span") : meter(Math.min(share, 1)), h("span", {}, words))];
  const counter = (name, [used, most], unit = "") => row(name, most ? used / most : null, `${figure(used)}${most == null ? "" : ` of ${figure(most)}`}${unit}`);
  return h("div.answer.observation", { key: "observation" },
    h("p", {}, h("b.phase", { class: phase }, sentence(phase)), ` ${activity}`, target != null && [": ", h("b", {}, target), `, ${EVIDENCE[evidence]}`]),
    h("dl", {},
      row("Deadline", left == null ? null : left / allowed, deadline == null ? "none" : left == null ? `was ${clock(deadline, dt)}` : `${clock(deadline, dt)}, in ${span(left)}`),
      counter("Attempts", attempts), counter("Inspections", inspections), counter("Travel", [+travel[0].toFixed(1), travel[1]], " m"),
      row("Ruled out", ruledOut, ruledOut == null ? "–" : `${Math.round(100 * ruledOut)}%`)),
    h("p.reason", {}, reason ? [h("b", {}, reason), `: ${REASONS[reason] ?? ""}`] : h("span.faint", {}, "No search has ended.")),
    h("small", {}, `${sentence(preset)}${policy === "viewpoints" ? "" : `, ${policy}`}. The deadline is the sooner of evidence (${span(clocks.retention)}) and search (${span(clocks.max_search)}).`));
}

function viewpointTable({ viewpoints = [] }) {
  const point = (index) => () => {
    pointed = index;
    changed();
  };
  const rank = ({ verdict, score, gain }) => (verdict === "chosen" ? 1e9 : verdict === "outscored" ? 1e3 + score : gain);
  const best = viewpoints.map((each, index) => ({ ...each, index })).sort((a, b) => rank(b) - rank(a)).slice(0, MOST_LISTED);
  const row = ({ index, gain, length, score, verdict }) =>
    h("tr", { class: verdict === "chosen" && "chosen", tabindex: 0, onpointerenter: point(index), onfocus: point(index), onpointerleave: point(), onblur: point() },
      [sentence(verdict), `${Math.round(100 * gain)}%`, length == null ? "–" : length.toFixed(1), score == null ? "–" : score.toFixed(2)].map((text) => h("td", {}, text)));
  return best.length > 1 && section("Viewpoints weighed", h("table.viewpoints", {}, h("tr", {}, ["", "Shows", "Walk", "Score"].map((text) => h("th", {}, text))), best.map(row)));
}
