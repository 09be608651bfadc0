// Turns the languages' phrases into pieces of regular expressions. Texts mix languages, so each piece matches them all.
import { withoutAccents } from '../support/text.js';
import type { Language, Phrases } from './language.js';
import { LANGUAGES } from './registry.js';

/** Chooses one list of a language. */
export type Select = (language: Language) => Phrases | undefined;

/**
 * The characters of a word, in scripts that put spaces between words. They are ranges because `\p{L}` needs the `u`
 * flag, which is slow together with `i`. Chinese, Japanese, Korean and Thai are left out: there, a Latin word may touch
 * its neighbours.
 */
const WORD_CHARACTERS = [
  '\\w\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u1e00-\u1fff', // Latin, and polytonic Greek
  '\u0300-\u0556\u0560-\u0588', // Accents, Greek, Cyrillic and Armenian
  '\u05d0-\u05ea\u0620-\u0669\u066e-\u06d3', // Hebrew and Arabic
  '\u0900-\u0963\u0966-\u0dff', // The scripts of India
].join('');
const LETTER = `[${WORD_CHARACTERS}]`;

/** Any place but the inside of a word. It replaces `\b`, which knows only ASCII and so never matches "débloqué". */
export const EDGE = `(?!(?<=${LETTER})${LETTER})`;

const NOTHING = '(?!)';

/** In a shorter word, an accent makes another word: "é" is "is", and "e" is "and". */
const MIN_FOR_OPTIONAL_ACCENTS = 4;

function withOptionalAccents(word: string): string {
  if (word.length < MIN_FOR_OPTIONAL_ACCENTS || withoutAccents(word) === word) return word;
  return word.replace(/./g, (letter) =>
    withoutAccents(letter) === letter ? letter : `[${letter}${withoutAccents(letter)}]`,
  );
}

/** Spells out an entry's gaps, accents and apostrophes, and makes its `\w` and `\W` know Unicode. */
function expand(entry: string): string {
  const tokens = /\[(?:\\.|[^\]\\])*\]|\\.|…\{(\d+)\}|'|[a-zà-ü]+/g;
  return entry.replace(/^~|~$/g, '').replace(tokens, (token, gap?: string) => {
    if (gap) return `${EDGE}.{0,${gap}}${EDGE}`;
    if (token === '\\w') return LETTER;
    if (token === '\\W') return `[^${WORD_CHARACTERS}]`;
    if (token === "'") return "['’]";
    return token.startsWith('[') ? token.replace('\\w', WORD_CHARACTERS) : withOptionalAccents(token);
  });
}

function group(sources: string[]): string {
  return sources.length > 0 ? `(?:${sources.join('|')})` : NOTHING;
}

/** The entries of every language, as they are written. */
export function entriesOf(select: Select): string[] {
  return LANGUAGES.flatMap((language) => select(language) ?? []);
}

/** Matches an entry wherever it stands. For a pattern that sets its own limits, such as `^…$`. */
export function anyText(select: Select): string {
  return group(entriesOf(select).map(expand));
}

/** Matches an entry as whole words. */
export function anyWord(select: Select): string {
  // Entries with the same edges share one test of them.
  const byEdges = new Map<string, string[]>();
  for (const language of LANGUAGES) {
    const edge = (isOpen: boolean): string => (language.writing.hasSpaces && !isOpen ? EDGE : '');
    for (const entry of select(language) ?? []) {
      const edges = `${edge(entry.startsWith('~'))}\n${edge(entry.endsWith('~'))}`;
      byEdges.set(edges, [...(byEdges.get(edges) ?? []), expand(entry)]);
    }
  }
  return group([...byEdges].map(([edges, sources]) => edges.split('\n').join(group(sources))));
}

/** Matches an entry with the space after it, in a language that writes one. */
export function anyWordAndSpace(select: Select): string {
  const withSpace: Select = (language) =>
    select(language)?.map((entry) => (language.writing.hasSpaces ? `(?:${entry}) ` : entry));
  return anyText(withSpace);
}

/** Keeps a choice to one language. */
export function only(wanted: Language, select: Select): Select {
  return (language) => (language === wanted ? select(language) : undefined);
}

/** Keeps a choice to the languages that write spaces, for a pattern that has spaces in it. */
export function spaced(select: Select): Select {
  return (language) => (language.writing.hasSpaces ? select(language) : undefined);
}

/** Keeps a choice to the languages that write no spaces. */
export function unspaced(select: Select): Select {
  return (language) => (language.writing.hasSpaces ? undefined : select(language));
}

/** Finds an entry of any of the lists as whole words, in any letter case. */
export function wordPattern(...lists: Select[]): RegExp {
  return new RegExp(
    anyWord((language) => lists.flatMap((select) => select(language) ?? [])),
    'i',
  );
}

/** Matches a text that is one entry and nothing more, in any letter case. */
export function exactPattern(select: Select): RegExp {
  return new RegExp(`^${anyText(select)}$`, 'i');
}
