import { DAY, HOUR, MINUTE, SECOND } from './clock.js';

/** No script needs more on one letter, and normalising a longer run takes quadratic time (Unicode's UAX 15). */
const MAX_ACCENTS = 30;
const ACCENT_PILE = /[\p{M}\uFF9E\uFF9F]{30,}/gu;

/** Drops what Postgres refuses (NUL, half a surrogate pair) and what a terminal would obey. Keeps tabs and newlines. */
export function clean(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu, '')
    .replace(ACCENT_PILE, (accents) => [...accents.slice(0, 2 * MAX_ACCENTS)].slice(0, MAX_ACCENTS).join(''));
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The form in which people's words are compared: letter case, full-width letters and spacing don't count. */
export function fold(text: string): string {
  return oneLine(text.normalize('NFKC').replace(/[‘’]/g, "'").toLowerCase());
}

/** Drops the accents that people often do not type. An umlaut stays, as does any mark of another script. */
export function withoutAccents(text: string): string {
  return text.replace(/[à-ãçè-êì-îñ-õù-û]/gi, (letter) => letter.normalize('NFD').charAt(0));
}

const graphemes = new Intl.Segmenter();

/** At most `limit` UTF-16 units, ending in an ellipsis if cut, and never cut inside a character or an emoji. */
export function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = graphemes.segment(text.slice(0, limit + 1)).containing(limit - 1)?.index ?? 0;
  return `${text.slice(0, end).trimEnd()}…`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function share(count: number, of: number): string {
  return `${Math.round((100 * count) / (of || 1))}%`;
}

/** Roughly, in the one unit that suits it. */
export function duration(ms: number): string {
  if (ms < 2 * MINUTE) return `${Math.max(0, Math.round(ms / SECOND))} s`;
  if (ms < 2 * HOUR) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} h` : `${Math.round(ms / DAY)} days`;
}

export function ago(time: Date | string | null, now: number): string {
  return time === null ? 'never' : `${duration(now - new Date(time).getTime())} ago`;
}

export function utc(time: Date | string | number): string {
  return `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
}

/** For text from a server, which may echo what it was sent. */
export function hideSecret(text: string, secret: string | undefined): string {
  return secret ? text.replaceAll(secret, '[masked]') : text;
}

/** A Chinese character takes two columns. */
export function widthOf(text: string): number {
  return text.length + (text.match(/[\u2E80-\uD7AF\uFF01-\uFF60]/g)?.length ?? 0);
}
