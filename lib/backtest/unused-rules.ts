import { classify } from '../policy/gates.js';
import { describeRule, firstMatch, subjectOf } from '../policy/match.js';
import type { Rule } from '../policy/rules.js';
import type { Policy } from '../policy/schema.js';
import type { Replayed } from './replay.js';

/** Describes each of the file's own rules that decided no ticket. Rules from `extends` are not the user's to fix. */
export function unusedRules(policy: Policy, replays: Replayed[]): string[] {
  const gates = [policy.ignore, policy.qa?.match, ...policy.flags.map(({ match }) => match)];
  const unused = new Map(
    policy.ownRules.flatMap(({ name, match }) =>
      match.map((rule, index): [Rule, string] => [rule, `${name}, rule ${index + 1}: ${describeRule(rule)}`]),
    ),
  );
  const shadowed = new Set<Rule>();
  for (const { masked, scenario } of replays) {
    if (unused.size === 0) break;
    const subject = subjectOf(masked);
    const matches = gates.map((rules = []) => firstMatch(rules, subject));
    for (const match of [...matches, scenario && classify(policy, subject).match]) {
      if (match) unused.delete(match.rule);
    }
    for (const rule of unused.keys()) if (!shadowed.has(rule) && firstMatch([rule], subject)) shadowed.add(rule);
  }
  return [...unused].map(([rule, name]) => (shadowed.has(rule) ? `(an earlier rule always wins) ${name}` : name));
}
