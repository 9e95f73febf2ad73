// Where ticks are slow, figures glide from one tick's position to the next, and add-ons may animate them.

/** Ticks that take this many seconds or more are glided between. */
const SLOW = 0.1;
/** With more things than this, painting between ticks would cost too much. */
const MOST_GLIDING = 500;
/** A longer move than this, in map units, is a jump. */
const FARTHEST = 3;
const still = matchMedia("(prefers-reduced-motion)");
/** For each pane, each name's glide. */
const glides = new WeakMap();

export function isAnimated({ status, cast }) {
  return Boolean(status?.playing) && status.pace >= SLOW && cast.names.length < MOST_GLIDING && !still.matches;
}

/** Move figures back along their way, by as much of the tick as has yet to pass. `moving` is then set. */
export function glide(pen, figures, frame) {
  const [before, after, now] = [glides.get(pen), new Map(), performance.now()];
  glides.set(pen, after);
  if (!isAnimated(frame)) return figures;
  for (const figure of figures) {
    let way = before?.get(figure.name) ?? { from: figure.at, to: figure.at, began: 0 };
    const along = ({ from, to, began }) => to.map((end, axis) => end + (from[axis] - end) * Math.max(1 - (now - began) / (1000 * frame.status.pace), 0));
    const moved = Math.hypot(...figure.at.map((part, axis) => part - way.to[axis]));
    if (moved) way = { from: moved > FARTHEST || figure.perceived === false ? figure.at : along(way), to: figure.at, began: now };
    after.set(figure.name, way);
    figure.at = along(way);
    figure.moving = figure.at.some((part, axis) => part !== way.to[axis]);
  }
  return figures;
}
