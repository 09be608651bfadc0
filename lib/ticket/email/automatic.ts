// Tells auto-replies, receipts and bounces. People write under the same subjects, so the body has to agree.
import { anyText, anyWord, wordPattern } from '../../language/match.js';
import { anyOf, pattern } from '../patterns.js';
import type { TicketContent } from '../ticket.js';
import { tellingWordsOf } from '../words.js';
import { asksOrComplains, speaksOfSelf } from './voice.js';

export const AUTOMATIC_KINDS = ['auto-reply', 'receipt', 'bounce'] as const;
export type AutomaticKind = (typeof AUTOMATIC_KINDS)[number];

const REPLY_LABEL = anyText(({ automatic }) => automatic.replyLabel);
const REPLY_PREFIX = anyText(({ mail }) => mail.replyPrefix);
const AWAY = anyWord(({ automatic }) => automatic.awayTitle);
const LABELLED_REPLY = anyOf(
  pattern`^[[【]?${REPLY_LABEL} ?[:：\]】]`,
  pattern`^(?:${REPLY_PREFIX}:|thank).*\(${REPLY_LABEL}\)$`,
  pattern`^auto: .*${AWAY}`,
);
const BARE_LABEL = pattern`^${REPLY_LABEL}$`;
const AWAY_TITLE = pattern`^${AWAY}`;
/** The subject that is answered, which says nothing of who wrote the answer. */
const ANSWERED_SUBJECT = pattern`^ ?:.*| ${REPLY_PREFIX} ?:.*`;
const ABSENCE = wordPattern(({ automatic }) => automatic.absence);
const AWAY_TALK = wordPattern(({ automatic: { absence, awayTitle = [], awayTalk = [] } }) => [
  ...absence,
  ...awayTitle,
  ...awayTalk,
]);
const DENIES = wordPattern(({ grammar }) => grammar.not);
const JOINS = anyWord(({ grammar: { and = [], but = [], so = [] } }) => [...and, ...but, ...so]);
const CLAUSE_END = pattern`[.!?](?:\s|$)|[\n,;:(]| [-–—] |${JOINS}`;

const READ_LABEL = pattern`^${anyText(({ automatic }) => automatic.readLabel)} ?[:：]`;
const DELIVERED_LABEL = pattern`^${anyText(({ automatic }) => automatic.deliveredLabel)} ?[:：]`;
const RECEIPT = pattern`^\s*${anyText(({ automatic }) => automatic.receipt)}`;
const BOUNCE_LABEL = pattern`^${anyText(({ automatic }) => automatic.bounceLabel)} ?(?:[:：(]|$)`;
const APOLOGY = pattern`${anyText(({ automatic }) => automatic.apology)}.*`;
const BOUNCE_TITLE = pattern`^\W*${anyText(({ automatic }) => automatic.bounceTitle)}`;
const NOT_DELIVERED = wordPattern(({ automatic }) => automatic.notDelivered);
const BOUNCE = wordPattern(({ automatic }) => automatic.bounce);

/** No auto-reply is longer, once its signature is gone. */
const MAX_LENGTH = 2000;
const OPENING = 200;

/** Whether a clause says anything that an auto-reply does not. Names and dates say nothing. */
function saysMore(clause: string): boolean {
  if (AWAY_TALK.test(clause)) return false;
  const smallWords = clause.match(/(?<![\p{L}\d@.])\p{Ll}{2,}/gu) ?? [];
  return tellingWordsOf(smallWords.join(' ')).size > 1 || DENIES.test(clause) || asksOrComplains(clause);
}

/** The less a subject proves, the more is asked of the body. */
function isAutoReply(summary: string, body: string): boolean {
  if (LABELLED_REPLY.test(summary)) return AWAY_TALK.test(body) || !asksOrComplains(body);
  if (BARE_LABEL.test(summary)) return !body || ABSENCE.test(body);
  if (!AWAY_TITLE.test(summary) || body.length > MAX_LENGTH) return false;
  const rest = summary.replace(AWAY_TITLE, '');
  const said = body ? `${rest.replace(ANSWERED_SUBJECT, '')}\n${body}` : rest;
  return (!body || ABSENCE.test(body)) && !said.split(CLAUSE_END).some(saysMore);
}

function isReceipt(summary: string, body: string): boolean {
  if (!body) return READ_LABEL.test(summary);
  return (READ_LABEL.test(summary) || DELIVERED_LABEL.test(summary)) && RECEIPT.test(body);
}

/** A person who passes a bounce on writes something of their own first. */
function isBounce(summary: string, body: string): boolean {
  const isLabelled = BOUNCE_LABEL.test(summary);
  if (!isLabelled && !BOUNCE_TITLE.test(summary)) return false;
  const opening = body.slice(0, OPENING);
  const found = BOUNCE.exec(opening);
  const before = opening.slice(0, found?.index).replace(APOLOGY, '');
  if (asksOrComplains(before) || speaksOfSelf(before)) return false;
  return isLabelled || (found !== null && NOT_DELIVERED.test(body.slice(0, 2 * OPENING)));
}

export function automaticKindOf({ summary, description }: TicketContent): AutomaticKind | undefined {
  const body = description.trim();
  if (isAutoReply(summary, body)) return 'auto-reply';
  if (isReceipt(summary, body)) return 'receipt';
  return isBounce(summary, body) ? 'bounce' : undefined;
}
