// Arithmetic on texts that have been turned into weights.

/** A ticket as weights by word. */
export type Vector = Map<number, number>;

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

export function dot(a: Vector, b: Vector): number {
  if (b.size < a.size) return dot(b, a);
  let total = 0;
  for (const [word, weight] of a) total += weight * (b.get(word) ?? 0);
  return total;
}

export function sharedWords(a: Vector, b: Vector): number[] {
  if (b.size < a.size) return sharedWords(b, a);
  const words: number[] = [];
  for (const word of a.keys()) if (b.has(word)) words.push(word);
  return words;
}

/** How much of a vector of length 1 these words are, from 0 to 1. */
export function coverageOf(vector: Vector, words: number[]): number {
  return sum(words.map((word) => (vector.get(word) ?? 0) ** 2));
}

export function heaviest(vector: Vector, count: number): [word: number, weight: number][] {
  return [...vector].sort((a, b) => b[1] - a[1]).slice(0, count);
}

export function count<Key>(counts: Map<Key, number>, key: Key, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}
