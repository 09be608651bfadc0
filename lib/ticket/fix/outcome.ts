// What the rest of a thread says of a comment by staff: whether its repair held, failed or was never made.

import { anyWord, wordPattern } from '../../language/match.js';
import { asks, saysI, wishes } from '../email/voice.js';
import { ANY_WORK, EXPLAINS, MENU_PATH } from '../repairs.js';
import { SMALL_TALK } from './sentences.js';

const COURTESY = new RegExp(
  anyWord(({ support }) => support.courtesy),
  'gi',
);
const CLOSES = wordPattern(({ support }) => [...support.courtesy, ...support.closing]);
const PENDING = wordPattern(({ support }) => support.pending);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
const DID_NOT_HELP = wordPattern(({ support }) => support.didNotHelp);
const WORKS_NOW = wordPattern(({ support }) => support.worksNow);
export const GIVEN_UP = wordPattern(({ support }) => support.givenUp);
const WAITING = new RegExp(
  anyWord(({ support }) => support.waiting),
  'gi',
);
const NOTHING = wordPattern(({ support }) => support.nothing);

const BUT = wordPattern(({ grammar }) => grammar.but);

const OPENING = 30;
/** A clause no longer than "Thanks a lot, Tom,". */
const SHORT_CLAUSE = /^(?:\p{L}+ ){0,2}\p{L}+(?:, \p{Lu}\p{L}+,| ?[,.!])?$/u;

/** One comment of a thread. */
export interface Turn {
  isByStaff: boolean;
  /** In a comment by staff, only the sentences that are fit to be copied and are no macro. */
  sentences: string[];
}

export interface Reply {
  /** What the others said before staff next had more than small talk to add. */
  text: string;
  isRefuting: boolean;
  isConfirming: boolean;
}

const hasWorked = (reply: string): boolean => WORKS_NOW.test(reply.replace(COURTESY, ''));

/** "Thanks, but…" objects in any words, unless it goes on to ask for something else. */
function objects(reply: string): boolean {
  const [opening = '', objection = ''] = reply.split(BUT, 2).map((part) => part.trim());
  const isThanks = SHORT_CLAUSE.test(opening) && opening.search(COURTESY) >= 0;
  return isThanks && objection.includes(' ') && ![hasWorked, asks, wishes, saysI].some((sign) => sign(reply));
}

/** After "it works", only a reply that begins with the bad news undoes that. */
const takesBack = (reply: string): boolean => !asks(reply) && STILL_BROKEN.test(reply.slice(0, OPENING));

export function replyTo(index: number, thread: Turn[]): Reply {
  const isFiller = ({ isByStaff, sentences }: Turn): boolean =>
    isByStaff && sentences.every((sentence) => SMALL_TALK.test(sentence));
  const later = thread.slice(index + 1).filter((turn) => !isFiller(turn));
  const end = later.findIndex(({ isByStaff }) => isByStaff);
  const replies = later.slice(0, end < 0 ? undefined : end).map(({ sentences }) => sentences.join(' '));
  const isRefuting = replies.some((reply, at) =>
    replies.slice(0, at).some(hasWorked) ? takesBack(reply) : STILL_BROKEN.test(reply) || objects(reply),
  );
  const text = replies.join(' ');
  return { text, isRefuting, isConfirming: !isRefuting && WORKS_NOW.test(text) };
}

/** The sentences from the last cause or repair on. What comes before it is no outcome: "It won't restart by itself". */
export function fromLastRepair(sentences: string[]): string[] {
  const last = sentences.findLastIndex((one) => ANY_WORK.test(one) || EXPLAINS.test(one));
  return sentences.slice(Math.max(0, last));
}

/** Whether staff say that it did not help: in the `ending` of their comment, or at the start of their next. */
export function hasFailed(ending: string[], next?: Turn): boolean {
  return [...ending, ...(next?.isByStaff ? next.sentences.slice(0, 1) : [])].some((one) => DID_NOT_HELP.test(one));
}

/** Whether a comment's `ending`, or a later comment, closes the ticket unsolved: no reply, a duplicate, gone by itself. */
export function isGivenUp(ending: string[], later: Turn[]): boolean {
  return [ending, ...later.map(({ sentences }) => sentences)].some((some) => GIVEN_UP.test(some.join(' ')));
}

/** Whether staff's last words promise more work. */
export function endsPending(thread: Turn[]): boolean {
  const last = thread.findLast(({ isByStaff, sentences }) => isByStaff && sentences.length > 0)?.sentences.at(-1) ?? '';
  return PENDING.test(last) && !CLOSES.test(last);
}

/** Whether staff promise more work, or wait for somebody, in any of these comments. */
export function hasPending(turns: Turn[]): boolean {
  const sentences = turns.flatMap(({ isByStaff, sentences }) => (isByStaff ? sentences : []));
  return sentences.some((one) => (PENDING.test(one) && !CLOSES.test(one)) || one.search(WAITING) >= 0);
}

/** Whether a comment only says that staff wait for somebody, or that they found nothing and got no reply. */
export function isStatusUpdate(sentences: string[], reply: string): boolean {
  const text = sentences.join(' ');
  // "I have asked the vendor" has the grammar of work.
  const tellsOfWork = sentences.some((one) => ANY_WORK.test(one.replace(WAITING, '…')));
  if (tellsOfWork || hasWorked(reply) || MENU_PATH.test(text)) return false;
  return text.search(WAITING) >= 0 || (!reply && NOTHING.test(text));
}
