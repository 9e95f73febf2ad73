// Settings that have been typed and not yet replayed. A tab keeps them for each world, through reloads and new runs.

const keyOf = (bench) => `drafts ${bench}`;
const stored = (bench) => JSON.parse(sessionStorage.getItem(keyOf(bench))) ?? {};

/** By path, those that would change a run's form. */
export function draftsFor(bench, form) {
  return Object.fromEntries(Object.entries(stored(bench)).filter(([path, text]) => path in form.fields && form.fields[path][0] !== text));
}

/** With no text, forget it. */
export function keepDraft(bench, path, text) {
  sessionStorage.setItem(keyOf(bench), JSON.stringify({ ...stored(bench), [path]: text }));
}

/** Forget those that have been replayed, unless they were typed over meanwhile. */
export function dropDrafts(bench, replayed) {
  for (const [path, text] of Object.entries(replayed)) if (stored(bench)[path] === text) keepDraft(bench, path);
}
