/** Groups items by key. Groups are in the order of their first items. */
export function groupBy<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

export function chunks<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** Takes from each list in turn, so that every list's best come first. */
export function interleave<T>(lists: T[][], idOf: (item: T) => string): T[] {
  const inTurn = lists.flatMap((list) => list.map((item, place) => ({ item, place })));
  const items = inTurn.sort((a, b) => a.place - b.place).map(({ item }) => item);
  return items.filter((item, index) => items.findIndex((other) => idOf(other) === idOf(item)) === index);
}
