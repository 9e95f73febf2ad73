// Objects' pictures. A glyph is a kind, and perhaps a colour, as in "fruit_red".

import { INK } from "../../map/palette.js";

export const COLOURS = {
  red: "#f0625d", orange: "#ffa14d", yellow: "#ffd95e", green: "#79c973", teal: "#5fd0c0", blue: "#6aa5ff", violet: "#b592ff", purple: "#a877dd",
  pink: "#ff9cc8", brown: "#b98a5e", grey: "#a3adbd", white: "#f0f3f8", black: "#474d5c",
};
const SHADES = { crimson: "red", scarlet: "red", amber: "orange", golden: "yellow", turquoise: "teal", gray: "grey", silvery: "grey" };
const [OWN, LEAF, WOOD, SHINE, PALE, DARK] = [null, "#5fae63", "#8a6644", "#ffffff70", "#f3e9d2", "#20242e"];
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const eyes = (y, apart = 3) => [DARK, disc(12 - apart, y, 1) + disc(12 + apart, y, 1)];

/** Each kind's usual colour, and its layers: a fill, and a path in a square of 24. */
const PICTURES = {
  fruit: ["red", [OWN, "M12 7C6 3 2 9 4 15s5 8 8 6c3 2 6 0 8-6s-2-12-8-8z"], [LEAF, "M12 7c0-4 3-6 6-5c0 3-2 5-6 5z"], [SHINE, disc(8, 11, 1.5)]],
  berry: ["blue", [LEAF, "M12 9C6 9 4 5 5 2c4 0 6 2 7 5c1-3 3-5 7-5c1 3-1 7-7 7z"], [OWN, disc(7.5, 12.5, 4.2) + disc(16.5, 12.5, 4.2) + disc(12, 18, 4.2)], [SHINE, disc(6.5, 11, 1) + disc(15.5, 11, 1) + disc(11, 17, 1)]],
  mushroom: ["brown", [PALE, "M9.5 12h5l1 8q-3.5 2-7 0z"], [OWN, "M2 13C2 6 7 3 12 3s10 3 10 10q-10 2-20 0z"], [PALE, disc(8, 9, 1.6) + disc(14, 6.5, 1.3) + disc(17, 10.5, 1.4)]],
  plant: ["green", [LEAF, "M11 22V11h2v11z"], [OWN, "M12 16C5 17 2 12 2 8c6-1 9 3 10 8zM12 13c0-7 4-10 10-10c0 6-3 10-10 10z"]],
  food: ["brown", [OWN, "M2 14c0-5 4-8 10-8s10 3 10 8v3q0 2-2 2H4q-2 0-2-2z"], [SHINE, "M6 13l3-4 1 1-3 4zM11 13l3-4 1 1-3 4zM16 13l2-3 1 1-2 3z"]],
  drink: ["teal", ["#cfe3f5", "M5 4h14l-2 17H7z"], [OWN, "M6.8 9h10.4l-1.3 10.5H8.1z"]],
  water: ["blue", [OWN, "M12 2c4 6 7 9 7 13a7 7 0 0 1-14 0c0-4 3-7 7-13z"], [SHINE, disc(9, 15, 1.5)]],
  fire: ["orange", [OWN, "M12 1c1 5 8 8 8 14a8 7 0 0 1-16 0c0-3 2-5 3-7c1 2 2 2 2 2c1-3 1-6 3-9z"], ["#ffe58a", "M12 11c2 3 4 4 4 7a4 3.5 0 0 1-8 0c0-3 2-4 4-7z"]],
  ice: ["white", [OWN, "M12 2l9 5v10l-9 5-9-5V7z"], ["#6fb6f099", "M12 12l9-5v10l-9 5z"], ["#6fb6f055", "M12 12L3 7v10l9 5z"]],
  lamp: ["yellow", ["#7c879b", "M7 4h10l2 3H5zM6 19h12v3H6zM11 1h2v3h-2z"], [OWN, "M7 7h10v12H7z"], [SHINE, disc(12, 13, 3)]],
  bell: ["yellow", [WOOD, disc(12, 20, 2.4)], [OWN, "M12 2c5 0 6 5 6 10c0 3 3 4 3 7H3c0-3 3-4 3-7c0-5 1-10 6-10z"]],
  shelter: ["brown", [OWN, "M12 3l11 18H1z"], [DARK, "M12 11l5 10H7z"]],
  trap: ["grey", [OWN, "M2 21v-4L5 6l3 10L12 2l4 14 3-10 3 11v4z"]],
  animal: ["grey", [OWN, "M3 3l6 4h6l6-4v11a9 8 0 0 1-18 0z"], eyes(13, 4), [DARK, "M10.5 16h3L12 18z"]],
  person: ["teal", [OWN, "M4 22c0-7 3-10 8-10s8 3 8 10z"], ["#f2cfa8", disc(12, 7.5, 5)], eyes(8, 2)],
  user: ["orange", [OWN, "M4 23c0-7 3-10 8-10s8 3 8 10z"], ["#f2cfa8", disc(12, 8.5, 5)], eyes(9.5, 2), [OWN, "M3.5 6.5q8.5-2 17 0l-3.5-2C16 0 8 0 7 4.5z"]],
  stone: ["grey", [OWN, "M2 17l3-8 7-4 7 3 3 9-4 3H6z"], [SHINE, "M5 9l7-4 2 4-6 3z"]],
  crystal: ["violet", [OWN, "M12 1l5 6-2 15H9L7 7zM2 10l5 2 2 10H6zM22 11l-5 2-2 9h3z"], [SHINE, "M12 1v21H9L7 7z"]],
  ball: ["yellow", [OWN, disc(12, 13, 8)], ["#ffffffb0", "M4 13q8 5 16 0l-.7 3.3q-7.3 4-14.6 0z"], [SHINE, disc(9, 9, 1.5)]],
  toy: ["brown", [OWN, disc(5.5, 6, 3.5) + disc(18.5, 6, 3.5) + disc(12, 13, 8.5)], [PALE, disc(12, 16, 3.4)], eyes(11, 3.5), [DARK, disc(12, 15, 1.2)]],
  thing: ["grey", [OWN, "M12 3l9 4v10l-9 5-9-5V7z"], [SHINE, "M12 3l9 4-9 4-9-4z"]],
  hazard: ["pink", ["#7d4a68", "M1 21l2-9 3 5 2-13 4 11 4-12 2 13 3-5 2 10z"], [OWN, "M8 4l1.5 4.5h-2.2zM16 3l.8 5h-2.4zM3 12l1.5 2.5h-2zM21 11l.6 3h-2.4z"]],
};
export const KINDS = Object.keys(PICTURES).filter((kind) => kind !== "user");
const paths = new Map();

/** A glyph's kind and colour, each as one that can be drawn. */
export function readGlyph(glyph) {
  const [first, ...rest] = glyph.split("_");
  const kind = Object.hasOwn(PICTURES, first) ? first : "thing";
  const colour = rest.map((word) => (Object.hasOwn(SHADES, word) ? SHADES[word] : word)).find((word) => Object.hasOwn(COLOURS, word));
  return { kind, colour: colour ?? PICTURES[kind][0] };
}

/** Draw a glyph `size` pixels wide, about a point. */
export function drawGlyph(pen, glyph, { x, y }, size) {
  const { kind, colour } = readGlyph(glyph);
  if (!paths.has(kind)) paths.set(kind, PICTURES[kind].slice(1).map(([fill, path]) => [fill, new Path2D(path)]));
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 24, size / 24);
  Object.assign(pen, { strokeStyle: INK.night, lineWidth: 2, lineJoin: "round" });
  for (const [, path] of paths.get(kind)) pen.stroke(path);
  for (const [fill, path] of paths.get(kind)) {
    pen.fillStyle = fill ?? COLOURS[colour];
    pen.fill(path);
  }
  pen.restore();
}
