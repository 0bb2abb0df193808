// The state of the page, as the fragment of its address holds it. Every value is a string.

export const FILTER_KEYS = ["hide", "text", "project", "source", "group", "area", "tag", "assignee", "priority", "kind"];
const STATE_KEYS = ["view", "in", "only", "cut", "toggled", "edges", "sort", "page", "node", "task", ...FILTER_KEYS];

export function readAddress(fragment) {
  const state = {};
  for (const pair of fragment.replace(/^#/, "").split("&")) {
    const [, key, value] = /^(\w+)=(.+)$/s.exec(pair) ?? [];
    if (STATE_KEYS.includes(key)) state[key] = decoded(value);
  }
  return state;
}

// An id that was typed by hand may hold a bare percent sign.
function decoded(value) {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

export function writeAddress(state) {
  const encoded = (value) => encodeURIComponent(value).replace(/%2F|%3A|%2C/g, decodeURIComponent);
  return `#${STATE_KEYS.filter((key) => state[key])
    .map((key) => `${key}=${encoded(state[key])}`)
    .join("&")}`;
}

export function filtersOf(state) {
  return Object.fromEntries(FILTER_KEYS.filter((key) => state[key]).map((key) => [key, state[key]]));
}
