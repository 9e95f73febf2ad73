// A game: the Story panel with the player's moves, and signs on the maps.

import { h, hint, section } from "../dom.js";
import { drawRing } from "../map/marks.js";
import { INK } from "../map/palette.js";
import { choose } from "../stage.js";
import { changed, look, state, tell } from "../state.js";
import { clock, counted } from "../words.js";

export const panels = { story };
export const keys = Array.from({ length: 9 }, (_, index) => [`${index + 1}`, index ? null : "The first move; 2 is the second, and so on", () => begin(state.frame.game.moves[index])]);

/** Make a move, or for one that is aimed, wait for a click on the map. */
function begin(move) {
  if (!move) return;
  if (!move.aimed || !move.open) return tell("make_move", { move: move.name });
  state.tool = state.tool?.name === move.label ? null : { name: move.label, use: (at) => tell("make_move", { move: move.name, at }) };
  changed();
}

function moveButton(move, index) {
  const armed = state.tool?.name === move.label;
  return h("button.move", { key: move.name, "aria-label": move.label, "aria-pressed": armed, disabled: !move.open, onclick: () => begin(move) },
    h("kbd", {}, index + 1),
    h("b", {}, armed ? "Click the map…" : move.label),
    h("small", {}, move.left > 1 && `×${move.left}`),
    h("small.use", {}, move.hint));
}

function startAgain() {
  choose(null);
  tell("new_game");
}

function heading({ player, goal, result, demonstrating }, { steered }) {
  const played = steered === player;
  const again = h("button.primary", { onclick: startAgain }, played ? "Play again" : `Play as the ${player}`);
  if (result) return h("div.answer.goal", { key: "goal", role: "status" }, h("b", { class: result }, played ? `You ${result}.` : `The ${player} ${result}.`), again);
  return h("div.answer.goal", { key: "goal" },
    h("b", {}, goal),
    played ? hint("Walk with the arrows or ", h("kbd", {}, "WASD"), ".") : [again, demonstrating && hint(`Or watch: the ${player} is playing by itself.`)]);
}

function tale({ holder, id, words, changes }) {
  const trace = () => look({ character: holder, subject: null, predicate: null, panel: "beliefs", own: { ...state.view.own, belief: id } });
  return h("button.tale", { key: words, onclick: trace }, h("q", {}, words), h("small", {}, `As ${holder} has it, after ${counted(changes, "change")}. Trace it ›`));
}

function story({ lines, tales }, { game, status }) {
  const line = ([time, text]) => h("li", {}, h("small", {}, clock(time, status.dt)), h("span", {}, text));
  return [
    heading(game, status),
    !game.result && status.steered === game.player && h("div.moves", { key: "moves" }, game.moves.map(moveButton)),
    tales.length > 0 && section("Tales", h("div.moves", {}, tales.map(tale))),
    lines.length > 0 && section("So far", h("ol.told", {}, lines.toReversed().map(line))),
  ];
}

export function over({ pen, figures, labels, radius, real }, { game, signs }) {
  const player = real && figures.find(({ name }) => name === game.player);
  if (player) drawRing(pen, player, radius + 1, INK.door);
  const named = real ? figures.filter(({ name, hidden }) => !hidden && signs.labelled.includes(name)) : [];
  labels.push(...named.map(({ name, x, y }) => ({ text: String(name), x, y, gap: radius, colour: INK.door })));
}

export function under({ pen, pixel }, { signs }) {
  Object.assign(pen, { font: "600 9px Inter, system-ui, sans-serif", letterSpacing: "1px", textAlign: "center", textBaseline: "middle", fillStyle: INK.faint, globalAlpha: 0.75 });
  for (const { text, at } of signs.standing) {
    const { x, y } = pixel(at);
    pen.fillText(text.toUpperCase(), x, y);
  }
}
