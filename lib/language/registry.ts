import { de } from './de.js';
import { en } from './en.js';
import { es } from './es.js';
import { fr } from './fr.js';
import { ja } from './ja.js';
import type { Language } from './language.js';
import { nl } from './nl.js';
import { pt } from './pt.js';
import { zh } from './zh.js';

/** The languages that we have words for. A sentence in any other is never quoted. */
export const LANGUAGES: readonly Language[] = [en, de, es, fr, pt, nl, zh, ja];

/** The language of logs and of most technical words, and the one to fall back on. */
export const DEFAULT_LANGUAGE: Language = en;

/** The language with a tag such as `de` or `zh-hant`, if it has a file. */
export function languageTagged(tag: string | undefined): Language | undefined {
  return LANGUAGES.find((language) => language.tag === tag?.split('-')[0]);
}
