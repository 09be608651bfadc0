/** Returns a function from signals to a chance between 0 and 1. */
export function logistic<Name extends string>(
  intercept: number,
  weights: Record<Name, number>,
): (signals: Record<Name, number>) => number {
  const names = Object.keys(weights) as Name[];
  return (signals) => {
    const logOdds = names.reduce((sum, name) => sum + weights[name] * signals[name], intercept);
    return 1 / (1 + Math.exp(-logOdds));
  };
}
