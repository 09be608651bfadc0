import { anyWord, wordPattern } from '../language/match.js';
import { errorLines } from '../ticket/log-file.js';
import { namesIn } from '../ticket/names.js';
import { anyOf } from '../ticket/patterns.js';
import type { MaskedTicket } from '../ticket/read.js';
import { wordsOf } from '../ticket/words.js';

/** Identities of sentences that are never taken for boilerplate: a title or an error, and the opening of the story. */
export const ESSENTIAL = 0;
export const OPENING = 1;

/** A sentence's identity, then the hashes of its words. The identity is its own hash, or else ESSENTIAL or OPENING. */
type Sentence = [identity: number, ...words: number[]];

export interface Terms {
  title: Sentence[];
  body: Sentence[];
  /** How many of the body's sentences come from the description. Those of the answers and replies follow. */
  described?: number;
  /** Sentences from forms and files. Search shows neither, so these are kept when a ticket is loaded again. */
  extra?: Sentence[];
  /** The words of staff's replies, once the ticket is resolved. */
  replies?: number[];
  /** The hashes of the ticket's `Names`. Absent in what version 0.1.0 stored. */
  names?: { job?: number; main: number[]; other: number[] };
}

export const wordsIn = (sentence: Sentence = [ESSENTIAL]): number[] => sentence.slice(1);

export function titleWordsOf({ title }: Pick<Terms, 'title'>): number[] {
  return title.flatMap((part) => wordsIn(part));
}

/** The words of the title's last part. The parts before it may be a prefix that many tickets have. */
export function mainTitleWordsOf({ title }: Pick<Terms, 'title'>): number[] {
  return wordsIn(title.at(-1));
}

/** The problem is stated early. What follows is mostly logs and quoted mail. */
const MAX_CHARACTERS = 4000;
/** Enough to leave MAX_CHARACTERS once a trace's deep frames are dropped. */
const MAX_READ = 50_000;
const MAX_ERROR_LINES = 3;
/** Deeper frames are the framework's, and the same in unrelated traces. */
const MAX_FRAMES = 3;
const LIBRARY_FRAME = /^[ \t]*File "[^"\n]{0,200}(?:-packages|lib\/python).*\n(?:[ \t]+(?![ \t]|File ").*\n)*/gm;

/** FNV-1a, as a Postgres integer. */
export function hash(text: string): number {
  return hashOn(0x811c9dc5, text);
}

/** The hash of a text whose start has the hash `start`. */
export function hashOn(start: number, text: string): number {
  let value = start;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

const FAILURE = wordPattern(({ failure }) => failure.errorMessage);
const FORM_OR_FOOTER = anyOf(
  /[:?]\s*$/,
  wordPattern(({ mail }) => mail.boilerplate),
);

/** A sentence that many tickets share word for word is a form or a footer, unless it is the error that they all hit. */
function sentence(text: string, isEssential = FAILURE.test(text) && !FORM_OR_FOOTER.test(text)): Sentence {
  const words = wordsOf(text);
  return [isEssential ? ESSENTIAL : hash(words.join(' ')), ...words.map(hash)];
}

/** Words that are never taken for boilerplate. */
export function essential(text: string): Sentence {
  return sentence(text.normalize('NFKC'), true);
}

function withoutDeepFrames(text: string): string[] {
  let depth = 0;
  return text
    .replace(LIBRARY_FRAME, '')
    .split('\n')
    .filter((line) => {
      if (!line.trim()) return false;
      depth = /^\s*at \S+ ?\(/.test(line) ? depth + 1 : 0;
      return depth <= MAX_FRAMES;
    });
}

const hasWords = (words: Sentence): boolean => words.length > 1;

function sentencesOf(texts: string[]): string[] {
  const body = withoutDeepFrames(texts.join('\n')).join('\n').slice(0, MAX_CHARACTERS).normalize('NFKC');
  return body.split(/\n| \| |(?<=[.!?:][*_]?) |(?<=。|\p{sc=Han}[!?:])/u);
}

/** A form's answers, attached mails, what is kept of pictures, and the last few different errors in each other file. */
function extraOf({ fields, files }: MaskedTicket): Sentence[] | undefined {
  const answers = fields.filter(({ isInForm }) => isInForm).map(({ value }) => value);
  const told = files.flatMap(({ text, isMail, picture }) => ((isMail || picture) && text) || []);
  const errors = files.flatMap(({ text = '', isMail, picture }) => {
    if (isMail || picture) return [];
    const byShape = new Map(
      errorLines(text).map((line) => [line.slice(0, 300).replace(/\w*\d\w*/g, ''), line.slice(0, 300)]),
    );
    return [...byShape.values()].slice(0, MAX_ERROR_LINES);
  });
  const extra = [...sentencesOf([...answers, ...told]), ...errors].map((text) => sentence(text)).filter(hasWords);
  return extra.length > 0 ? extra : undefined;
}

function hashedNames(ticket: MaskedTicket): Terms['names'] {
  const { job, main, other } = namesIn(ticket);
  // The sign keeps a name apart from the same text as a word.
  const hashed = (name: string): number => hash(`#${name}`);
  return { job: job ? hashed(job) : undefined, main: main.map(hashed), other: other.map(hashed) };
}

/** Removes the reporter's full name, which unlike tickets share. A part of it may be an ordinary word, and stays. */
function withoutName(text: string, name = ''): string {
  const parts = name.match(/[\p{L}\p{M}]{2,40}/gu)?.slice(0, 4) ?? [];
  if (parts.length < 2) return text;
  const part = `(?:${parts.join('|')})`;
  return text.replace(new RegExp(`(?<!\\p{L})${part}(?:[ ,.-]{1,2}${part}){1,3}(?!\\p{L})`, 'giu'), '');
}

/** It opens a sentence. "Cannot see attachments" is a problem. */
const SEE_ATTACHED = new RegExp(`(?<=^|[.,:;!?(\\n。，-] ?)${anyWord(({ search }) => search.seeAttached)}`, 'gi');

export function termsOf(ticket: MaskedTicket, reporterName?: string): Terms {
  const { fields, replies } = ticket;
  const [summary = '', description = ''] = [ticket.summary, ticket.description].map((text) =>
    withoutName(text.slice(0, MAX_READ), reporterName).replace(SEE_ATTACHED, ''),
  );
  // "[EU] Billing: charged twice" has three parts.
  const parts = summary
    .normalize('NFKC')
    .split(/(?<=[\]】]|:(?!\d))| [-|–—] /)
    .filter((part) => wordsOf(part).length > 0);
  const title = parts.map((part, index) => sentence(part, index === parts.length - 1));
  // Skip answers from a pick list, which unrelated tickets share.
  const answers = fields.filter(({ isInForm, isChoice }) => !isInForm && !isChoice).map(({ value }) => value);
  const texts = sentencesOf([description, ...answers, ...replies, ticket.earlierMail ?? '']);
  const sentences = texts.map((text) => sentence(text));
  // A first sentence that shares a word with the title describes the problem, so it is never boilerplate.
  const opening = sentences.findIndex(hasWords);
  const first = sentences[opening];
  const sharesTitleWord = wordsIn(first).some((word) => mainTitleWordsOf({ title }).includes(word));
  if (first && first[0] !== ESSENTIAL && sharesTitleWord && !FORM_OR_FOOTER.test(texts[opening] ?? ''))
    first[0] = OPENING;
  const described = sentences.slice(0, sentencesOf([description]).length).filter(hasWords).length;
  return { title, described, body: sentences.filter(hasWords), extra: extraOf(ticket), names: hashedNames(ticket) };
}

/** An article is read further than a ticket, as its answer may come late. */
const MAX_ARTICLE_WORDS = 1500;

/** The terms of an article, from its masked title and text. */
export function termsOfArticle(title: string, text: string): Terms {
  const words = wordsOf(text.normalize('NFKC')).slice(0, MAX_ARTICLE_WORDS);
  return { title: [essential(title)], body: [[OPENING, ...words.map(hash)]] };
}
