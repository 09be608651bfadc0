// Finds the comment of a resolved ticket that holds the cause or the fix.

import { anyText, wordPattern } from '../language/match.js';
import { cut } from '../support/text.js';
import { pattern } from './patterns.js';

const EXPLAINS = wordPattern(({ support }) => support.explains);
const REPAIRS = wordPattern(({ support }) => support.repairs);
/** A sentence about the ticket or the people, and not about the problem. */
const SMALL_TALK = wordPattern(({ support }) => [...support.courtesy, ...support.closing, ...support.pending]);
const ASKS = pattern`[?？]$|${anyText(({ support }) => support.questionEnding)}。?$`;
/** A question counts as advice only if it suggests something to do. */
const SUGGESTS = wordPattern(({ support }) => support.suggests);
const STILL_BROKEN = wordPattern(({ support }) => support.stillBroken);
const DID_NOT_HELP = wordPattern(({ support }) => support.didNotHelp);
const WORKS_NOW = wordPattern(({ support }) => support.worksNow);
const GIVEN_UP = wordPattern(({ support }) => support.givenUp);
/** A comment about a person may be gossip. */
const ABOUT_A_PERSON = wordPattern(({ support }) => support.aboutPerson);
const CLAUSE_END = new RegExp(
  `[,;，]| ${anyText(({ grammar }) => grammar.and)} | ${anyText(({ grammar }) => grammar.so)} `,
);

const MAX_QUOTE = 300;
/** Without a word of cause or repair, a comment must be this many words long to say anything. */
const MIN_WORDS = 5;
/** A comment that shares no word with its ticket, and that nobody confirmed, must be this many words long. */
const LONG = 12;
/** A comment gets a point for every few words, up to this many. So length alone never beats a repair. */
const FULL_WORDS = 21;
const POINTS = { explains: 12, repairs: 8, confirmed: 8, last: 3, perWord: 1 / 3 };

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

function hasSubstance(sentence: string, isConfirmed: boolean): boolean {
  if (ASKS.test(sentence)) return isConfirmed && SUGGESTS.test(sentence);
  // "Restarted the spooler, closing." has both.
  const tellsOfWork = (clause: string): boolean => REPAIRS.test(clause) && !SMALL_TALK.test(clause);
  return !SMALL_TALK.test(sentence) || EXPLAINS.test(sentence) || sentence.split(CLAUSE_END).some(tellsOfWork);
}

/** After a goodbye, lines with no full stop are a name and a title. */
function withoutSignature(sentences: string[]): string[] {
  const lastStop = sentences.findLastIndex((sentence) => /[.!?。！？]$/.test(sentence));
  const goodbye = sentences.findIndex((sentence, index) => index > 0 && index >= lastStop && SMALL_TALK.test(sentence));
  return goodbye < 0 || lastStop < 0 ? sentences : sentences.slice(0, goodbye + 1);
}

/** Joins the sentences. A text that is too long starts at its first sentence of cause or repair. */
function excerpt(sentences: string[]): string {
  const whole = sentences.join(' ');
  if (whole.length <= MAX_QUOTE) return whole;
  const first = sentences.findIndex((sentence) => EXPLAINS.test(sentence));
  const repair = sentences.findIndex((sentence) => REPAIRS.test(sentence));
  // The cause mostly comes just before the repair.
  const from = first >= 0 ? first : Math.max(0, repair - 1);
  return (from > 0 ? '… ' : '') + cut(sentences.slice(from).join(' '), MAX_QUOTE);
}

/** What the others said next, unless staff had more than small talk to add first. */
function replyTo(index: number, thread: Turn[]): string {
  const isFiller = ({ isByStaff, sentences }: Turn): boolean =>
    isByStaff && sentences.every((sentence) => SMALL_TALK.test(sentence));
  const next = thread.slice(index + 1).find((turn) => !isFiller(turn));
  return next && !next.isByStaff ? next.sentences.join(' ') : '';
}

/**
 * The best quote, or undefined if staff said no more than that the ticket was handled. `isOnTopic` says whether a text
 * shares a word with the ticket. Without that test, only a plain word of cause or repair counts.
 */
export function fixIn(thread: Turn[], isOnTopic?: (text: string) => boolean): string | undefined {
  const candidates = thread.flatMap(({ isByStaff, sentences: all }, index) => {
    if (!isByStaff) return [];
    const reply = replyTo(index, thread);
    const isRefuted = STILL_BROKEN.test(reply);
    const isConfirmed = !isRefuted && WORKS_NOW.test(reply);
    const sentences = withoutSignature(all).filter((sentence) => hasSubstance(sentence, isConfirmed));
    const text = sentences.join(' ');
    const [explains, repairs, length] = [EXPLAINS.test(text), REPAIRS.test(text), countWords(text)];
    if (!explains && (isRefuted || DID_NOT_HELP.test(sentences.at(-1) ?? ''))) return [];

    const isPlain = explains || repairs || (isConfirmed && SUGGESTS.test(text));
    const isGivenUp = thread.slice(index).some((turn) => GIVEN_UP.test(turn.sentences.join(' ')));
    const isRelevant = isConfirmed || isOnTopic?.(text) || (length >= LONG && !ABOUT_A_PERSON.test(text));
    const isLikely = isOnTopic !== undefined && length >= MIN_WORDS && !isGivenUp && isRelevant;
    if (isPlain ? length < 2 : !isLikely) return [];
    const points =
      POINTS.perWord * Math.min(length, FULL_WORDS) +
      POINTS.explains * Number(explains) +
      POINTS.repairs * Number(repairs) +
      POINTS.confirmed * Number(isConfirmed);
    return { sentences, points };
  });
  const last = candidates.at(-1);
  if (last) last.points += POINTS.last;
  const best = candidates.reverse().sort((a, b) => b.points - a.points)[0];
  return best && excerpt(best.sentences);
}
