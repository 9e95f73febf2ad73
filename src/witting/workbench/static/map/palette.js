// The map's colours. None of them is all that tells two things apart, and no pair is red and green.

export const INK = {
  night: "#0c1017",
  floor: [23, 30, 43],
  wall: [74, 86, 108],
  water: [24, 56, 88],
  screen: [52, 74, 76],
  door: "#c9a26b",
  text: "#e9eef6",
  faint: "#97a3b6",
  link: "#3a465a",
  chosen: "#6cb6ff",
  wrong: "#ff8fc7",
  sound: "#c3a6ff",
  flame: "#ffd68a",
  glow: "#ffd68a55",
};

const KINDS = ["#8cc4ff", "#ffa64d", "#f5e6a8", "#7fdcc8", "#d9b3ff", "#d9b99b"];

/** A colour such as "#ffa64d" as red, green and blue. */
export function partsOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** The colour of the world's nth kind of thing; things with no tag have a kind of -1. */
export function colourOf(kind) {
  return kind < 0 ? "#b9cdea" : KINDS[kind < KINDS.length ? kind : 2 + (kind % (KINDS.length - 2))];
}
