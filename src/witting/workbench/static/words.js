// Numbers and times as people read them.

/** A length of time, to two units at most. */
export function span(seconds) {
  if (seconds < 9.95) return `${+seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 120) return `${whole} s`;
  const minutes = Math.round(whole / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

export function ago(seconds) {
  return seconds < 0.05 ? "now" : `${span(seconds)} ago`;
}

/** A world's time, as finely as its steps of `dt` seconds call for. */
export function clock(seconds, dt) {
  const tenths = Math.round(seconds * 10);
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const [hours, minutes, rest] = [Math.floor(tenths / 36000), Math.floor(tenths / 600) % 60, (tenths % 600) / 10];
  if (dt >= 60) return `${hours} h ${two(minutes)}`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(rest)}${dt < 1 ? `.${tenths % 10}` : ""}`;
}

export function figure(value) {
  if (value == null) return "–";
  return (Math.abs(value) >= 100 ? Math.round(value) : +value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });
}

export function signed(value) {
  return `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
}

/** A key such as `mean_facts` as words. */
export function spaced(key) {
  return String(key).replaceAll("_", " ");
}

export function label(key) {
  return sentence(spaced(key));
}

/** The engine's names for doors and sounds, as a person would say them. */
export function named(name) {
  return String(name).replace(/^door:(\d+),(\d+)$/, "door ($1, $2)").replace(/^sound:/, "sound of ").replace(/^kind:/, "any ");
}

export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function bytes(base64) {
  const text = atob(base64);
  const result = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) result[index] = text.charCodeAt(index);
  return result;
}
