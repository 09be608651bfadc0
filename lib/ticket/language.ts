// The languages that we know, and the one to ask the reporter in.
import type { TicketContent } from './ticket.js';

// Japanese has Chinese characters too, so it comes first.
const SCRIPTS = {
  ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  ko: /\p{sc=Hangul}/gu,
  zh: /\p{sc=Han}/gu,
  ru: /\p{sc=Cyrillic}/gu,
};

/** Common characters that the two Chinese scripts write differently. */
const TRADITIONAL =
  /[無請這個們說話時會開關電腦網連線錯誤碼號帳統問題應該機還沒訊軟體裝檔資郵權發現爲為與從對點顯謝麼務員單為視議]/g;
const SIMPLIFIED =
  /[无请这个们说话时会开关电脑网连线错误码号帐账统问题应该机还没讯软体装档资邮权发现为与从对点显谢么务员单视议]/g;

const GERMAN =
  /\b(?:der|das|und|nicht|kein\w*|ich|wir|ist|mit|für|bitte|beim?|seit|ein|eine[nmr]?|mein\w*|geht|kann|funktioniert|hilfe|fehler|probleme|defekt|gesperrt|dringend|zugriff|passwort|anmeldung)(?![\wäöüß])|\w[äöüß]/gi;
const ENGLISH =
  /\b(?:the|and|not|no|i|we|is|are|with|for|please|since|to|of|my|can|cannot|unable|from|on|has|have)\b/gi;

/** A tag such as `en` or `zh-hant`. An English ticket may quote a foreign error or name, and any may paste an English log. */
export function languageOf({ summary, description }: TicketContent): string {
  const opening = `${summary}\n${description.slice(0, 300)}`;
  const count = (pattern: RegExp): number => opening.match(pattern)?.length ?? 0;
  const [script] = Object.entries(SCRIPTS).find(([, letters]) => count(letters) * 2 > count(/[a-z]+/gi)) ?? [];
  if (script === 'zh') return count(TRADITIONAL) > count(SIMPLIFIED) ? 'zh-hant' : 'zh-hans';
  return script ?? (count(GERMAN) > count(ENGLISH) ? 'de' : 'en');
}

/** Other tags for a language, the nearest first. */
const ALSO: Record<string, string[]> = {
  'zh-hans': ['zh-cn', 'zh'],
  'zh-hant': ['zh-tw', 'zh-hk', 'zh'],
};

/** The version for a language; failing that the English one, or else the first. */
export function inLanguage(versions: Record<string, string>, language: string): string {
  const tagged = Object.entries(versions).map(([tag, text]) => ({ tag: tag.toLowerCase().replace('_', '-'), text }));
  const exactly = (wanted: string): string | undefined => tagged.find(({ tag }) => tag === wanted)?.text;
  const inAnyRegion = (wanted: string): string | undefined =>
    tagged.find(({ tag }) => tag.startsWith(wanted.slice(0, 2)))?.text;
  const nearest = [language, ...(ALSO[language] ?? [])].map(exactly).find(Boolean);
  return nearest ?? inAnyRegion(language) ?? inAnyRegion('en') ?? tagged[0]?.text ?? '';
}

const PLAINLY = {
  de: /\b(?:der|das|und|nicht|ich|wir|ist|mit|für|bitte|sie|ihre?\w?)\b/gi,
  en: /\b(?:the|and|not|we|is|are|with|please|you|your|my|our)\b/gi,
};

/** Only where there is little doubt: by the script, or by the commonest words of English and German. */
export function isInOtherLanguage(reply: string, ticket: TicketContent): boolean {
  const written = `${ticket.summary}\n${ticket.description}`;
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const scriptOf = (content: TicketContent): RegExp | undefined =>
    SCRIPTS[languageOf(content).slice(0, 2) as keyof typeof SCRIPTS];
  const [wanted, found] = [scriptOf(ticket), scriptOf({ ...ticket, summary: '', description: reply })];
  if (wanted) return count(reply, wanted) === 0;
  // A ticket in Chinese may be mostly an English error.
  if (found) return count(written, found) + count(written, SCRIPTS.zh) === 0;
  const isOnly = (text: string, one: RegExp, other: RegExp): boolean =>
    count(text, one) >= 2 && count(text, other) === 0;
  const { de, en } = PLAINLY;
  return (isOnly(written, en, de) && isOnly(reply, de, en)) || (isOnly(written, de, en) && isOnly(reply, en, de));
}
