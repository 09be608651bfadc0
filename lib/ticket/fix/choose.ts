// Finds the comment of a resolved ticket that holds the cause or the fix.

import { wordPattern } from '../../language/match.js';
import { cut } from '../../support/text.js';
import { isCommand } from '../command.js';
import { ANY_WORK, EXPLAINS } from '../repairs.js';
import { type Candidate, candidateAt, type TopicTest } from './candidate.js';
import type { Turn } from './outcome.js';

const MAX_QUOTE = 420;
/** `superseded`: the reporter answered without saying that it helped, and staff then had to go on. */
const POINTS = { last: 4, superseded: -6 };

const PAST_STATE = wordPattern(({ support }) => support.pastState);

/** A command must not run into the next line. */
function joined(sentences: string[]): string {
  return sentences.map((one, index) => (isCommand(one) && index < sentences.length - 1 ? `${one} ;` : one)).join(' ');
}

/** Joins the sentences. Of a text that is too long, it keeps whole sentences around the first repair. */
function excerpt(sentences: string[]): string {
  const lengthOf = (from: number, to: number): number => joined(sentences.slice(from, to)).length;
  const anchor = [ANY_WORK, EXPLAINS].map((sign) => sentences.findIndex((one) => sign.test(one))).find((at) => at >= 0);
  let [from, to] = [anchor ?? 0, (anchor ?? 0) + 1];
  // The cause mostly comes just before the repair, and its further steps after it.
  if (from > 0 && lengthOf(from - 1, to) <= MAX_QUOTE) from--;
  while (to < sentences.length && lengthOf(from, to + 1) <= MAX_QUOTE) to++;
  while (from > 0 && lengthOf(from - 1, to) <= MAX_QUOTE) from--;
  const text = cut(joined(sentences.slice(from, to)), MAX_QUOTE);
  return `${from > 0 ? '… ' : ''}${text}${to < sentences.length && !text.endsWith('…') ? ' …' : ''}`;
}

/**
 * The best quote, or undefined if staff said no more than that the ticket was handled. Without `isOnTopic`, only a
 * comment that plainly states a cause or a repair counts.
 */
export function fixIn(thread: Turn[], isOnTopic?: TopicTest): string | undefined {
  const candidates = thread.flatMap((_, index) => candidateAt(index, thread, isOnTopic) ?? []);
  const worth = (one: Candidate): number => {
    if (one === candidates.at(-1)) return one.points + POINTS.last;
    return one.points + (one.reply.text && !one.reply.isConfirming ? POINTS.superseded : 0);
  };
  const [best] = candidates.toReversed().sort((a, b) => worth(b) - worth(a));
  if (!best) return undefined;
  // Staff may give the cause in one comment, and the repair in their next.
  const before = candidates.find(
    (one) => one.index === best.index - 1 && (one.explains || PAST_STATE.test(joined(one.sentences))),
  );
  const after = candidates.find((one) => one.index === best.index + 1 && (one.statesFix || one.reply.isConfirming));
  return excerpt([before, best, after].flatMap((one) => one?.sentences ?? []));
}
