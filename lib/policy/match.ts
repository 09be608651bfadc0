import { fold } from '../support/text.js';
import type { MaskedTicket } from '../ticket/read.js';
import { isStatusNumber, statusCodesIn } from '../ticket/status-codes.js';
import { labelledText, type TicketContent, ticketText } from '../ticket/ticket.js';
import type { Condition, Need, Phrase, Rule } from './schema.js';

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
  statusCodes: string[];
}

export interface Subject {
  ticket: MaskedTicket;
  summary: Wording;
  /** What `text` and `pattern` look at. */
  all: Wording;
}

function wordingOf(text: string, labelled = text): Wording {
  return { text, folded: fold(text), statusCodes: statusCodesIn(labelled).map(({ code }) => code) };
}

export function subjectOf(ticket: MaskedTicket): Subject {
  const content = ticket.unmasked();
  return { ticket, summary: wordingOf(content.summary), all: wordingOf(ticketText(content), labelledText(content)) };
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

/** A bare number that could be an HTTP status counts only where it reads as one. */
function says({ folded, statusCodes }: Wording, phrase: Phrase): boolean {
  return isStatusNumber(phrase.folded) ? statusCodes.includes(phrase.folded) : hasPhrase(folded, phrase.folded);
}

/** The values under one key of a rule that the ticket meets. */
function hitsOf(rule: Condition, key: keyof Condition, { ticket, summary, all }: Subject): RuleHit[] {
  if (key === 'pattern') {
    return (rule.pattern ?? [])
      .filter((pattern) => pattern.test(all.text))
      .map((pattern) => ({ key, value: pattern.pattern(), found: pattern.exec(ticketText(ticket))?.[0] }));
  }
  const meets = (phrase: Phrase): boolean => {
    if (key === 'text' || key === 'summary') return says(key === 'text' ? all : summary, phrase);
    return namesOf(ticket.unmasked(), key).map(fold).includes(phrase.folded);
  };
  return (rule[key] ?? []).filter(meets).map((phrase) => ({ key, value: phrase.text }));
}

/** Nothing unless the ticket meets every key. */
function hitsOfAll(condition: Condition, subject: Subject): RuleHit[] | undefined {
  const byKey = (Object.keys(condition) as (keyof Condition)[]).map((key) => hitsOf(condition, key, subject));
  return byKey.every((hits) => hits.length > 0) ? byKey.flat() : undefined;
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

/** Those that the ticket does not meet. A portal's question, or an attached file, may meet one too. */
export function unmetNeeds(needs: Need[], ticket: MaskedTicket): Need[] {
  if (needs.length === 0) return [];
  const content = ticket.unmasked();
  const all = wordingOf([labelledText(content), ...content.files.map(({ text }) => text ?? '')].join('\n'));
  const isMet = ({ text = [], pattern = [] }: Need): boolean =>
    text.some((phrase) => says(all, phrase)) || pattern.some((regex) => regex.test(all.text));
  return needs.filter((need) => !isMet(need));
}

/** Names the rule and its values. It quotes only the policy, so it can be stored and logged. */
export function describeMatch({ entry, hits }: Match): string {
  return `rule ${entry}: ${hits.map(({ key, value }) => `${key} "${value}"`).join(', ') || 'not'}`;
}
