import type { RE2JS } from 're2js';
import { fold, withoutAccents } from '../support/text.js';
import { automaticKindOf } from '../ticket/email/automatic.js';
import { newsOf } from '../ticket/news.js';
import type { MaskedTicket } from '../ticket/read.js';
import { isStatusNumber, statusCodesIn } from '../ticket/status-codes.js';
import { type FiledContent, labelledText, ORGANIZATIONS, ticketText, valuesOf } from '../ticket/ticket.js';
import { type Condition, keyWordsOf, type Phrase, type Rule, type Wildcard, type Words } from './rules.js';
import type { Need } from './schema.js';

/** One value of the policy that a ticket met. */
export interface RuleHit {
  key: keyof Condition;
  /** As the policy has it. */
  value: string;
  /** The ticket's own words, where a pattern matched. Absent if those may not be copied. */
  found?: string;
}

/** A text, prepared once for the many rules that will look at it. It is unmasked, and never to be copied. */
interface Wording {
  text: string;
  folded: string;
  /** A phrase whose `keyWord` is not among these need not be looked for. */
  words: Set<string>;
  statusCodes: string[];
}

export interface Subject {
  ticket: MaskedTicket;
  summary: Wording;
  /** What `text` and `pattern` look at. */
  all: Wording;
  /** What scenarios look at instead, if the ticket's summary misleads. */
  news?: Subject;
}

function wordingOf(text: string, labelled = text): Wording {
  const folded = withoutAccents(fold(text));
  return {
    text,
    folded,
    words: new Set(keyWordsOf(folded)),
    statusCodes: statusCodesIn(labelled).map(({ code }) => code),
  };
}

export function subjectOf(ticket: MaskedTicket): Subject {
  const subjectFor = (content: FiledContent): Subject => ({
    ticket,
    summary: wordingOf(content.summary),
    all: wordingOf(ticketText(content), labelledText(content)),
  });
  const content = ticket.unmasked();
  const news = newsOf(content);
  return { ...subjectFor(content), news: news === content ? undefined : subjectFor(news) };
}

/** A letter or digit of a script that puts spaces between its words. */
const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

const joins = (a = '', b = ''): boolean => SPACED.test(a) && SPACED.test(b);

/** "401" is in "返回401错误", but not in "14012". */
function hasWords(text: string, { folded, isOpenBefore, isOpenAfter }: Words): boolean {
  for (let at = text.indexOf(folded); at >= 0; at = text.indexOf(folded, at + 1)) {
    const beginsWord = isOpenBefore || !joins(text[at - 1], folded[0]);
    if (beginsWord && (isOpenAfter || !joins(folded.at(-1), text[at + folded.length]))) return true;
  }
  return false;
}

export const NAME_KEYS = ['issueType', 'requestType', 'label', 'component', 'priority', 'project'] as const;

/** The names that a ticket has under one of the policy's keys. */
export function namesOf(ticket: FiledContent, key: (typeof NAME_KEYS)[number] | 'reporter' | 'organization'): string[] {
  if (key === 'label' || key === 'component') return valuesOf(ticket, key);
  if (key === 'organization') return valuesOf(ticket, ORGANIZATIONS);
  if (key !== 'reporter') return [ticket[key === 'project' ? 'projectKey' : key] ?? []].flat();
  // Where Cloud hides a customer's email, it is often their display name.
  const { accountId, key: userKey, name, emailAddress, displayName } = ticket.people?.reporter?.[0] ?? {};
  return [accountId, userKey, name, emailAddress, displayName].flatMap((text) => text ?? []);
}

function fitting(wildcards: Wildcard[], names: string[]): Wildcard[] {
  return wildcards.filter(({ regex }) => names.some((name) => regex.matches(fold(name))));
}

/** Returns undefined unless every field has one of its values. */
function fieldHits(wanted: Condition['field'] = {}, ticket: FiledContent): RuleHit[] {
  const byField = Object.entries(wanted).map(([name, values]) =>
    fitting(values, valuesOf(ticket, fold(name))).map(
      ({ text }): RuleHit => ({ key: 'field', value: `${name}: ${text}` }),
    ),
  );
  return byField.every((hits) => hits.length > 0) ? byField.flat() : [];
}

/** A bare number that could be an HTTP status counts only where it reads as one. */
function says({ folded, words: present, statusCodes }: Wording, words: Words): boolean {
  if (words.keyWord && !present.has(words.keyWord)) return false;
  return (hasWords(folded, words) && !isStatusNumber(words.folded)) || statusCodes.includes(words.folded);
}

/** The values under one key of a rule that the ticket meets. */
function hitsOf(rule: Condition, key: keyof Condition, { ticket, summary, all }: Subject): RuleHit[] {
  if (key === 'pattern') {
    return (rule.pattern ?? [])
      .filter((pattern) => pattern.test(all.text))
      .map((pattern) => ({ key, value: pattern.pattern(), found: pattern.exec(ticketText(ticket))?.[0] }));
  }
  if (key === 'automatic') {
    const kind = automaticKindOf(ticket.unmasked());
    return kind && rule.automatic?.includes(kind) ? [{ key, value: kind }] : [];
  }
  if (key === 'field') return fieldHits(rule.field, ticket.unmasked());
  if (key === 'reporter' || key === 'organization') {
    return fitting(rule[key] ?? [], namesOf(ticket.unmasked(), key)).map(({ text }) => ({ key, value: text }));
  }
  if (key === 'text' || key === 'summary') {
    const said = (rule[key] ?? []).filter((words) => says(key === 'text' ? all : summary, words));
    return said.map(({ text }) => ({ key, value: text }));
  }
  const names = namesOf(ticket.unmasked(), key).map(fold);
  return (rule[key] ?? []).filter(({ folded }) => names.includes(folded)).map(({ text }) => ({ key, value: text }));
}

/** Returns undefined unless the ticket meets every key. */
function hitsOfAll(condition: Condition, subject: Subject): RuleHit[] | undefined {
  const all: RuleHit[] = [];
  // Patterns are the slowest, and so come last.
  const keys = (Object.keys(condition) as (keyof Condition)[]).sort(
    (a, b) => Number(a === 'pattern') - Number(b === 'pattern'),
  );
  for (const key of keys) {
    const hits = hitsOf(condition, key, subject);
    if (hits.length === 0) return undefined;
    all.push(...hits);
  }
  return all;
}

export interface Match {
  rule: Rule;
  /** Which entry of the list it is, from 1. */
  entry: number;
  hits: RuleHit[];
}

/** The first entry that the ticket meets. With `inSummary`, only one whose words are in the summary. */
export function firstMatch(rules: Rule[], subject: Subject, { inSummary = false } = {}): Match | undefined {
  for (const [index, rule] of rules.entries()) {
    const { not = [], ...condition } = rule;
    if (inSummary && !(condition.text || condition.pattern || condition.summary)) continue;
    const hits = hitsOfAll(condition, inSummary ? { ...subject, all: subject.summary } : subject);
    if (hits && !not.some((exception) => hitsOfAll(exception, subject))) return { rule, entry: index + 1, hits };
  }
  return undefined;
}

/** The needs that the ticket does not meet. A portal's question, or an attached file, may meet one too. */
export function unmetNeeds(ofScenario: Need[], subject: Subject): Need[] {
  const needs = ofScenario.filter(({ when }) => !when || firstMatch(when, subject));
  if (needs.length === 0) return [];
  const content = subject.ticket.unmasked();
  const all = wordingOf(
    [labelledText(content), content.earlierMail, ...content.files.map(({ text }) => text ?? '')].join('\n'),
  );
  const isMet = ({ text = [], pattern = [] }: Need): boolean =>
    text.some((words) => says(all, words)) || pattern.some((regex) => regex.test(all.text));
  return needs.filter((need) => !isMet(need));
}

/** A rule's keys and values in one line, less its exceptions. */
export function describeRule({ not: _not, field = {}, ...condition }: Rule): string {
  const spell = (value: Phrase | RE2JS | string): string => {
    if (typeof value === 'string') return value;
    return 'text' in value ? value.text : value.pattern();
  };
  return [...Object.entries(condition), ...Object.entries(field)]
    .map(([key, values]) => `${key} ${values.map(spell).join(', ')}`)
    .join('; ');
}

/** A rule's key as a desk says it: "request type" for `requestType`. */
export function keyInWords(key: string): string {
  return key.replace('Type', ' type');
}

/** Names the rule and its values. It quotes only the policy, so it can be stored and logged. */
export function describeMatch({ entry, hits }: Match, nameOf = (key: string): string => key): string {
  return `rule ${entry}: ${hits.map(({ key, value }) => `${nameOf(key)} "${value}"`).join(', ') || 'not'}`;
}
