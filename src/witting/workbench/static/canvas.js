// Canvases that measure in CSS pixels.

import { h } from "./dom.js";

/** A cleared drawing context. */
export function penOf(canvas, size) {
  const [width, height] = [size.width, size.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** A canvas that fills a box, whose size CSS gives. `draw(pen, {width, height})` paints it at each render. */
export function picture(label, draw, { key, class: classes, style, ...props } = {}) {
  const paint = (canvas) => {
    const size = { width: canvas.clientWidth, height: canvas.clientHeight };
    if (size.width && size.height) draw(penOf(canvas, size), size);
  };
  return h("div.canvas", { key, class: classes, style }, h("canvas", { role: "img", "aria-label": label, paint, ...props }));
}
