// Little pictures of things, by tag. Each stands on (0, 0), in a room's units, with y downwards.

const COATS = ["#8cc4ff", "#ffa64d", "#7fdcc8", "#d9b3ff", "#f5e6a8", "#d9b99b"];
const [WOOD, STEEL, DARK, LEAF, CREAM] = ["#a67c52", "#7d8ca3", "#10151e", "#4f9d83", "#f5e6a8"];

function box(pen, colour, x, y, width, height, radius = 0.06) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function oval(pen, colour, x, y, across, down = across, turn = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, down, turn, 0, 2 * Math.PI);
  pen.fill();
}

function stroke(pen, colour, width, ...points) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D(points.join(" ")));
}

function shape(pen, colour, path) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

const each = (stock, spots) => spots.slice(0, stock ?? spots.length);

const SPRITES = {
  tree(pen, { stock }) {
    box(pen, WOOD, -0.12, -1.1, 0.24, 1.1);
    for (const [x, y] of [[-0.45, -1.35], [0.45, -1.35], [0, -1.75]]) oval(pen, LEAF, x, y, 0.55);
    for (const [x, y] of each(stock, [[-0.55, -1.25], [0.5, -1.45], [-0.1, -1.85], [0.1, -1.3]])) oval(pen, "#ffb454", x, y, 0.13);
  },
  fruit: (pen) => oval(pen, "#ffb454", 0, -0.2, 0.2),
  weed(pen) {
    box(pen, CREAM, -0.08, -0.4, 0.16, 0.4);
    shape(pen, "#ff8fc7", "M-0.36 -0.35 A0.36 0.34 0 0 1 0.36 -0.35 Z");
    for (const [x, y] of [[-0.15, -0.48], [0.12, -0.54]]) oval(pen, "#fff", x, y, 0.05);
  },
  seed(pen, { stock }) {
    stroke(pen, LEAF, 0.08, "M0 0 V-1.1 M0 -0.45 L0.28 -0.65");
    for (let petal = 0; petal < 4; petal++) oval(pen, "#ffd35c", 0, -1.25, 0.42, 0.11, (petal * Math.PI) / 4);
    oval(pen, stock === 0 ? "#c9b98a" : "#5b3d22", 0, -1.25, 0.19);
  },
  bin(pen, { stock }) {
    for (const x of each(stock, [-0.28, 0.28, 0])) oval(pen, "#e6bd7c", x, -0.6, 0.13, 0.3, x);
    box(pen, WOOD, -0.5, -0.55, 1, 0.55);
    stroke(pen, "#7c5a39", 0.04, "M-0.45 -0.36 H0.45 M-0.45 -0.18 H0.45");
  },
  food(pen) {
    shape(pen, "#ffd35c", "M-0.32 0 V-0.2 L0.32 -0.42 V0 Z");
    for (const [x, y] of [[0.14, -0.2], [-0.1, -0.11]]) oval(pen, "#c9982b", x, y, 0.055);
  },
  dispenser(pen) {
    box(pen, STEEL, -0.55, -1.7, 1.1, 1.7, 0.12);
    box(pen, DARK, -0.38, -1.5, 0.76, 0.6);
    shape(pen, "#ffd35c", "M-0.22 -1.05 V-1.2 L0.22 -1.36 V-1.05 Z");
    oval(pen, "#ffb454", 0, -0.68, 0.11);
    box(pen, DARK, -0.3, -0.4, 0.6, 0.22);
  },
  potion(pen) {
    oval(pen, "#c3a6ff", 0, -0.22, 0.22);
    box(pen, "#c3a6ff", -0.07, -0.6, 0.14, 0.25, 0);
    box(pen, WOOD, -0.09, -0.68, 0.18, 0.1, 0.02);
  },
  toy(pen, { name }) {
    oval(pen, coat(name), 0, -0.28, 0.28);
    stroke(pen, "#ffffffcc", 0.07, "M-0.24 -0.38 Q0 -0.14 0.24 -0.38");
  },
  drum(pen) {
    box(pen, "#6cb6ff", -0.42, -0.62, 0.84, 0.62, 0.1);
    stroke(pen, CREAM, 0.04, "M-0.36 -0.55 L-0.18 -0.08 L0 -0.55 L0.18 -0.08 L0.36 -0.55");
    oval(pen, CREAM, 0, -0.62, 0.42, 0.1);
  },
  machinery(pen) {
    box(pen, "#56647a", 0.45, -2.1, 0.3, 1.2, 0);
    box(pen, STEEL, -1, -1.2, 2, 1.2, 0.2);
    oval(pen, DARK, -0.35, -0.6, 0.36);
    oval(pen, "#ff9a4d", -0.35, -0.6, 0.22);
    stroke(pen, DARK, 0.07, "M0.3 -0.8 H0.75 M0.3 -0.6 H0.75 M0.3 -0.4 H0.75");
  },
  gadget(pen) {
    stroke(pen, STEEL, 0.07, "M-0.35 0 L0 -0.85 L0.35 0");
    stroke(pen, "#d9b99b", 0.22, "M-0.4 -0.8 L0.5 -1.25");
  },
  wheel(pen) {
    box(pen, STEEL, -0.08, -0.9, 0.16, 0.9, 0);
    stroke(pen, WOOD, 0.09, "M-0.38 -1 a0.38 0.38 0 1 0 0.76 0 a0.38 0.38 0 1 0 -0.76 0 M-0.52 -1 H0.52 M0 -1.52 V-0.48 M-0.37 -1.37 L0.37 -0.63 M0.37 -1.37 L-0.37 -0.63");
  },
  home(pen) {
    stroke(pen, WOOD, 0.1, "M-1.1 0 V-1.3 M1.1 0 V-1.3");
    shape(pen, "#d9b3ff", "M-1.1 -1.2 Q0 0.1 1.1 -1.2 Q0 -0.45 -1.1 -1.2");
  },
  egg(pen) {
    oval(pen, "#eef1f6", 0, -0.3, 0.23, 0.3);
    for (const [x, y] of [[-0.07, -0.38], [0.09, -0.22]]) oval(pen, "#7fdcc8", x, y, 0.05);
  },
  incubator(pen) {
    shape(pen, "#8cc4ff44", "M-0.6 -0.45 V-0.8 A0.6 0.6 0 0 1 0.6 -0.8 V-0.45 Z");
    oval(pen, "#eef1f6", 0, -0.7, 0.19, 0.25);
    box(pen, STEEL, -0.7, -0.48, 1.4, 0.48, 0.1);
  },
  door: (pen) => oval(pen, "#c9a26b", 0, -1, 0.09),
  button(pen) {
    box(pen, "#3a465a", -0.16, -1.3, 0.32, 0.42);
    oval(pen, "#ffb454", 0, -1.09, 0.09);
  },
  elevator(pen) {
    box(pen, "#8cc4ff22", -0.7, -2.1, 1.4, 2.1, 0.1);
    stroke(pen, "#a9b8cf", 0.09, "M-0.7 0 V-2.1 H0.7 V0 Z");
  },
  hand(pen) {
    oval(pen, "#f1dcc6", 0, 0, 0.27, 0.25);
    stroke(pen, "#f1dcc6", 0.12, "M-0.18 0 V0.4 M-0.05 0 V0.48 M0.08 0 V0.46 M0.2 0 V0.34 M-0.2 0 L-0.4 0.17");
    box(pen, "#6cb6ff", -0.22, -0.4, 0.44, 0.2);
  },
};

function coat(name) {
  return COATS[[...String(name)].reduce((sum, letter) => (sum * 3 + letter.codePointAt(0)) % 9973, 0) % COATS.length];
}

function creature(pen, { facing, awake, doing, young, x, order }) {
  const [colour, stride] = [COATS[order % COATS.length], doing === "go" ? 0.16 * Math.sin(x * 5) : 0];
  pen.scale((Math.cos((facing * Math.PI) / 180) < 0 ? -1 : 1) * (young ? 0.72 : 1), (young ? 0.72 : 1) * (awake ? 1 : 0.72));
  for (const side of [-1, 1]) {
    oval(pen, colour, side * (0.16 + stride), -0.07, 0.16, 0.08);
    oval(pen, colour, side * 0.24, -1.12, 0.1, 0.25, side * 0.35);
  }
  oval(pen, colour, 0, -0.56, 0.42, 0.48);
  oval(pen, "#ffffff55", 0.06, -0.36, 0.25, 0.22);
  for (const at of [0, 0.24]) {
    if (awake) oval(pen, DARK, at, -0.72, 0.05, 0.075);
    else stroke(pen, DARK, 0.04, `M${at - 0.06} -0.7 h0.12`);
  }
}

/** A category's own picture gives way to that of any other tag, such as "drum" beside "toy". */
const PARTICULAR = ["tree", "bin", "drum", "wheel"];

export function drawSprite(pen, thing) {
  const tag = [...PARTICULAR, ...thing.tags].find((one) => thing.tags.includes(one) && Object.hasOwn(SPRITES, one));
  if (thing.facing != null) creature(pen, thing);
  else if (tag) SPRITES[tag](pen, thing);
  else box(pen, coat(thing.tags[0] ?? ""), -0.25, -0.5, 0.5, 0.5, 0.1);
}
