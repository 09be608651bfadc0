// Two kinds of ticket whose summary misleads: an all-clear repeats its alert's, and a reply may have turned to a new matter.

import { wordPattern } from '../language/match.js';
import { oneLine } from '../support/text.js';
import { allClearIn } from './all-clear.js';
import { newMatterIn, prefixesOf } from './email/subject.js';
import type { TicketContent } from './ticket.js';
import { specificWordsOf } from './words.js';

const OUTAGE = wordPattern(({ tone }) => tone.outage);
/** How much of a new matter stands in for the summary. */
const SUMMARY_LENGTH = 200;
const OWN_MATTER = 5;
const GOES_ON = wordPattern(({ support }) => [...support.stillBroken, ...support.followUp]);

/** Whether a reply has a matter of its own, and takes up nothing of its subject. An outage has too many faces to tell. */
function leavesSubject({ summary, description }: TicketContent): boolean {
  const opening = description.slice(0, 2 * SUMMARY_LENGTH);
  const own = specificWordsOf(opening);
  const takesUp = [...specificWordsOf(prefixesOf(summary).rest)].some((word) => own.has(word));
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
  const allClear = allClearIn(ticket);
  return allClear ? { ...ticket, summary: allClear, description: '' } : withCurrentMatter(ticket);
}
