import { type Document, isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../support/errors.js';
import { KEYS, type Policy, policySchema } from './schema.js';
import { quoteIfPlain } from './values.js';

const SPELLINGS = new Map(Object.values(KEYS).flatMap((keys) => keys.map((key) => [key.toLowerCase(), key])));

/** Keys match in any letter case. A key with nothing after it, as when its lines are commented out, is left out. */
function normalise(document: Document): void {
  visit(document, {
    Pair(_, { key, value }, parents) {
      if (!isScalar(key)) return undefined;
      const spelling = SPELLINGS.get(String(key.value).toLowerCase());
      if (spelling) key.value = spelling;
      const isEmpty =
        value === null || (isScalar(value) && value.type === 'PLAIN' && /^(|~|null)$/.test(String(value.value)));
      // In a rule, leaving a key out would match more tickets than was meant.
      const section = parents.findLast(isPair)?.key;
      const inRule = ['match', 'ignore', 'not', 'when', 'field'].includes(String(section));
      return spelling && isEmpty && !inRule ? visit.REMOVE : undefined;
    },
  });
}

function describeProblem(issue: z.core.$ZodIssue, document: Document, lines: LineCounter): string[] {
  // The nearest node that exists: a missing key has none, and a lone value has no list around it.
  let node: unknown = document.contents;
  for (const step of issue.path) {
    const child = isNode(node) && 'get' in node ? node.get(step, true) : undefined;
    if (isNode(child)) node = child;
  }
  const at = (place: unknown): string => `line ${lines.linePos((isNode(place) && place.range?.[0]) || 0).line}`;
  // A channel's or a schedule's own name is no section.
  const isNamed = issue.path.length === 2 && ['channels', 'schedules'].includes(String(issue.path[0]));
  const section = String((isNamed ? issue.path[0] : issue.path.findLast((step) => typeof step === 'string')) ?? '');

  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
      return `${at(pair?.key ?? node)}: unknown key ${quoteIfPlain(key)}; the keys here are ${KEYS[section]?.join(', ')}`;
    });
  }
  const name = (isNamed ? quoteIfPlain(String(issue.path[1])) : section) || 'the policy';
  if (issue.code === 'invalid_type' && issue.input === undefined) return [`${at(node)}: ${name} is missing`];
  if (issue.code === 'invalid_type' && issue.expected === 'object') {
    return [`${at(node)}: ${name} must be made of the keys ${KEYS[section]?.join(', ')}`];
  }
  const hint =
    issue.code === 'invalid_type' && typeof issue.input === 'object'
      ? '; put quotes around text with a colon or a bracket'
      : '';
  return [`${at(node)}: ${name} ${issue.message}${hint}`];
}

export function parsePolicy(text: string, name: string): Policy {
  const refuse = (problems: string[]): UsageError =>
    new UsageError(`Fix the policy in ${name}:\n${problems.map((problem) => `  ${problem}`).join('\n')}`);
  const lineCounter = new LineCounter();
  // "failsafe" reads every value as the text that was typed: 007 keeps its zeros, and `no` stays a word.
  const document = parseDocument(text, { schema: 'failsafe', merge: true, prettyErrors: false, lineCounter });
  const [mistake] = document.errors;
  if (mistake) {
    const { line } = lineCounter.linePos(mistake.pos[0]);
    const hint = text.split('\n')[line - 1]?.includes('${') ? '; put quotes around text with a variable' : '';
    throw refuse([`line ${line}: ${mistake.message}${hint}`]);
  }

  normalise(document);
  let value: unknown;
  try {
    value = document.toJS() || {};
  } catch (error) {
    throw refuse([`${messageOf(error)}; put quotes around text that starts with * or &`]);
  }
  const policy = policySchema.safeParse(value, { reportInput: true });
  if (!policy.success)
    throw refuse(policy.error.issues.flatMap((issue) => describeProblem(issue, document, lineCounter)));
  return policy.data;
}
