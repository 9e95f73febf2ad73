// The event log, newest first. Clicking an event goes to its moment.

import { h, hint } from "../dom.js";
import { look, state } from "../state.js";
import { seek } from "../transport.js";
import { clock, figure, spaced } from "../words.js";

export function events({ counts, hidden, rows, limit }, { status }) {
  const toggle = (kind) => look({ hidden: hidden.includes(kind) ? hidden.filter((each) => each !== kind) : [...hidden, kind] });
  const visit = ({ tick, character }) => {
    if (character != null) look({ character });
    seek(tick);
  };
  const repeats = new Map();
  const row = (entry) => {
    const key = `${entry.tick} ${entry.text}`;
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    return h("button.event", { key: `${key} ${repeats.get(key)}`, class: entry.kind === "you" && "yours", onclick: () => visit(entry) },
      h("span.faint", {}, clock(entry.time, status.dt)), h("span", {}, entry.text));
  };
  return [
    h("input.wide", { type: "search", placeholder: "Filter by name or word", "aria-label": "Filter events", value: state.view.search, oninput: ({ target }) => look({ search: target.value }) }),
    h("div.group.wrap", {}, Object.keys(counts).sort().map((kind) =>
      h("button.chip", { key: kind, "aria-pressed": !hidden.includes(kind), onclick: () => toggle(kind) }, spaced(kind), " ", h("span.faint", {}, figure(counts[kind]))))),
    limit && hint(`With more than ${limit} characters, only rare events are logged.`),
    h("div", { key: "rows" }, rows.length ? rows.map(row) : hint("No events to show, up to this moment.")),
  ];
}
