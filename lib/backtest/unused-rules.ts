import { classify } from '../policy/gates.js';
import { describeRule, firstMatch, subjectOf } from '../policy/match.js';
import type { Rule } from '../policy/rules.js';
import type { Policy } from '../policy/schema.js';
import type { Trial } from './replay.js';

/** The entries of the policy that decided nothing. */
export function unusedRules(policy: Policy, trials: Trial[]): string[] {
  const gates = [{ name: 'ignore', match: policy.ignore }, { name: 'qa', match: policy.qa?.match }, ...policy.flags];
  const unused = new Map(
    [...gates, ...policy.scenarios].flatMap(({ name, match = [] }) =>
      match.map((rule, index): [Rule, string] => [rule, `${name}, rule ${index + 1}: ${describeRule(rule)}`]),
    ),
  );
  const outrun = new Set<Rule>();
  for (const { masked, scenario } of trials) {
    const subject = subjectOf(masked);
    const matches = gates.map(({ match = [] }) => firstMatch(match, subject));
    for (const match of [...matches, scenario && classify(policy, subject).match]) {
      if (match) unused.delete(match.rule);
    }
    for (const rule of unused.keys()) if (!outrun.has(rule) && firstMatch([rule], subject)) outrun.add(rule);
  }
  return [...unused].map(([rule, name]) => (outrun.has(rule) ? `(an earlier rule always wins) ${name}` : name));
}
