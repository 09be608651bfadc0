// A scenario for a recurring problem, ready to be pasted into the policy.
import { stringify } from 'yaml';
import { cut, fold } from '../../support/text.js';
import { specificWordsOf } from '../../ticket/words.js';

const MAX_WORDS = 4;
/** Of the period's titles that have a phrase, this share must be the problem's. */
const PRECISE = 0.7;
/** A phrase must find this share of the problem's titles anew. That also keeps out the names of its reporters. */
const LEAST_GAIN = 0.1;

/** A title's specific words, and each pair of neighbours that has one. */
export function phrasesOf(title: string): Set<string> {
  const words = fold(title.replaceAll('[masked]', '.')).match(/[\p{L}\d][\p{L}\p{M}\d_-]*|[^\s\p{L}\d]/gu) ?? [];
  const isSpecific = (word = ''): boolean => /\p{L}/u.test(word) && (/\d/.test(word) || specificWordsOf(word).size > 0);
  const isWord = (word = ''): boolean => isSpecific(word) || /^\p{L}{4}/u.test(word);
  const pairs = words
    .map((word, at) => [word, words[at + 1]])
    .filter((pair) => pair.every(isWord) && pair.some(isSpecific))
    .map((pair) => pair.join(' '));
  return new Set([...words.filter(isSpecific), ...pairs]);
}

interface Titles {
  /** The stored titles of the problem's tickets. They are only counted. */
  own: string[];
  /** Those that words may be taken from. */
  confirmed: string[];
  /** How many of all the period's titles have each phrase. */
  counts: Map<string, number>;
}

/** The few phrases that find most of the problem's titles and few others. */
function matchFor({ own, confirmed, counts }: Titles): string[] {
  let left = own.map(phrasesOf);
  const within = (phrase: string, some: Set<string>[]): number => some.filter((title) => title.has(phrase)).length;
  const all = left;
  const precise = [...new Set(confirmed.flatMap((title) => [...phrasesOf(title)]))].filter((phrase) => {
    const count = within(phrase, all);
    return count >= 2 && count >= PRECISE * (counts.get(phrase) ?? 0);
  });
  const chosen: string[] = [];
  while (chosen.length < MAX_WORDS) {
    const gains = precise.map((phrase) => ({ phrase, gain: within(phrase, left) }));
    const [best] = gains.sort((a, b) => b.gain - a.gain || b.phrase.length - a.phrase.length);
    if (!best || best.gain < Math.max(2, LEAST_GAIN * own.length)) break;
    chosen.push(best.phrase);
    left = left.filter((title) => !title.has(best.phrase));
  }
  return chosen;
}

/** Returns one entry of the policy's `scenarios`. If the titles share no phrase, it matches `title` alone. */
export function scenarioFor(
  { title, fix, team }: { title: string; fix?: string; team?: string },
  titles: Titles,
): string {
  const phrases = matchFor(titles);
  const summary = phrases.length > 0 ? phrases : [fold(title).replace(/[*…]/g, '')];
  const scenario = { name: cut(fold(title), 60), match: { summary }, steps: fix ? [fix] : undefined, escalate: team };
  return stringify([scenario], { lineWidth: 0 }).trimEnd();
}
