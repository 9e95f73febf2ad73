// A game: the Story panel with the player's moves, and signs on the maps.

import { h, hint, section } from "../dom.js";
import { drawRing } from "../map/marks.js";
import { INK } from "../map/palette.js";
import { changed, look, state, tell } from "../state.js";
import { clock, counted } from "../words.js";
import { traceBelief } from "./psyches/graph.js";

/** The colour of a tip, and of the ring where it points. */
const NEXT = "#7fdcc8";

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

const isPlayed = ({ game, status }) => status.steered === game.player;

function restart(command) {
  look({ character: null, subject: null, predicate: null, panel: "story" });
  tell(command);
}

function playButton(frame) {
  const { game, status } = frame;
  if (!status.resets || (game.result && status.saved)) return null;
  return h("button.primary", { key: "play", onclick: () => restart("new_game") }, isPlayed(frame) ? "Play again" : `Play as the ${frame.game.player}`);
}

function verdict(frame) {
  const { player, result } = frame.game;
  return h("b", { class: result }, isPlayed(frame) ? `You ${result}.` : `The ${player} ${result}.`);
}

function heading(frame) {
  const { player, goal, result, demonstrating } = frame.game;
  const rewind = result === "lost" && isPlayed(frame) && h("button", { onclick: () => restart("try_again") }, "Go back a few seconds");
  if (result) return h("div.answer.goal", { key: "goal", role: "status" }, verdict(frame), h("div.group.wrap", {}, playButton(frame), rewind));
  return h("div.answer.goal", { key: "goal" },
    h("b", {}, goal),
    isPlayed(frame)
      ? hint("Walk with the arrows or ", h("kbd", {}, "WASD"), ", or click where to go. ", h("kbd", {}, "Space"), " pauses.")
      : [playButton(frame), demonstrating && hint(`Or watch: the ${player} is playing by itself.`)]);
}

/** Under the true map, where a player's eyes are: what to do next, or how it ended. */
export function caption(frame) {
  const { result, tip } = frame.game;
  if (!isPlayed(frame)) return frame.status.steered == null && [h("p", {}, "Click a character to see inside its head."), playButton(frame)];
  if (result) return [h("p", {}, verdict(frame)), playButton(frame)];
  return tip && h("p.next", { role: "status" }, tip.text);
}

/** While the game is played, a click on the ground or on a thing walks there. */
export function click(at, figure, frame) {
  if (!at || figure?.character || !isPlayed(frame) || frame.game.result) return false;
  tell("walk", { name: frame.game.player, at });
  return true;
}

function tale({ holder, id, words, changes }) {
  const trace = () => traceBelief(id, { character: holder, subject: null, predicate: null });
  return h("button.tale", { key: words, onclick: trace }, h("q", {}, words), h("small", {}, `As ${holder} has it, after ${counted(changes, "change")}. Trace it ›`));
}

function story({ lines, tales }, frame) {
  const { game, status } = frame;
  const line = ([time, text]) => h("li", {}, h("small", {}, clock(time, status.dt)), h("span", {}, text));
  return [
    heading(frame),
    !game.result && isPlayed(frame) && h("div.moves", { key: "moves" }, game.moves.map(moveButton)),
    tales.length > 0 && section("Tales", h("div.moves", {}, tales.map(tale))),
    lines.length > 0 && section("So far", h("ol.told", {}, lines.toReversed().map(line))),
  ];
}

export function over({ pen, figures, labels, pixel, radius, real }, frame) {
  const { game, signs } = frame;
  if (real && isPlayed(frame) && game.tip?.at) for (const size of [radius * 0.2, radius]) drawRing(pen, pixel(game.tip.at), size, NEXT);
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
