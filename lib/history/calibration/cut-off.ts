/** Fewer trials than this prove nothing. */
export const MIN_TRIALS = 10;

export interface Outcome {
  value: number;
  isRight: boolean;
}

/**
 * The lowest cut-off above which the share `right` of the outcomes were right, give or take a standard error. It is
 * `floor` if too few outcomes reach that, and infinite if no cut-off will do.
 */
export function cutOff(outcomes: Outcome[], floor: number, right: number): number {
  const above = outcomes.filter(({ value }) => value >= floor).sort((a, b) => b.value - a.value);
  if (above.length < MIN_TRIALS) return floor;
  let hits = above.filter(({ isRight }) => isRight).length;
  for (let count = above.length; count >= Math.max(MIN_TRIALS, above.length / 10); count--) {
    const { value = 0, isRight } = above[count - 1] ?? {};
    // Equal values stand or fall together.
    const isEdge = above[count]?.value !== value;
    const isEnough = hits / count + Math.sqrt((right * (1 - right)) / count) >= right;
    if (isEdge && isEnough) return count === above.length ? floor : value;
    hits -= Number(isRight);
  }
  return Infinity;
}
