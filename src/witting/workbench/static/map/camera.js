// The one pan and zoom that both maps share.

const MARGIN = 12;
const CLOSEST = 320;

export const camera = {
  /** The map point at the middle of a pane, and how many times closer than the whole map it is. */
  x: 0, y: 0, zoom: 1,
  width: 1, height: 1,

  fit({ width, height } = this) {
    Object.assign(this, { width, height, x: width / 2, y: height / 2, zoom: 1 });
  },

  /** Converts between map points and the pixels of a pane of this size. */
  lens(width, height) {
    const scale = this.zoom * Math.max(Math.min((width - 2 * MARGIN) / this.width, (height - 2 * MARGIN) / this.height), 0.001);
    const [left, top] = [width / 2 - this.x * scale, height / 2 - this.y * scale];
    return {
      width, height, scale,
      x: (x) => left + x * scale,
      y: (y) => top + y * scale,
      point: (x, y) => [(x - left) / scale, (y - top) / scale],
    };
  },

  pan(dx, dy) {
    this.x = Math.min(Math.max(this.x + dx, 0), this.width);
    this.y = Math.min(Math.max(this.y + dy, 0), this.height);
  },

  /** Zoom, keeping the map point `about` where it is. */
  zoomBy(factor, lens, [x, y] = [this.x, this.y]) {
    factor = Math.max(Math.min(factor, Math.max(CLOSEST / lens.scale, 1)), 0.5 / this.zoom);
    this.zoom *= factor;
    this.pan((x - this.x) * (1 - 1 / factor), (y - this.y) * (1 - 1 / factor));
  },
};
