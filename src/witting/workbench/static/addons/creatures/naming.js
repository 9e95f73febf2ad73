// Objects go by their labels here, since nobody calls a pond "pond3".

const labels = new WeakMap();

/** What something is called. */
export function called(name, { objects, cast }) {
  if (!labels.has(objects)) labels.set(objects, new Map(cast.names.map((each, index) => [each, objects.sort[index] ? objects.sorts[objects.sort[index]].label : each])));
  return name == null ? "" : String(labels.get(objects).get(name) ?? name);
}
