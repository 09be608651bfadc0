// Reads a policy's YAML, and reports each mistake with its line.
import { type Document, isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../support/errors.js';
import { mergePolicy } from './merge.js';
import { checkReferences } from './references.js';
import { KEYS, type Policy, policySchema, type WrittenPolicy } from './schema.js';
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
      // Leaving out an empty `extends` would silently drop every built-in rule.
      return spelling && spelling !== 'extends' && isEmpty && !inRule ? visit.REMOVE : undefined;
    },
  });
}

function describeProblem(issue: z.core.$ZodIssue, document: Document, lines: LineCounter): string[] {
  // Find the nearest node that exists: a missing key has none, and a lone value has no list around it.
  let node: unknown = document.contents;
  for (const step of issue.path) {
    const child = isNode(node) && 'get' in node ? node.get(step, true) : undefined;
    if (isNode(child)) node = child;
  }
  const at = (place: unknown): string => `line ${lines.linePos((isNode(place) && place.range?.[0]) || 0).line}`;
  // In `channels` and `schedules`, the second step of the path is a name that the user chose, not a section.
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
    const meansOff = ['qa', 'ignore'].includes(section) && /^(off|false|no|none)$/i.test(String(issue.input));
    const hint = meansOff ? `; to switch off the built-in rules, write "disable: ${section}"` : '';
    return [`${at(node)}: ${name} must be made of the keys ${KEYS[section]?.join(', ')}${hint}`];
  }
  const hint =
    issue.code === 'invalid_type' && typeof issue.input === 'object'
      ? '; put quotes around text with a colon or a bracket'
      : '';
  return [`${at(node)}: ${name} ${issue.message}${hint}`];
}

/** `name` is the file's name, for errors. `builtIn` is called only if the text has `extends`. */
export function parsePolicy(text: string, name: string, builtIn?: () => Policy): Policy {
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
  const baseOf = (written: WrittenPolicy): Policy | undefined => {
    if (!written.extends) return undefined;
    if (!builtIn) throw new Error(`${name} extends the built-in policy, which parsePolicy was not given.`);
    return builtIn();
  };
  const { data, error } = policySchema
    .superRefine((written, context) => {
      for (const problem of checkReferences(written, baseOf(written))) context.addIssue({ code: 'custom', ...problem });
    })
    .safeParse(value, { reportInput: true });
  if (error) throw refuse(error.issues.flatMap((issue) => describeProblem(issue, document, lineCounter)));
  return mergePolicy(data, baseOf(data));
}
