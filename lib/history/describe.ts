// What a note says of the similar tickets.

import { JiraRefused, JiraUnavailable } from '../jira/errors.js';
import type { SimilarTicket } from '../note/findings.js';
import { mayQuote } from '../policy/gates.js';
import { nextTurn } from '../support/event-loop.js';
import { cut, oneLine } from '../support/text.js';
import { fixIn } from '../ticket/fix/choose.js';
import type { Turn } from '../ticket/fix/outcome.js';
import { quotable } from '../ticket/quote.js';
import { type MaskedTicket, type Reading, readTicket } from '../ticket/read.js';
import { richText } from '../ticket/rich-text.js';
import type { Ticket } from '../ticket/ticket.js';
import type { SearchDeps } from './deps.js';
import { MAX_COMMENT, topicTest } from './digest.js';
import type { Confirmed } from './recheck.js';
import type { Hit } from './search/shortlist.js';
import type { Staff } from './staff.js';
import { hash } from './terms.js';

/** Only this many of a ticket's newest comments are read. */
const MAX_COMMENTS_READ = 20;
const MAX_TITLE = 120;

type Mask = (text: string) => string;

/** Returns a mask for the secrets of a past ticket and its comments: an agent may repeat a secret without its label. */
export function maskOf({ ticket: past, masked }: Reading): Mask {
  const comments = [
    ...(past.comments?.comments.slice(-MAX_COMMENTS_READ) ?? []),
    ...past.remarks.slice(-MAX_COMMENTS_READ),
  ];
  const replies = [...new Set(comments.map(({ body }) => body))].map((body) => richText(body, MAX_COMMENT));
  return (replies.length > 0 ? readTicket({ ...past, replies }) : masked).mask;
}

function threadOf(past: Ticket, staff: Staff, mask: Mask): Turn[] {
  return past.remarks.slice(-MAX_COMMENTS_READ).map((remark) => {
    const text = richText(remark.body, MAX_COMMENT);
    const isByStaff = staff.wrote(remark);
    return { isByStaff, sentences: isByStaff ? quotable(text, { ...past, mask }) : [text] };
  });
}

const staffSentences = (thread: Turn[]): string[] => [
  ...new Set(thread.flatMap(({ isByStaff, sentences }) => (isByStaff ? sentences : []))),
];

/**
 * Picks the staff's words on how a ticket was fixed. A sentence that other tickets have too is quoted only as a
 * fallback, and only if it plainly states a cause or a fix.
 */
function fixOf(past: Ticket, thread: Turn[], staff: Staff): string | undefined {
  const keeping = (...kinds: string[]): Turn[] =>
    thread.map(({ isByStaff, sentences }) => ({
      isByStaff,
      sentences: sentences.filter((sentence) => !isByStaff || kinds.includes(staff.kindOf(sentence))),
    }));
  return fixIn(keeping('own'), topicTest(past)) ?? fixIn(keeping('own', 'repeated'));
}

/** The staff's sentences, in their order and without macros. Those of the likely fix are the first to fit in `length`. */
export function repliesOf(past: Ticket, staff: Staff, mask: Mask, length: number): string[] {
  const thread = threadOf(past, staff, mask);
  const fix = fixOf(past, thread, staff) ?? '';
  const all = staffSentences(thread).filter((sentence) => staff.kindOf(sentence) !== 'macro');
  const kept = new Set<string>();
  let left = length;
  for (const sentence of all.toSorted((a, b) => Number(fix.includes(b)) - Number(fix.includes(a)))) {
    if (sentence.length > left) continue;
    kept.add(sentence);
    left -= sentence.length;
  }
  return all.filter((sentence) => kept.has(sentence));
}

/** Loads the ticket's remaining comments. If that fails, drops them all: a partial thread does not show the outcome. */
async function withAllComments({ jira, log }: SearchDeps, past: Ticket, staff: Staff): Promise<Ticket> {
  const hasUnknownAuthor = past.remarks.some((remark) => remark.by === 'unknown' && !staff.wrote(remark));
  return jira.withAllComments(past, hasUnknownAuthor).catch((error: unknown) => {
    if (!(error instanceof JiraRefused || error instanceof JiraUnavailable)) throw error;
    log.warn(`The note quotes no comment of ${past.key}. ${error.message}`);
    return { ...past, remarks: [] };
  });
}

/** Masks a past ticket's texts for another ticket's note, knowing the secrets of both. */
export function maskForNote(note: MaskedTicket, past: Reading): Mask {
  const maskTheirs = maskOf(past);
  return (text) => note.mask(maskTheirs(text));
}

export function titleOf({ summary }: Ticket, mask: Mask): string {
  return cut(oneLine(mask(summary)), MAX_TITLE);
}

/**
 * Only a sure, resolved ticket of the note's own project is quoted. The others get a title. With `sentences`, the
 * quote is those of its staff's sentences that have these hashes.
 */
export async function describe(
  deps: SearchDeps,
  { ticket, masked }: Reading,
  hit: Confirmed<Pick<Hit, 'score' | 'isSure'> & { sentences?: number[] }>,
): Promise<SimilarTicket> {
  const { key, projectKey, status, done, resolution, resolvedAt } = hit.ticket;
  const isOwn = projectKey === ticket.projectKey;
  const linked = {
    key,
    url: deps.jira.link(key),
    project: isOwn ? undefined : projectKey,
    summary: '',
    score: Number(hit.score.toFixed(2)),
    status,
    resolved: done,
    resolution,
    resolvedAt: resolvedAt === undefined ? undefined : new Date(resolvedAt).toISOString(),
  };
  await nextTurn();
  const theirs = deps.maskedOf?.(hit.ticket.id) ?? readTicket(hit.ticket);
  if (!mayQuote(deps.policy, masked) || !mayQuote(deps.policy, theirs)) return linked;

  if (!(done && isOwn && hit.isSure))
    return { ...linked, summary: titleOf(hit.ticket, maskForNote(masked, { ticket: hit.ticket, masked: theirs })) };

  const { staff } = await deps.past.stats(ticket.projectKey);
  const past = await withAllComments(deps, hit.ticket, staff);
  await nextTurn();
  const mask = maskForNote(masked, { ticket: past, masked: theirs });
  const thread = threadOf(past, staff, mask);
  const picked = hit.sentences && staffSentences(thread).filter((sentence) => hit.sentences?.includes(hash(sentence)));
  const lastAgentComment = picked ? picked.join(' ') || undefined : fixOf(past, thread, staff);
  return { ...linked, summary: titleOf(past, mask), lastAgentComment };
}
