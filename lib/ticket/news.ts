// Two kinds of ticket whose summary misleads: an all-clear repeats its alert's, and a reply may have turned to a new matter.

import { anyText, wordPattern } from '../language/match.js';
import { oneLine } from '../support/text.js';
import { newMatterIn, prefixesOf } from './email/subject.js';
import { pattern } from './patterns.js';
import type { TicketContent } from './ticket.js';
import { tellingWordsOf } from './words.js';

const OVER = anyText(({ tone }) => tone.allClear);
/** How monitors label an all-clear, beside its alert's title. An everyday word counts only in capitals. */
const LABELS = [
  pattern`[[【](?:${OVER}|ok|up)(?:[: ] ?\d{1,4})?[\]】]`,
  pattern`^[\W_]{0,6}${OVER}(?: in [\dhmsd ]{2,15})? ?[:：|]| \(${OVER}\)[\s*.!]*$`,
  /\[(?:RECOVERY|CLOSED)\]|^[\W_]{0,6}(?:OK|UP|CLEAR|CLOSED|RECOVERY|RECOVERED|RESOLVED)(?:\]| ?:| - )|^\*\* ?RECOVERY |^Monitor is UP:/,
];
/** How a title says so itself. People write so too, so it counts only in a title that tells of nothing else. */
const ENDINGS = [/ is (?:UP|OK)[\s*.!]*$/, pattern` ${anyText(({ tone }) => tone.isBack)}[\s*.!]*$`];
const OUTAGE = wordPattern(({ tone }) => tone.outage);
const TROUBLE = wordPattern(({ tone, failure, grammar }) => [
  ...tone.outage,
  ...failure.complaint,
  ...(grammar.not ?? []),
]);
const BY_PERSON = wordPattern(({ tone, grammar }) => [
  ...tone.request,
  ...grammar.firstPerson,
  ...(tone.awaiting ?? []),
]);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
const MAX_WORDS_BEFORE_ENDING = 4;
/** How much of a new matter stands in for the summary. */
const SUMMARY_LENGTH = 200;
const OWN_MATTER = 5;
const GOES_ON = wordPattern(({ support }) => [...support.stillBroken, ...support.followUp]);

/** What makes a summary an all-clear, if it is one. A person's reply to one is none. */
export function allClearIn(summary: string): string | undefined {
  const { isReply, forwards } = prefixesOf(summary);
  if (isReply || forwards > 0 || summary.includes('?') || STILL_BROKEN.test(summary)) return undefined;
  const isPlain = ({ index }: RegExpExecArray): boolean =>
    !TROUBLE.test(summary) &&
    !BY_PERSON.test(summary) &&
    summary.slice(0, index).split(' ').length <= MAX_WORDS_BEFORE_ENDING;
  const endings = ENDINGS.map((ending) => ending.exec(summary)).filter((found) => found && isPlain(found));
  return [...LABELS.map((label) => label.exec(summary)), ...endings].find(Boolean)?.[0];
}

/** Whether a reply has a matter of its own, and takes up nothing of its subject. An outage has too many faces to tell. */
function leavesSubject({ summary, description }: TicketContent): boolean {
  const opening = description.slice(0, 2 * SUMMARY_LENGTH);
  const own = tellingWordsOf(opening);
  const takesUp = [...tellingWordsOf(prefixesOf(summary).rest)].some((word) => own.has(word));
  return own.size >= OWN_MATTER && !takesUp && !GOES_ON.test(opening) && !OUTAGE.test(summary);
}

/**
 * People reply to an old mail to report something new. If they say so, the old subject is dropped. If it only seems so,
 * the subject counts as much as the description's words.
 */
export function withCurrentMatter<T extends TicketContent>(ticket: T): T {
  if (!prefixesOf(ticket.summary).isReply) return ticket;
  const stated = newMatterIn(ticket.description);
  if (!stated && !leavesSubject(ticket)) return ticket;
  const description = stated ?? `${ticket.description}\n${ticket.summary}`;
  return { ...ticket, summary: oneLine((stated ?? ticket.description).slice(0, SUMMARY_LENGTH)), description };
}

/** The ticket as scenarios read it. An all-clear says no more than that it is one. */
export function newsOf<T extends TicketContent>(ticket: T): T {
  const allClear = allClearIn(ticket.summary);
  return allClear ? { ...ticket, summary: allClear, description: '' } : withCurrentMatter(ticket);
}
