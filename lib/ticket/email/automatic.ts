// Tells auto-replies, receipts and bounces. People write under the same subjects, so the less a subject proves, the more
// is asked of the body.
import { anyText, anyWord, spaced, wordPattern } from '../../language/match.js';
import { anyOf, pattern } from '../patterns.js';
import type { TicketContent } from '../ticket.js';
import { specificWordsOf } from '../words.js';
import { asks, complains, denies, firstSentenceOf, saysI, saysWe, wishes } from './voice.js';

export const AUTOMATIC_KINDS = ['auto-reply', 'receipt', 'bounce'] as const;
export type AutomaticKind = (typeof AUTOMATIC_KINDS)[number];

const REPLY_LABEL = anyText(({ automatic }) => automatic.replyLabel);
const REPLY_PREFIX = anyText(({ mail }) => mail.replyPrefix);
const AWAY = anyWord(spaced(({ automatic }) => [...automatic.replyLabel, ...(automatic.awayTitle ?? [])]));
const LABELLED_REPLY = anyOf(
  pattern`^[[【]?${REPLY_LABEL} ?[:：\]】]`,
  pattern`^(?:${REPLY_PREFIX}:|thank).*\(${REPLY_LABEL}\)$`,
  pattern`^auto: .*${AWAY}`,
);
const AWAY_TITLE = pattern`^${AWAY}`;
/** The subject that is answered, which says nothing of who wrote the answer. */
const ANSWERED_SUBJECT = pattern`^ ?:.*| ${REPLY_PREFIX} ?:.*`;
const ABSENCE = wordPattern(({ automatic }) => automatic.absence);
const AWAY_TALK = new RegExp(
  anyWord(({ automatic: { absence = [], awayTalk = [] } }) => [...absence, ...awayTalk]),
  'gi',
);
const JOINS = anyWord(({ grammar: { and = [], but = [], so = [] } }) => [...and, ...but, ...so]);
const MONTH = anyText(({ personal }) => personal.months);
/** The stops in "9. März" and "12.05." end nothing. */
const CLAUSE_END = pattern`(?!(?<=\d)\. ${MONTH}|(?<=\d\.\d\d?)\. [a-z])[.!?](?:\s|$)|[\n,;:(]| [-–—] |${JOINS}`;
/** How many specific words a clause may have beside an auto-reply's phrase, and with no such phrase. */
const SPARE_WORDS = { beside: 4, alone: 1 };
const SHORT_PHRASE = 25;
/** No auto-reply is longer, once its signature is gone. */
const MAX_LENGTH = 2000;

const READ_LABEL = pattern`^${anyText(({ automatic }) => automatic.readLabel)} ?[:：]`;
const DELIVERED_LABEL = pattern`^${anyText(({ automatic }) => automatic.deliveredLabel)} ?[:：]`;
const RECEIPT = pattern`^\s*${anyText(({ automatic }) => automatic.receipt)}`;

const BOUNCE_NAME = anyText(({ automatic }) => automatic.bounceLabel);
/** From the surest subject to the least sure: "Undeliverable: offer", "Undeliverable", "Email delivery problem". */
const LABELLED_BOUNCE = pattern`^${BOUNCE_NAME} ?[:：(]|^${anyText(({ automatic }) => automatic.bounceSubject)}$`;
const NAMED_BOUNCE = pattern`^${BOUNCE_NAME}$`;
const BOUNCE_TITLE = pattern`^\W*${anyText(({ automatic }) => automatic.bounceTitle)}`;
const BOUNCE = wordPattern(({ automatic }) => automatic.bounce);
const NOT_DELIVERED = wordPattern(({ automatic }) => automatic.notDelivered);
const APOLOGY = pattern`${anyText(({ automatic }) => automatic.apology)}.*`;
/** A mail server may say "we" in this many characters before it comes to the point. */
const PREAMBLE = 40;
const OPENING = 200;

/** Whether a clause says anything that an auto-reply does not. Names and dates say nothing. */
function saysMore(clause: string): boolean {
  const rest = clause.replace(AWAY_TALK, ' ');
  const smallWords = rest.match(/(?<![\p{L}\d@.])\p{Ll}{2,}/gu) ?? [];
  const spare = rest === clause ? SPARE_WORDS.alone : SPARE_WORDS.beside;
  return specificWordsOf(smallWords.join(' ')).size > spare || denies(rest) || complains(rest) || wishes(rest);
}

/** A short phrase of an auto-reply stays whole: the French "je suis en congés" has the Dutch for "and" in it. */
function clausesOf(text: string): string[] {
  const joined = text.replace(AWAY_TALK, (phrase) =>
    phrase.length < SHORT_PHRASE ? phrase.replaceAll(' ', '_') : phrase,
  );
  return joined.split(CLAUSE_END).map((clause) => clause.replaceAll('_', ' '));
}

function isAutoReply(summary: string, body: string): boolean {
  if (LABELLED_REPLY.test(summary)) return true;
  if (!AWAY_TITLE.test(summary) || body.length > MAX_LENGTH || asks(body)) return false;
  const rest = summary.replace(AWAY_TITLE, '');
  if (!body) return /^$|^ ?:|\d/.test(rest) && !saysMore(rest);
  return ABSENCE.test(body) && !clausesOf(`${rest.replace(ANSWERED_SUBJECT, '')}\n${body}`).some(saysMore);
}

function isReceipt(summary: string, body: string): boolean {
  if (!body) return READ_LABEL.test(summary);
  return (READ_LABEL.test(summary) || DELIVERED_LABEL.test(summary)) && RECEIPT.test(body);
}

function isBounce(summary: string, body: string): boolean {
  const [isLabelled, isNamed] = [LABELLED_BOUNCE.test(summary), NAMED_BOUNCE.test(summary)];
  if (!isLabelled && !isNamed && !BOUNCE_TITLE.test(summary)) return false;
  const opening = body.slice(0, OPENING).replace(APOLOGY, '');
  const found = BOUNCE.exec(body.slice(0, OPENING));
  // A person who passes a bounce on writes something of their own first.
  const before = opening.slice(0, found?.index);
  if (asks(before) || saysI(before) || (saysWe(before) && before.length > PREAMBLE)) return false;
  if (isLabelled || (isNamed && !body)) return true;
  const first = firstSentenceOf(opening).replace(BOUNCE, '');
  if (!found || complains(before) || asks(opening) || saysI(first) || saysWe(first) || wishes(first)) return false;
  return isNamed || NOT_DELIVERED.test(body.slice(0, 2 * OPENING));
}

export function automaticKindOf({ summary, description }: TicketContent): AutomaticKind | undefined {
  const body = description.trim();
  if (isAutoReply(summary, body)) return 'auto-reply';
  if (isReceipt(summary, body)) return 'receipt';
  return isBounce(summary, body) ? 'bounce' : undefined;
}
