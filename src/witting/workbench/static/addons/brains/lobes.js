// The lobes of a brain: a column for each category, with its inputs above and the grid of actions below.

import { picture } from "../../canvas.js";
import { INK } from "../../map/palette.js";
import { spaced } from "../../words.js";

const INPUTS = [["noun", "195 166 255"], ["vision", "233 238 246"], ["smell", "127 220 200"], ["stimulus", "255 180 84"]];
const [GOOD, BAD, AMBER, EMPTY, OFFERED] = ["108 182 255", "255 143 199", "#ffb454", "#141b27", "#222c3d"];
/** In pixels: room for the rows' names, for the columns' names, and between the inputs and the grid. */
const [NAMES, HEADS, GAP] = [70, 46, 5];
const FONT = "Inter, system-ui, sans-serif";
/** Where each canvas last put its cells, for their tips. */
const tips = new WeakMap();

function paint(pen, size, creature, categories) {
  const { verbs, stimulus, options, attention, decision } = creature;
  const scores = new Map(options.map((option) => [option.action, option]));
  const most = Math.max(0.1, ...options.map(({ score }) => Math.abs(score)));
  const width = Math.min((size.width - NAMES - 26) / categories.length, 40);
  const height = Math.min((size.height - HEADS - GAP - 6) / (INPUTS.length + verbs.length), 26);
  const [left, cells] = [(column) => NAMES + column * width, []];
  const top = (row) => HEADS + row * height + (row >= INPUTS.length ? GAP : 0);
  const font = (bold) => `${bold ? 600 : 400} ${Math.min(11.5, height + 0.5)}px ${FONT}`;
  const cell = (column, row, base, colour, share, tip) => {
    const box = [left(column) + 0.5, top(row) + 0.5, width - 1, height - 1];
    for (const style of [base, share > 0 && `rgb(${colour} / ${0.15 + 0.85 * Math.min(share, 1)})`].filter(Boolean)) {
      pen.fillStyle = style;
      pen.fillRect(...box);
    }
    cells.push({ box, tip });
  };
  const name = (text, row, colour, bold) => {
    Object.assign(pen, { font: font(bold), fillStyle: colour, textAlign: "right", textBaseline: "middle" });
    pen.fillText(text, NAMES - 6, top(row) + height / 2, NAMES - 10);
  };
  categories.forEach((category, column) => {
    pen.save();
    pen.translate(left(column) + width / 2 - 2, HEADS - 6);
    pen.rotate(width < 20 ? -1 : -0.62);
    Object.assign(pen, { font: font(category === attention), textAlign: "left", textBaseline: "middle" });
    pen.fillStyle = category === attention ? AMBER : stimulus[category] ? INK.text : "#66738a";
    pen.fillText(spaced(category), 0, 0, width < 20 ? 46 : 64);
    pen.restore();
    INPUTS.forEach(([lobe, colour], row) => {
      const value = creature[lobe][category];
      const share = lobe === "vision" && value != null ? 1 - 0.8 * Math.abs(value) : value;
      cell(column, row, EMPTY, colour, share ?? 0, `${lobe} of ${spaced(category)}: ${value?.toFixed(2) ?? "none"}`);
    });
    verbs.forEach(([verb, hasObject], index) => {
      if (hasObject === (category === "self")) return;
      const action = hasObject ? `${verb} ${category}` : verb;
      const score = scores.get(action)?.score ?? 0;
      cell(column, INPUTS.length + index, stimulus[category] ? OFFERED : EMPTY, score < 0 ? BAD : GOOD, Math.abs(score) > 0.002 ? Math.abs(score) / most : 0, `${spaced(action)}: ${score.toFixed(3)}`);
    });
  });
  INPUTS.forEach(([lobe, colour], row) => name(lobe, row, `rgb(${colour})`));
  verbs.forEach(([verb], index) => name(creature.verb[verb] ? `“${verb}”` : verb, INPUTS.length + index, verb === decision ? AMBER : creature.verb[verb] ? INK.sound : INK.faint, verb === decision));
  const [column, row] = [categories.indexOf(attention), INPUTS.length + verbs.findIndex(([verb]) => verb === decision)];
  if (column >= 0) {
    pen.fillStyle = "#ffb45418";
    pen.fillRect(left(0), top(row), column * width, height);
    pen.fillRect(left(column), top(INPUTS.length), width, top(row) - top(INPUTS.length));
    Object.assign(pen, { strokeStyle: AMBER, lineWidth: 2 });
    pen.strokeRect(left(column), top(row), width, height);
  }
  tips.set(pen.canvas, cells);
}

function onpointermove({ target, offsetX: x, offsetY: y }) {
  target.title = tips.get(target)?.find(({ box: [left, top, width, height] }) => x >= left && x < left + width + 1 && y >= top && y < top + height + 1)?.tip ?? "";
}

/** With `narrow`, only the categories that it senses have columns. */
export function lobes(creature, { narrow, ...props } = {}) {
  const categories = creature.categories.filter((each) => !narrow || creature.stimulus[each] || each === creature.attention);
  const label = `The lobes of ${creature.name}. The winner is ${creature.action ?? "nothing"}`;
  return picture(label, (pen, size) => paint(pen, size, creature, categories), { onpointermove, ...props });
}
