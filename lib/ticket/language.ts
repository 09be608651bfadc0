// The language to write to a ticket's reporter in.
import { detectLanguage } from '../language/detect.js';
import { DEFAULT_LANGUAGE, LANGUAGES, languageTagged } from '../language/registry.js';
import { countWordsOf } from '../language/vocabulary.js';
import type { TicketContent } from './ticket.js';

/** Further down, a description is mostly pasted logs. */
const OPENING = 300;

const VARIANTS = LANGUAGES.flatMap(({ writing }) => writing.variants ?? []);
const OTHER_SCRIPTS = [...new Set(LANGUAGES.flatMap(({ writing }) => writing.scripts)), 'Hangul', 'Cyrillic']
  .filter((script) => script !== 'Latin')
  .map((script) => new RegExp(`\\p{sc=${script}}`, 'u'));

/** A tag such as `en` or `zh-hant`, or undefined if the language is unknown. */
export function languageOf({ summary, description }: TicketContent): string | undefined {
  return detectLanguage(`${summary}\n${description.slice(0, OPENING)}`);
}

/** The version for a language. For an unknown language, or one with no version, the English one, or else the first. */
export function inLanguage(versions: Record<string, string>, language = DEFAULT_LANGUAGE.tag): string {
  const tagged = Object.entries(versions).map(([tag, text]) => ({ tag: tag.toLowerCase().replace('_', '-'), text }));
  const exactly = (wanted: string): string | undefined => tagged.find(({ tag }) => tag === wanted)?.text;
  const inAnyRegion = (wanted: string): string | undefined =>
    tagged.find(({ tag }) => tag.startsWith(wanted.slice(0, 2)))?.text;
  const otherTags = VARIANTS.find(({ tag }) => tag === language)?.otherTags ?? [];
  const nearest = [language, ...otherTags].map(exactly).find(Boolean);
  return nearest ?? inAnyRegion(language) ?? inAnyRegion(DEFAULT_LANGUAGE.tag) ?? tagged[0]?.text ?? '';
}

function isInOtherScript(tag: string | undefined): boolean {
  return tag !== undefined && !languageTagged(tag)?.writing.scripts.includes('Latin');
}

/** Whether a reply is plainly not in its ticket's language. In doubt, the answer is no. */
export function isInOtherLanguage(reply: string, ticket: TicketContent): boolean {
  const written = `${ticket.summary}\n${ticket.description}`;
  const tags = [languageOf(ticket), detectLanguage(reply.slice(0, OPENING))];
  const [wanted, found] = tags.map(languageTagged);
  if (tags.some(isInOtherScript)) {
    const shared = OTHER_SCRIPTS.filter((script) => script.test(written) && script.test(reply));
    // A Japanese ticket in kanji alone looks Chinese, so a reply may have more scripts than its ticket, but not fewer.
    const hasFewerScripts = wanted && found && found.writing.scripts.length < wanted.writing.scripts.length;
    return shared.length === 0 || Boolean(hasFewerScripts && isInOtherScript(found?.tag));
  }
  // A ticket with words of both languages may be answered in either.
  return Boolean(wanted && found && wanted !== found && countWordsOf(found, written.match(/\p{L}+/gu) ?? []) < 2);
}
