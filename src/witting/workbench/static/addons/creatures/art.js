// The tank's ground, the creature, and what hovers over heads. All is in pixels.

import { circle } from "../../map/marks.js";
import { INK } from "../../map/palette.js";
import { bytes } from "../../words.js";

const [SOIL, MOSS, ROCK, ROCK_TOP, FRAME] = ["#1d2a24", "#33503c", "#46505f", "#5b6677", "#2c3a4a"];
const [FUR, BELLY, CHEEK] = ["#a9e3d0", "#e6faf2", "#ff9cc880"];
const BUBBLE = { font: "500 12px Inter, system-ui, sans-serif", width: 190, line: 15, lines: 3 };
const grounds = new WeakMap();

/** A number from 0 to 1 that is always the same for a cell. */
const chance = (x, y, salt) => Math.abs(Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5) % 1;

/** Soil, moss and rocks. They are painted again only when the camera moves. */
export function drawGround(pen, lens, layout) {
  const key = [lens.width, lens.height, lens.scale, lens.centre, devicePixelRatio].join();
  if (grounds.get(pen)?.key !== key || grounds.get(pen).layout !== layout) {
    const canvas = new OffscreenCanvas(pen.canvas.width, pen.canvas.height);
    const own = canvas.getContext("2d");
    own.scale(devicePixelRatio, devicePixelRatio);
    paintGround(own, lens, layout);
    grounds.set(pen, { key, layout, canvas });
  }
  pen.drawImage(grounds.get(pen).canvas, 0, 0, lens.width, lens.height);
}

function paintGround(pen, lens, { width, height, cells }) {
  const [kinds, size] = [bytes(cells), lens.scale];
  const isRock = (x, y) => x >= 0 && y >= 0 && x < width && y < height && kinds[y * width + x] !== 3;
  const [[left, top], [right, bottom]] = [lens.point(0, 0), lens.point(lens.width, lens.height)];
  pen.fillStyle = SOIL;
  pen.fillRect(lens.x(0), lens.y(0), width * size, height * size);
  for (let y = Math.max(Math.floor(top), 0); y < Math.min(bottom, height); y++) {
    for (let x = Math.max(Math.floor(left), 0); x < Math.min(right, width); x++) {
      const [px, py] = [Math.floor(lens.x(x)), Math.floor(lens.y(y))];
      const box = [px, py, Math.floor(lens.x(x + 1)) - px, Math.floor(lens.y(y + 1)) - py];
      if (!isRock(x, y)) paintSoil(pen, box, (salt) => chance(x, y, salt));
      else paintRock(pen, box, [[0, -1], [1, 0], [0, 1], [-1, 0]].map(([dx, dy]) => isRock(x + dx, y + dy)), !x || !y || x === width - 1 || y === height - 1);
    }
  }
}

function paintSoil(pen, [x, y, size, tall], luck) {
  pen.fillStyle = `rgba(150, 200, 140, ${0.035 * luck(0)})`;
  pen.fillRect(x, y, size, tall);
  if (luck(1) > 0.3) return;
  const [root, foot] = [x + size * (0.2 + 0.6 * luck(2)), y + size * (0.4 + 0.5 * luck(3))];
  pen.beginPath();
  for (const lean of [-0.1, 0, 0.1]) {
    pen.moveTo(root + lean * size * 0.4, foot);
    pen.lineTo(root + lean * size, foot - size * (0.2 - Math.abs(lean) * 0.6));
  }
  Object.assign(pen, { strokeStyle: MOSS, lineWidth: Math.max(size / 20, 1), lineCap: "round" });
  pen.stroke();
}

function paintRock(pen, [x, y, size, tall], [up, right, below, left], isFrame) {
  const corners = [up || left, up || right, below || right, below || left].map((joined) => (joined ? 0 : size * 0.34));
  for (const [colour, height] of isFrame ? [[FRAME, tall]] : [[ROCK, tall], [ROCK_TOP, below ? tall : tall * 0.78]]) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, size, height, corners);
    pen.fill();
  }
}

function blob(pen, x, y, across, down, colour) {
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** A creature `size` wide. It hops, breathes, shivers, chews and sleeps by its mood, and `time` is in seconds. */
export function drawCreature(pen, { x, y, facing, moving }, size, { action, awake = true, body = {} }, time) {
  const [afraid, resting] = [awake && body.fear > 0.45, !awake || action === "rest"];
  const [ahead, down] = [Math.cos(((facing ?? 90) * Math.PI) / 180), Math.sin(((facing ?? 90) * Math.PI) / 180)];
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 24, size / 24);
  blob(pen, 0, 9.5, 8.5, 2.6, "#00000060");
  pen.translate(afraid ? Math.sin(time * 45) * 0.5 : 0, 9 - (moving ? Math.abs(Math.sin(time * 4 * Math.PI)) * 3 : 0));
  pen.scale(1, (resting ? 0.8 : 1) + (awake ? Math.sin(time * (action === "consume" ? 16 : 2.5)) * 0.035 : 0));
  pen.translate(0, -9);
  const fur = awake ? FUR : "#8b95a3";
  for (const side of [-1, 1]) {
    pen.save();
    pen.rotate(side * (afraid || resting ? 1 : action === "inspect" ? 0.25 : 0.5));
    blob(pen, 0, -10, 2.8, 4.8, fur);
    blob(pen, 0, -10.5, 1.3, 3, CHEEK);
    pen.restore();
  }
  blob(pen, 0, 1, 10, 9, fur);
  blob(pen, ahead * 1.5, 5.5, 5.5, 4, BELLY);
  pen.translate(ahead * 2.2, down * 1.2);
  drawFace(pen, { afraid, shut: resting || time % 4 > 3.88, open: action === "consume" || action === "vocalize", glum: body.health < 0.5 || body.hunger > 0.8 || body.thirst > 0.8, ahead, down });
  pen.restore();
}

function drawFace(pen, { afraid, shut, open, glum, ahead, down }) {
  Object.assign(pen, { strokeStyle: INK.night, lineWidth: 1, lineCap: "round" });
  const curve = (x, y, radius, smiling) => {
    pen.beginPath();
    pen.arc(x, y + (smiling ? 0 : radius * 1.3), radius, smiling ? 0.4 : Math.PI + 0.4, smiling ? Math.PI - 0.4 : -0.4);
    pen.stroke();
  };
  for (const x of [-3.8, 3.8]) {
    if (shut) curve(x, -1.8, 1.8, true);
    else {
      blob(pen, x, -1, afraid ? 3.1 : 2.4, afraid ? 3.4 : 2.7, "#fff");
      blob(pen, x + ahead * 0.7, -1 + down * 0.7, afraid ? 1 : 1.6, afraid ? 1 : 1.8, INK.night);
    }
  }
  if (open || afraid) blob(pen, 0, 4, 1.4, open ? 1.6 : 0.9, INK.night);
  else curve(0, 2.4, 1.6, !glum);
}

/** A small sign, such as a note or a heart, that floats up beside a head. */
export function drawSign(pen, { x, y }, size, text, colour, time) {
  Object.assign(pen, { font: `700 ${Math.max(size * 0.5, 12)}px sans-serif`, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3, strokeStyle: INK.night, fillStyle: colour });
  const spot = [x + size * 0.62, y - size * (0.5 + 0.06 * Math.sin(time * 5))];
  pen.strokeText(text, ...spot);
  pen.fillText(text, ...spot);
}

/** Words over a head, or under it if they would leave the pane or cover one of `taken`, which they then join. */
export function drawBubble(pen, lens, { x, y }, size, text, spoken, taken) {
  pen.font = `${spoken ? "" : "italic "}${BUBBLE.font}`;
  const lines = wrapped(pen, text);
  const [width, height] = [Math.max(...lines.map((line) => pen.measureText(line).width)) + 16, lines.length * BUBBLE.line + 9];
  const left = Math.min(Math.max(x - width / 2, 4), lens.width - width - 4);
  const isFree = (top) => top > 2 && top + height < lens.height && taken.every((box) => box.left > left + width || left > box.left + box.width || box.top > top + height || top > box.top + box.height);
  const tops = [Math.max(y - size * 0.75 - 10 - height, 3), y + size * 0.6 + 10];
  const top = tops.find(isFree) ?? tops[tops[0] + height < y ? 0 : 1];
  const [edge, way] = top < y ? [top + height, 1] : [top, -1];
  taken.push({ left, top, width, height });
  pen.fillStyle = spoken ? INK.text : "#2d3850f0";
  pen.beginPath();
  pen.roundRect(left, top, width, height, spoken ? 7 : 12);
  if (spoken) for (const [dx, dy, draw] of [[-5, 0, "moveTo"], [0, 8, "lineTo"], [5, 0, "lineTo"]]) pen[draw](x + dx, edge + dy * way);
  pen.fill();
  for (const [away, radius] of spoken ? [] : [[4, 3.2], [10, 2]]) {
    circle(pen, x - away * 0.4, edge + away * way, radius);
    pen.fill();
  }
  Object.assign(pen, { fillStyle: spoken ? INK.night : INK.text, textAlign: "center", textBaseline: "middle" });
  lines.forEach((line, index) => pen.fillText(line, left + width / 2, top + 5 + (index + 0.5) * BUBBLE.line));
}

function wrapped(pen, text) {
  const lines = [];
  for (const word of text.match(/\S{1,26}/gu) ?? [""]) {
    if (lines.length && pen.measureText(`${lines.at(-1)} ${word}`).width <= BUBBLE.width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.length > BUBBLE.lines ? [...lines.slice(0, BUBBLE.lines - 1), `${lines[BUBBLE.lines - 1]}…`] : lines;
}
