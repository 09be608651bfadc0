import { clean } from '../support/text.js';
import { withRealLinks } from './email/links.js';
import { adfText } from './markup/adf-text.js';
import { wikiText } from './markup/wiki-text.js';

/** No more of one text is read. Jira's own limit is 32,767, unless an admin has lifted it. */
export const MAX_TEXT = 100_000;

/** Odd spaces become spaces, invisible characters go, and full-width letters and digits become the usual ones. */
export function plainText(text: string): string {
  return clean(text)
    .replace(/[\u00A0\u1680\u2000-\u200A\u202F\u205F\u3000]/g, ' ')
    .replace(/[\u2028\u2029]/g, '\n')
    .replace(/[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g, '')
    .replace(/[０-９Ａ-Ｚａ-ｚ＠＃＄％＆＊＋－．／＝＿]/g, (wide) => wide.normalize('NFKC'));
}

/** ADF or wiki markup as plain text that means the same. */
export function richText(value: unknown, limit = MAX_TEXT): string {
  const text =
    typeof value === 'string' ? wikiText(plainText(value.slice(0, limit))) : plainText(adfText(value, limit));
  return withRealLinks(text.slice(0, limit)).trim();
}

/** A summary, or a name. Jira's own limit is 255 characters. */
export function shortText(text: string): string {
  return plainText(text.slice(0, 1000));
}
