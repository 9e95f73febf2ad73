// A character's beliefs, in a column for each kind, with the links between them.

import { h, meter } from "../../dom.js";
import { look, state } from "../../state.js";
import { label } from "../../words.js";

const [KINDS, TALES] = [["Fact", "Fiction", "Faith"], "Fiction: tales"];
/** Across a graph that is 100 wide: the gap between two columns, and the margin. */
const [GAP, MARGIN] = [6, 3];
const HEAD = 26;

export function traceBelief(belief, changes = {}) {
  look({ ...changes, panel: "beliefs", own: { ...state.view.own, belief } });
}

/** A `wide` graph has room for each belief's words. */
export function graph({ nodes, links }, wide) {
  const row = wide ? 58 : 32;
  const places = new Map();
  const headingOf = ({ id, kind }) => (wide && kind === "Fiction" && id.includes(".Tale.") ? TALES : kind);
  const headings = nodes.some((node) => headingOf(node) === TALES) ? [...KINDS, TALES] : KINDS;
  const width = (100 - 1.5 * MARGIN + GAP) / headings.length - GAP;
  const leftOf = (column) => MARGIN + column * (width + GAP);
  headings.forEach((heading, column) => {
    nested(nodes.filter((node) => headingOf(node) === heading)).forEach((node, index) => {
      places.set(node.id, { left: leftOf(column), width, middle: HEAD + row * (index + 0.5) });
    });
  });
  const height = Math.max(0, ...[...places.values()].map(({ middle }) => middle)) + row / 2;
  const chosen = places.has(state.view.own.belief) ? state.view.own.belief : null;
  const line = ([one, other, kind]) =>
    h("path", { class: `${kind}${chosen ? (chosen === one || chosen === other ? " lit" : " dim") : ""}`, d: curve(places.get(one), places.get(other), row) });
  const box = ({ id, words, strength, held, within }) => {
    const { left, middle } = places.get(id);
    return h("button.node", {
      key: id,
      class: !held && "contested",
      title: words,
      "aria-pressed": id === chosen,
      style: `left: ${left}%; width: ${width}%; top: ${middle - row / 2 + 3}px; height: ${row - 6}px`,
      onclick: () => traceBelief(id),
    }, wide ? [h("small", {}, h("span", {}, places.has(within) && "↳ ", titleOf(id)), held ? meter(strength) : "not held"), h("span", {}, words)] : titleOf(id));
  };
  return h("div.graph", { class: wide && "roomy", style: `height: ${height}px` },
    h("svg", { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", "aria-hidden": true }, links.map(line)),
    headings.map((heading, column) => h("b", { key: ` ${heading}`, style: `left: ${leftOf(column)}%` }, heading)),
    nodes.map(box));
}

export function graphLegend() {
  return [["within", "Part of"], ["supports", "Supports"], ["contradicts", "Contradicts"]].map(([kind, words]) => h("span", {}, h("b.link", { class: kind }), words));
}

/** Each belief is followed by those within it. */
function nested(nodes) {
  const family = (node) => (nodes.some(({ id }) => id === node.within) ? `${node.within} ${node.id}` : node.id);
  return nodes.toSorted((one, other) => (family(one) < family(other) ? -1 : 1));
}

/** A link that has a column to cross does so between two rows, so that it seems to touch no belief there. */
function curve(one, other, row) {
  if (one.left > other.left) return curve(other, one, row);
  if (one.left === other.left) {
    const bow = one.left - Math.min(1.5 + Math.abs(one.middle - other.middle) / 90, MARGIN + 0.8);
    return `M${one.left} ${one.middle}C${bow} ${one.middle} ${bow} ${other.middle} ${one.left} ${other.middle}`;
  }
  const [from, to] = [one.left + one.width, other.left];
  const across = (x, start, end) => `C${x + GAP * 0.6} ${start} ${x + GAP * 0.4} ${end} ${x + GAP} ${end}`;
  if (to - from < 2 * GAP) return `M${from} ${one.middle}${across(from, one.middle, other.middle)}`;
  const gutter = one.middle + row / 2;
  return `M${from} ${one.middle}${across(from, one.middle, gutter)}H${to - GAP}${across(to - GAP, gutter, other.middle)}`;
}

/** The telling end of an identifier, as words. */
export function titleOf(id) {
  const parts = id.split(".");
  const tale = parts.indexOf("Tale");
  const words = tale < 0 ? parts.at(-1).replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`) : parts.slice(tale + 1).reverse().join(": ");
  return label(words);
}
