// Finds the comment of a resolved ticket that holds the cause or the fix.
import { cut } from '../support/text.js';
import { ASKS, DID_NOT_HELP, EXPLAINS, REPAIRS, SMALL_TALK, STILL_BROKEN, SUGGESTS, WORKS_NOW } from './fix-words.js';

const MAX_QUOTE = 300;
/** Without a word of cause or repair, a comment must be this many words long to say anything. */
const MIN_WORDS = 5;
/** Length counts for a comment up to this many words. */
const FULL_WORDS = 20;
const POINTS = { explains: 12, repairs: 8, confirmed: 6, last: 5 };

/** One comment of a thread. */
export interface Turn {
  isByStaff: boolean;
  /** Staff's are fit to be copied, and hold no macro. */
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
  return !SMALL_TALK.test(sentence) || EXPLAINS.test(sentence) || sentence.split(/[,;，]| and | so /).some(tellsOfWork);
}

/** After a goodbye, lines with no full stop are a name and a title. */
function withoutSignature(sentences: string[]): string[] {
  const lastStop = sentences.findLastIndex((sentence) => /[.!?。！？]$/.test(sentence));
  const goodbye = sentences.findIndex((sentence, index) => index > 0 && index >= lastStop && SMALL_TALK.test(sentence));
  return goodbye < 0 || lastStop < 0 ? sentences : sentences.slice(0, goodbye + 1);
}

/** If it is too long, from its first sentence of cause or repair. */
function excerpt(sentences: string[]): string {
  const whole = sentences.join(' ');
  if (whole.length <= MAX_QUOTE) return whole;
  const first = sentences.findIndex((sentence) => EXPLAINS.test(sentence));
  const repair = sentences.findIndex((sentence) => REPAIRS.test(sentence));
  // The cause mostly comes just before the repair.
  const from = first >= 0 ? first : Math.max(0, repair - 1);
  return (from > 0 ? '… ' : '') + cut(sentences.slice(from).join(' '), MAX_QUOTE);
}

/** Nothing if no comment of staff tells more than that the ticket was handled. */
export function fixIn(thread: Turn[]): string | undefined {
  const candidates = thread.flatMap(({ isByStaff, sentences: all }, index) => {
    if (!isByStaff) return [];
    const next = thread[index + 1];
    const reply = next && !next.isByStaff ? next.sentences.join(' ') : '';
    const isRefuted = STILL_BROKEN.test(reply);
    const isConfirmed = !isRefuted && WORKS_NOW.test(reply);
    const sentences = withoutSignature(all).filter((sentence) => hasSubstance(sentence, isConfirmed));
    const text = sentences.join(' ');
    const [explains, repairs, length] = [EXPLAINS.test(text), REPAIRS.test(text), countWords(text)];
    if (!explains && (isRefuted || DID_NOT_HELP.test(sentences.at(-1) ?? ''))) return [];
    if (length < (explains || repairs || (isConfirmed && SUGGESTS.test(text)) ? 2 : MIN_WORDS)) return [];
    const points =
      Math.min(length, FULL_WORDS) +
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
