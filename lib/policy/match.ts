import { fold } from '../support/text.js';
import type { MaskedTicket } from '../ticket/read.js';
import { type TicketContent, ticketText } from '../ticket/ticket.js';
import type { Phrase, Rule } from './schema.js';

/** One value of the policy that a ticket met. */
export interface RuleHit {
  key: keyof Rule;
  /** As the policy has it. */
  value: string;
  /** The ticket's own words, where a pattern matched. Absent if those were a secret. */
  found?: string;
}

/** A ticket, prepared once for the many rules that will look at it. */
export interface Subject {
  ticket: MaskedTicket;
  text: string;
  folded: string;
}

export function subjectOf(ticket: MaskedTicket): Subject {
  const text = ticketText(ticket);
  return { ticket, text, folded: fold(text) };
}

/** A letter or digit of a script that puts spaces between its words. */
const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** "401" is in "返回401错误", but not in "14012". */
function hasPhrase(text: string, phrase: string): boolean {
  const joins = (a = '', b = ''): boolean => SPACED.test(a) && SPACED.test(b);
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!joins(text[at - 1], phrase[0]) && !joins(phrase.at(-1), text[at + phrase.length])) return true;
  }
  return false;
}

export const NAME_KEYS = ['issueType', 'requestType', 'label', 'component', 'priority'] as const;

/** The names that a ticket has under one of the policy's keys. */
export function namesOf(ticket: TicketContent, key: (typeof NAME_KEYS)[number]): string[] {
  if (key === 'label') return ticket.labels;
  if (key === 'component') return ticket.components;
  return ticket[key] ? [ticket[key]] : [];
}

/** The values under one key of a rule that the ticket meets. */
export function hitsOf(rule: Rule, key: keyof Rule, { ticket, text, folded }: Subject): RuleHit[] {
  if (key === 'pattern') {
    return (rule.pattern ?? []).flatMap((pattern) => {
      if (pattern.test(text)) return { key, value: pattern.pattern(), found: pattern.exec(text)?.[0] };
      return ticket.matchesUnmasked(pattern) ? { key, value: pattern.pattern() } : [];
    });
  }
  const meets = (phrase: Phrase): boolean =>
    key === 'text' ? hasPhrase(folded, phrase.folded) : namesOf(ticket, key).map(fold).includes(phrase.folded);
  return (rule[key] ?? []).filter(meets).map((phrase) => ({ key, value: phrase.text }));
}

export interface Match {
  rule: Rule;
  /** Which entry of the list it is, from 1. */
  entry: number;
  hits: RuleHit[];
}

/** The first entry whose every key the ticket meets. */
export function firstMatch(rules: Rule[], subject: Subject): Match | undefined {
  for (const [index, rule] of rules.entries()) {
    const byKey = (Object.keys(rule) as (keyof Rule)[]).map((key) => hitsOf(rule, key, subject));
    if (byKey.every((hits) => hits.length > 0)) return { rule, entry: index + 1, hits: byKey.flat() };
  }
  return undefined;
}

/** Names the rule and its values. It quotes only the policy, so it can be stored and logged. */
export function describeMatch({ entry, hits }: Match): string {
  return `rule ${entry}: ${hits.map(({ key, value }) => `${key} "${value}"`).join(', ')}`;
}
