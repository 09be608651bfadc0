// Tells what an e-mail says from the thread below it. Each test looks at one short line, so time is linear.

import { anyText, anyWord, wordPattern } from '../../language/match.js';
import { pattern } from '../patterns.js';
import { specificWordsOf } from '../words.js';
import { newMatterIn, prefixesOf } from './subject.js';
import { withoutTrimmings } from './trimmings.js';
import { complains, denies, wishes } from './voice.js';

/** No header or marker is longer. */
const MAX_LINE = 400;

const FORWARD_MARKER = pattern`^[\s>=_-]*${anyText(({ mail }) => mail.forwardMarker)}[\s:：=_-]*$`;
const THREAD_MARKER = pattern`^[\s>#=_-]*${anyText(({ mail }) => mail.threadMarker)}[\s:：#=_-]*$`;
/** "On DATE, NAME wrote:", which a mail program may have wrapped. */
const ATTRIBUTION = [
  new RegExp(String.raw`^${anyText(({ mail }) => mail.attribution)}\s*$`, 'is'),
  pattern`^.{0,200}@.{0,200}${anyWord(({ mail }) => mail.wrote)}\s?[:：]\s*$`,
];

const HEADERS = {
  from: anyText(({ mail }) => mail.from),
  date: anyText(({ mail }) => mail.date),
  subject: anyText(({ mail }) => mail.subject),
  other: anyText(({ mail }) => mail.otherHeaders),
};
const HEADER = new RegExp(
  `^[\\s>]*(?:${Object.entries(HEADERS)
    .map(([kind, names]) => `(?<${kind}>${names})`)
    .join('|')}) ?[:：](?<value>.*)`,
  'i',
);
const FULL_DATE = pattern`20\d\d.*\d:\d\d|\d:\d\d.*20\d\d|${anyWord(({ mail }) => mail.weekday)}.*\d:\d\d`;

/** Words that only point to the message below them. */
const POINTS_BELOW = pattern`[:：]$|${anyWord(({ mail }) => mail.seeBelow)}`;
const MAY_POINT_BELOW = wordPattern(({ mail }) => [...mail.seeBelow, ...(mail.maybeBelow ?? [])]);
/** A message with fewer specific words than this names no matter of its own. */
const OWN_MATTER = 3;
/** Two messages that share this many specific words may be about one matter. */
const SAME_MATTER = 2;
/** How much of a message is read to tell its matter. */
const OPENING = 1000;
const COVER_NOTE = 80;
const MAX_EARLIER = 3;
/** Lines of curl, npm, a shell or Python that begin as quoted lines do. */
const PROMPT =
  /^(?:>>> (?:import |from |[a-z_.]{1,40}\(|\w{1,40} = )|> (?:[A-Z]{3,7} \S|[A-Z][\w-]{1,40}: |\S{1,80}@\d))/;

interface Message {
  lines: string[];
  /** Whether the message was forwarded to us, and so is no part of an old thread. */
  isForwarded: boolean;
  /** The words of its "From" header. */
  sender?: string;
}

interface Boundary {
  /** How many lines the boundary takes up. */
  length: number;
  isForward: boolean;
  /** Whether the boundary is a line such as "On DATE, NAME wrote:". */
  isAttribution?: boolean;
  sender?: string;
}

/** A block of headers. A desk move has a From, a To and a Date too, but no subject, address or time of day. */
function headersAt(lines: string[], start: number, isExpected: boolean): Boundary | undefined {
  const found: Record<string, string> = {};
  let end = start;
  for (let at = start; at < start + 24 && at <= end + 1; at++) {
    const { value = '', ...kinds } = HEADER.exec(lines[at]?.slice(0, MAX_LINE) ?? '')?.groups ?? {};
    const kind = Object.keys(kinds).find((name) => kinds[name]);
    // A long header wraps, and the next one follows.
    const isWrapped = at === end && at > start && HEADER.test(lines[at + 1]?.slice(0, MAX_LINE) ?? '');
    if (!kind && !isWrapped && (at === start || lines[at]?.trim())) break;
    if (!kind) continue;
    found[kind] = `${found[kind] ?? ''}${value}`;
    end = at + 1;
  }
  const hasTime = FULL_DATE.test(found.date ?? '');
  const isMail = /\p{L}{3}|[^\0-~]/u.test(found.from ?? '')
    ? hasTime || 'subject' in found
    : /text\/(plain|html); ?charset/.test(found.other ?? '') && start === 0;
  if (
    end === start ||
    !(isMail || (isExpected && (hasTime || found.from || found.subject || /\d:\d\d/.test(found.date ?? ''))))
  )
    return undefined;
  // Headers with no date were pasted as an example, and the writer goes on below them.
  return { length: end - start, isForward: !found.date && !isExpected, sender: found.from };
}

function boundaryAt(lines: string[], at: number, expectsHeaders: boolean): Boundary | undefined {
  const line = lines[at] ?? '';
  if (line.length > MAX_LINE || !line.trim()) return undefined;
  if (FORWARD_MARKER.test(line)) return { length: 1, isForward: true };
  if (THREAD_MARKER.test(line)) return { length: 1, isForward: false };
  if (/\d|@/.test(line)) {
    const wrapped = `${line}\n${lines[at + 1]?.slice(0, MAX_LINE)}`;
    const length = [line, wrapped].findIndex((text) => ATTRIBUTION.some((pattern) => pattern.test(text))) + 1;
    if (length > 0) return { length, isForward: false, isAttribution: true };
  }
  return headersAt(lines, at, expectsHeaders);
}

const isQuoted = (line: string): boolean => /^ {0,2}>/.test(line);
const hasWords = (lines: string[]): boolean => lines.some((line) => /[\p{L}\d]/u.test(line));

/** The newest message first. */
function splitThread(lines: string[], subject: string): Message[] {
  const { forwards } = prefixesOf(subject);
  const isForward = forwards > 0;
  let current: Message = { lines: [], isForwarded: false };
  const messages = [current];
  let isEmpty = true;
  for (let at = 0; at < lines.length; ) {
    const expectsHeaders = messages.length === 1 ? isForward : isEmpty;
    const boundary = boundaryAt(lines, at, expectsHeaders);
    if (!boundary) {
      const line = lines[at++] ?? '';
      current.lines.push(line);
      isEmpty &&= !line.trim();
      continue;
    }
    at += boundary.length;
    // Where the quoted lines are marked, the writer may go on between and below them.
    if (boundary.isAttribution && lines.slice(at, at + 2).some(isQuoted) && !isForward) {
      current.lines.push('>', '>');
      continue;
    }
    // A marker and the headers below it begin one message.
    if (messages.length > 1 && isEmpty) continue;
    current = { lines: [], isForwarded: boundary.isForward || messages.length <= forwards, sender: boundary.sender };
    messages.push(current);
    isEmpty = true;
  }
  return messages;
}

function withoutQuotes(lines: string[], isReply: boolean): string[] {
  const isQuote = (line: string): boolean => isQuoted(line) && !PROMPT.test(line);
  // People also quote an error message so, but seldom with a blank line in it.
  const isThread = isReply || lines.some((line) => /^>+\s*$/.test(line));
  const isCurl = lines.some((line) => /^> [A-Z]{3,7} \S+ HTTP/.test(line));
  return isThread && !isCurl ? lines.filter((line) => !isQuote(line)) : lines;
}

/** Whether a sentence begins with the name that a "From" header begins with: "Pat wants a case opened". */
function namesSender(text: string, sender = ''): boolean {
  const [, name] = /^\W*(\p{Lu}\p{Ll}{2,})/u.exec(sender) ?? [];
  return name !== undefined && new RegExp(`(?:^|[.!?] )${name}(?: \\p{Lu}\\p{L}+)? \\p{Ll}`, 'mu').test(text);
}

/** "Our customer sent this": a few words with no fault or wish in them, and none of the subject's. */
function isCoverNote(text: string, subject: string): boolean {
  const inSubject = specificWordsOf(subject);
  const takesUpSubject = [...specificWordsOf(text)].some((word) => inSubject.has(word));
  return text.length <= COVER_NOTE && !takesUpSubject && ![complains, denies, wishes].some((sign) => sign(text));
}

/** Whether an earlier message is what the one above it is about, is an old thread, or may be either. */
function roleOf(
  { isForwarded, sender }: Message,
  text: string,
  above: string,
  subject: string,
): 'content' | 'unsure' | 'old' {
  const { isReply, rest } = prefixesOf(subject);
  if (isForwarded || !hasWords([above]) || (above.length < 80 && POINTS_BELOW.test(above))) return 'content';
  if (newMatterIn(above)) return 'old';
  const opening = above.slice(0, OPENING);
  const mayPoint = MAY_POINT_BELOW.test(opening);
  if (mayPoint && !isReply && specificWordsOf(opening).size < OWN_MATTER) return 'content';
  const own = specificWordsOf(isReply ? opening : `${rest}\n${opening}`);
  const shared = [...specificWordsOf(text.slice(0, OPENING))].filter((word) => own.has(word));
  const isPassedOn = !isReply && (namesSender(opening, sender) || isCoverNote(opening, rest));
  return mayPoint || isPassedOn || own.size < OWN_MATTER || shared.length >= SAME_MATTER ? 'unsure' : 'old';
}

function textOf(lines: string[], isReply: boolean): string {
  return withoutTrimmings(withoutQuotes(lines, isReply)).join('\n').trim();
}

/** Some programs mark a forwarded message's lines as quoted. */
function textBelow({ lines }: Message): string {
  const isMarked = lines.every((line) => isQuoted(line) || !line.trim());
  return textOf(isMarked ? lines.map((line) => line.replace(/^ {0,2}> ?/, '')) : lines, false);
}

export interface Mail {
  /** What was written to us: the newest message and any that it forwards, without their trimmings. */
  body: string;
  /** The messages below those, if they may be meant for us too. */
  earlier?: string;
}

/** Whoever attaches or forwards a mail passes on its whole thread, so nothing below that counts as old. */
export function readMail(text: string, subject = '', { isAttached = false } = {}): Mail {
  const [newest, ...others] = splitThread(text.split('\n'), subject);
  const kept = [textOf(newest?.lines ?? [], prefixesOf(subject).isReply)];
  const earlier: string[] = [];
  let isPassedOn = isAttached;
  for (const message of others) {
    const below = textBelow(message);
    const role = earlier.length > 0 ? 'old' : roleOf(message, below, kept.at(-1) ?? '', subject);
    if (role === 'old' && (!isPassedOn || earlier.length >= MAX_EARLIER)) break;
    (role === 'content' ? kept : earlier).push(below);
    isPassedOn ||= role === 'content';
  }
  return { body: kept.join('\n').trim(), earlier: earlier.join('\n') || undefined };
}

/** The subject of a mail that begins with its headers, or undefined if the text is no such mail. */
export function subjectIn(text: string): string | undefined {
  const lines = text.split('\n', 30);
  const headers = lines.slice(0, headersAt(lines, 0, false)?.length ?? 0).map((line) => HEADER.exec(line)?.groups);
  return headers.length > 0 ? (headers.find((header) => header?.subject)?.value?.trim() ?? '') : undefined;
}
