// Small helpers for arrays and maps.

export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

export function listsOf(count) {
  return Array.from({ length: count }, () => []);
}

// grouped maps each key to its items, in the order in which they come.
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

// largest is at least 0. Unlike Math.max it takes any number of items.
export function largest(items, valueOf = (item) => item) {
  let most = 0;
  for (const item of items) most = Math.max(most, valueOf(item));
  return most;
}

export function total(items, valueOf) {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum;
}

export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
