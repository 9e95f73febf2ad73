// A chart of each measure, with another run's beside it.

import { choice, h, hint } from "../dom.js";
import { look } from "../state.js";
import { clock, figure, label } from "../words.js";

const [WIDTH, HEIGHT] = [300, 40];

export function measures({ times, series, against, compared_at: comparedAt, parted_at: partedAt }, { status }) {
  const others = status.runs.filter(({ id }) => id !== status.run).map(({ id, label }) => [id, `Compare with ${label}`]);
  const at = comparedAt == null ? times.length - 1 : times.indexOf(comparedAt);
  const differs = ({ ours, theirs }) => comparedAt != null && ours[at] !== theirs[at];
  const moves = ({ ours }) => ours.some((value) => value !== ours[0]);
  const charted = [...series.filter(differs), ...series.filter((each) => !differs(each) && moves(each))];
  const when = (time) => clock(time, status.dt);
  const verdict = partedAt == null ? `The two runs agree on every measure up to ${when(comparedAt)}.`
    : `The runs part by ${when(partedAt)}. At ${when(comparedAt)}, ${series.filter(differs).length} of ${series.length} measures differ.`;
  return [
    others.length > 0 && choice("Compare with", [[0, "No comparison"], ...others], against ?? 0, (against) => look({ against }), { key: "against", class: "wide" }),
    comparedAt != null && h("div.answer", { key: "verdict" }, h("p", {}, verdict), h("p.key", {}, h("i.ours"), "This run", h("i.theirs"), `Run ${against}`)),
    charted.length > 0 && h("p.axis", { key: "axis" }, h("span", {}, when(times[0])), h("span", {}, when(times.at(-1)))),
    charted.map((each) => chart(each, times, at, differs(each))),
    h("div.steady", { key: "steady" }, series.filter((each) => !charted.includes(each)).map(({ name, ours }) => h("p", {}, h("span.faint", {}, label(name)), figure(ours[at])))),
    times.length < 2 && hint("Play for a little, and the measures are charted here."),
  ];
}

function chart({ name, ours, theirs }, times, at, differs) {
  const values = [...ours, ...theirs].filter((value) => value != null);
  const [least, most] = [Math.min(0, ...values), Math.max(...values)];
  const x = (index) => (WIDTH * (times[index] - times[0])) / (times.at(-1) - times[0] || 1);
  const y = (value) => HEIGHT - 1 - ((HEIGHT - 3) * (value - least)) / (most - least || 1);
  const line = (row) => row.flatMap((value, index) => (value == null ? [] : `${x(index).toFixed(1)},${y(value).toFixed(1)}`)).join(" ");
  return h("figure.chart", { key: name },
    h("figcaption", {}, label(name), h("span", {}, differs && h("span.other", {}, `${figure(theirs[at])} → `), h("b", {}, figure(ours[at])))),
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `${label(name)}, from ${figure(least)} to ${figure(most)}` },
      h("polygon", { points: `0,${HEIGHT} ${line(ours)} ${WIDTH},${HEIGHT}` }),
      h("polyline.theirs", { points: line(theirs) }),
      h("polyline.ours", { points: line(ours) })));
}
