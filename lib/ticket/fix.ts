// Finds the comment of a resolved ticket that holds the cause or the fix.

import { anyText, anyWord, wordPattern } from '../language/match.js';
import { cut } from '../support/text.js';
import { keysIn, withoutKeys } from './key.js';
import { pattern } from './patterns.js';
import { ANY_WORK, EXPLAINS, KNOWN_REPAIR, MENU_PATH } from './repairs.js';
import { specificWordsOf } from './words.js';

/** A sentence about the ticket or the people, and not about the problem. */
const SMALL_TALK = wordPattern(({ support }) => [...support.courtesy, ...support.closing, ...support.pending]);
const COURTESY = new RegExp(
  anyWord(({ support }) => support.courtesy),
  'gi',
);
const CLOSES = wordPattern(({ support }) => [...support.courtesy, ...support.closing]);
const PENDING = wordPattern(({ support }) => support.pending);
const ASKS = pattern`[?？]$|${anyText(({ support }) => support.questionEnding)}。?$`;
/** A question counts as advice only if it suggests something to do. */
const SUGGESTS = wordPattern(({ support }) => support.suggests);
const OPENS_WITH_SELF = new RegExp(`^${anyWord(({ grammar }) => grammar.firstPerson)}`);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
const DID_NOT_HELP = wordPattern(({ support }) => support.didNotHelp);
const WORKS_NOW = wordPattern(({ support }) => support.worksNow);
const GIVEN_UP = wordPattern(({ support }) => support.givenUp);
const WAITING = new RegExp(
  anyWord(({ support }) => support.waiting),
  'gi',
);
const NOTHING = wordPattern(({ support }) => support.nothing);
/** A comment about a person may be gossip. */
const ABOUT_A_PERSON = wordPattern(({ support }) => support.aboutPerson);
const SAME_AS = wordPattern(({ support }) => support.sameAs);
const POINTING = new RegExp(
  anyWord(({ support }) => [...support.sameAs, ...support.repairs]),
  'gi',
);
const CLAUSE_END = new RegExp(
  `[,;，] ?| ${anyText(({ grammar }) => grammar.and)} | ${anyText(({ grammar }) => grammar.so)} `,
);

const MAX_QUOTE = 420;
/** Without a word of cause or repair, a comment must be this many words long to say anything. */
const MIN_WORDS = 5;
/** A comment that shares no word with its ticket, and that nobody confirmed, must be this many words long. */
const LONG = 12;
/** A comment gets a point for every few words, up to this many. So length alone never beats a repair. */
const FULL_WORDS = 21;
/** `superseded`: the reporter answered without saying that it helped, and staff then had to go on. */
const POINTS = { explains: 11, repairs: 10, confirmed: 8, last: 4, superseded: -6, perWord: 1 / 3 };

/** One comment of a thread. */
export interface Turn {
  isByStaff: boolean;
  /** In a comment by staff, only the sentences that are fit to be copied and are no macro. */
  sentences: string[];
}

/** Two Chinese or Japanese characters make about a word. */
function countWords(text: string): number {
  return (
    text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hangul}\d]+/gu)
      ?.length ?? 0
  );
}

/** "Applied the fix from SUP-1" tells where the fix is, and not what it is. */
function onlyPoints(sentence: string): boolean {
  return (
    keysIn(sentence).length > 0 &&
    SAME_AS.test(sentence) &&
    specificWordsOf(withoutKeys(sentence).replace(POINTING, ' ')).size === 0
  );
}

function hasSubstance(sentence: string, isConfirmed: boolean): boolean {
  if (onlyPoints(sentence)) return false;
  // "I moved it back, can you retry?" asks only at its end.
  const [opening = '', ...others] = sentence.split(CLAUSE_END);
  const reportsFirst = others.length > 0 && OPENS_WITH_SELF.test(opening) && KNOWN_REPAIR.test(opening);
  if (ASKS.test(sentence)) return reportsFirst || (isConfirmed && SUGGESTS.test(sentence));
  // "Restarted the spooler, closing." has both.
  const tellsOfWork = (clause: string): boolean => ANY_WORK.test(clause) && !SMALL_TALK.test(clause);
  return !SMALL_TALK.test(sentence) || EXPLAINS.test(sentence) || sentence.split(CLAUSE_END).some(tellsOfWork);
}

/** After a goodbye, lines with no full stop are a name and a title, unless they are steps. */
function withoutSignature(sentences: string[]): string[] {
  const lastStop = sentences.findLastIndex((sentence) => /[.!?。！？]$/.test(sentence));
  const goodbye = sentences.findIndex((sentence, index) => index > 0 && index >= lastStop && SMALL_TALK.test(sentence));
  const isStep = (line: string): boolean => /^(?:[-*•]|\d+[.)]) /.test(line) || ANY_WORK.test(line);
  return goodbye < 0 || lastStop < 0 ? sentences : sentences.filter((line, index) => index <= goodbye || isStep(line));
}

/** Joins the sentences. Of a text that is too long, it keeps whole sentences around the first repair. */
function excerpt(sentences: string[]): string {
  const lengthOf = (from: number, to: number): number => sentences.slice(from, to).join(' ').length;
  const anchor = [ANY_WORK, EXPLAINS].map((sign) => sentences.findIndex((one) => sign.test(one))).find((at) => at >= 0);
  let [from, to] = [anchor ?? 0, (anchor ?? 0) + 1];
  // The cause mostly comes just before the repair, and its further steps after it.
  if (from > 0 && lengthOf(from - 1, to) <= MAX_QUOTE) from--;
  while (to < sentences.length && lengthOf(from, to + 1) <= MAX_QUOTE) to++;
  while (from > 0 && lengthOf(from - 1, to) <= MAX_QUOTE) from--;
  const text = cut(sentences.slice(from, to).join(' '), MAX_QUOTE);
  return `${from > 0 ? '… ' : ''}${text}${to < sentences.length && !text.endsWith('…') ? ' …' : ''}`;
}

/** What the others said next, unless staff had more than small talk to add first. */
function replyTo(index: number, thread: Turn[]): string {
  const isFiller = ({ isByStaff, sentences }: Turn): boolean =>
    isByStaff && sentences.every((sentence) => SMALL_TALK.test(sentence));
  const next = thread.slice(index + 1).find((turn) => !isFiller(turn));
  return next && !next.isByStaff ? next.sentences.join(' ') : '';
}

interface Candidate {
  index: number;
  sentences: string[];
  points: number;
  /** Whether it has a word of cause, and whether it has one of cause or repair. */
  explains: boolean;
  isPlain: boolean;
  /** Whether the reporter confirmed it, or answered without doing so. */
  isConfirmed: boolean;
  isDoubted: boolean;
}

/** Whether a comment says no more than that the matter lies with others or, with no reply, that nothing was found. */
function isOnlyNews(sentences: string[], reply: string): boolean {
  const text = sentences.join(' ');
  // "I have asked the vendor" has the grammar of work.
  const tellsOfWork = sentences.some((one) => ANY_WORK.test(one.replace(WAITING, '…')));
  // Thanks alone confirm nothing here.
  const hasWorked = WORKS_NOW.test(reply.replace(COURTESY, ''));
  if (tellsOfWork || hasWorked || MENU_PATH.test(text)) return false;
  return text.search(WAITING) >= 0 || (!reply && NOTHING.test(text));
}

function candidateAt(index: number, thread: Turn[], isOnTopic?: (text: string) => boolean): Candidate | undefined {
  const turn = thread[index];
  if (!turn?.isByStaff) return undefined;
  const reply = replyTo(index, thread);
  const isRefuted = STILL_BROKEN.test(reply);
  const isConfirmed = !isRefuted && WORKS_NOW.test(reply);
  const sentences = withoutSignature(turn.sentences).filter((sentence) => hasSubstance(sentence, isConfirmed));
  // What a last colon announced was a picture, or could not be copied.
  while (/[:：]$/.test(sentences.at(-1) ?? '')) sentences.pop();
  const text = sentences.join(' ');
  const [explains, repairs, length] = [
    EXPLAINS.test(text),
    sentences.some((one) => ANY_WORK.test(one)),
    countWords(text),
  ];
  // A failure may be told after the repair, or at the start of staff's next comment.
  const afterRepair = sentences.slice(
    Math.max(
      0,
      sentences.findLastIndex((one) => ANY_WORK.test(one) || EXPLAINS.test(one)),
    ),
  );
  const nextTurn = thread[index + 1];
  const hasFailed = [...afterRepair, nextTurn?.isByStaff && nextTurn.sentences[0]].some(
    (one) => one && DID_NOT_HELP.test(one),
  );
  // A cause stays true when nothing has been done about it yet.
  if ((repairs || !explains) && (isRefuted || hasFailed)) return undefined;

  // "It won't restart by itself" may come before the repair.
  const fromRepair = turn.sentences.slice(Math.max(0, turn.sentences.indexOf(afterRepair[0] ?? '')));
  const rest = [fromRepair, ...thread.slice(index + 1).map((later) => later.sentences)];
  const isGivenUp = rest.some((some) => GIVEN_UP.test(some.join(' ')));
  const lastWords =
    thread.findLast(({ isByStaff, sentences }) => isByStaff && sentences.length > 0)?.sentences.at(-1) ?? '';
  const isLeftOpen = !isConfirmed && PENDING.test(lastWords) && !CLOSES.test(lastWords);
  // "It cleared by itself" has a word of repair too.
  const isRepair = (clause: string): boolean => KNOWN_REPAIR.test(clause) && !GIVEN_UP.test(clause);
  const wasRepaired = isGivenUp ? sentences.flatMap((one) => one.split(CLAUSE_END)).some(isRepair) : repairs;
  const isPlain = explains || wasRepaired || (isConfirmed && SUGGESTS.test(text));
  const isRelevant =
    isConfirmed ||
    (reply !== '' && MENU_PATH.test(text)) ||
    isOnTopic?.(text) ||
    (length >= LONG && !ABOUT_A_PERSON.test(text));
  // A short comment that names another ticket only points there.
  const isPointer =
    length < FULL_WORDS &&
    sentences.every((one) => keysIn(one).length > 0 || countWords(one) < MIN_WORDS) &&
    keysIn(text).length > 0;
  const isLikely =
    isOnTopic !== undefined && length >= MIN_WORDS && !isGivenUp && !isLeftOpen && !isPointer && isRelevant;
  if (!explains && isOnlyNews(sentences, reply)) return undefined;
  if (isPlain ? length < 2 : !isLikely) return undefined;
  const points =
    POINTS.perWord * Math.min(length, FULL_WORDS) +
    POINTS.explains * Number(explains) +
    POINTS.repairs * Number(repairs) +
    POINTS.confirmed * Number(isConfirmed);
  return { index, sentences, points, explains, isPlain, isConfirmed, isDoubted: reply !== '' && !isConfirmed };
}

/**
 * The best quote, or undefined if staff said no more than that the ticket was handled. `isOnTopic` says whether a text
 * shares a word with the ticket. Without that test, only a plain word of cause or repair counts.
 */
export function fixIn(thread: Turn[], isOnTopic?: (text: string) => boolean): string | undefined {
  const candidates = thread.flatMap((_, index) => candidateAt(index, thread, isOnTopic) ?? []);
  const worth = (one: Candidate): number =>
    one.points + (one === candidates.at(-1) ? POINTS.last : POINTS.superseded * Number(one.isDoubted));
  const [best] = candidates.toReversed().sort((a, b) => worth(b) - worth(a));
  if (!best) return undefined;
  // Staff may give the cause in one comment, and the repair in their next.
  const before = candidates.find((one) => one.index === best.index - 1 && one.explains);
  const after = candidates.find((one) => one.index === best.index + 1 && (one.isPlain || one.isConfirmed));
  return excerpt([before, best, after].flatMap((one) => one?.sentences ?? []));
}
