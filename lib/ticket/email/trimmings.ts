// What mail programs and companies add to one message: banners, signatures, footers and disclaimers.

import { anyText, anyWord, spaced, unspaced, wordPattern } from '../../language/match.js';
import { ERRORS } from '../error-forms.js';
import { anyOf, pattern, words } from '../patterns.js';
import { REQUEST_ID } from '../secrets/mask.js';
import { statusCodesIn } from '../status-codes.js';

/** No line of a signature is longer. */
const MAX_LINE = 160;

const DEVICE = words`iphone, ipad, android, outlook, mail, galaxy, samsung, blackberry, mobile, smartphone, phone, huawei, pixel`;
/** A line that a program added, wherever it stands. */
const MACHINE_LINE = pattern`${anyWord(({ mail }) => mail.machineLine).replaceAll('<device>', DEVICE)}`;
/** A warning above mail from outside. */
const BANNER = wordPattern(({ mail }) => mail.banner);
/** A sentence that only a disclaimer has. From there on, a message is all disclaimer. */
const DISCLAIMER = wordPattern(({ mail }) => mail.disclaimer);

const FAREWELL = anyText(({ signature }) => signature.farewell);
/** A farewell in one or two languages, perhaps with the writer's name. */
const SIGN_OFF = new RegExp(`^(?:${FAREWELL})(?: ?[/|] ?.{0,40}|[ ,，.。!！]*)$`, 'iu');
const SIGN_OFF_WITH_NAME = new RegExp(String.raw`^(?:${FAREWELL})[ ,]+(?<name>\p{L}{2,20}(?: \p{L}{1,20})?)\.?$`, 'iu');
const SEPARATOR = /^(?:--(?:=20)?|[-—–_=~*━─]{3,}|—)$/;

/** A line of contact details. */
const CONTACT = anyOf(
  pattern`^${anyText(({ signature }) => signature.phoneLabel)}\.? ?[:：.]? ?[+(\d][\d\s()./+-]{6,}`,
  pattern`^[+(\d][\d ()+-]{8,}$|^(?:${anyText(({ signature }) => signature.emailLabel)} ?[:：] ?)?[\w.+-]{1,64}@[\w.-]{1,100}$|^(?:web ?: ?)?www\.\S+$`,
  wordPattern(({ signature }) => signature.addressLine),
  /^[^.:!?]{2,50} [|·｜] [^:!?]{2,100}$/,
  pattern`^[^.:!?。，]{0,50}${anyWord(({ signature }) => signature.title)}\.?(?: [^\s\d]{2,6}|(?:,| ${anyText(({ signature }) => signature.afterTitle)}) [^.:!?。]{2,40})?$`,
);

const COMPLAINT = wordPattern(({ failure }) => failure.complaint);
/** A line that tells of a fault is never a signature's. */
const FAULT = anyOf(
  COMPLAINT,
  /\b(?:exception|traceback|panic)\b|^at \S+\(/,
  wordPattern(({ grammar }) => grammar.not),
);
const POSTSCRIPT = pattern`^${anyWord(({ signature }) => signature.postscript)}`;
const FIRST_PERSON = new RegExp(
  String.raw`(?<![\w'’/.-])${anyWord(spaced(({ grammar }) => grammar.firstPerson))}(?!\.\w)|${anyText(unspaced(({ grammar }) => grammar.firstPerson))}`,
);
const OPENS_WITH_AND = new RegExp(`^${anyWord(({ grammar }) => grammar.and)}`);

/** No banner or disclaimer speaks in the first person, or tells of a failed call. A ticket about phishing may read like one. */
function isByReporter(text: string): boolean {
  return FIRST_PERSON.test(text) || statusCodesIn(text).length > 0 || text.search(REQUEST_ID) >= 0;
}

function isDisclaimer(text: string): boolean {
  // A disclaimer that shares a line with the message begins with a sentence of its own.
  return DISCLAIMER.test(text) && sentencesOf(text).some((part) => DISCLAIMER.test(part.trim()) && !isByReporter(part));
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?] |[。！？])/);
}

const hasErrorCode = (line: string): boolean => ERRORS.some((form) => line.search(form) >= 0);

/** Short, and no sentence: a name, a title or a company. */
function isNameLike(line: string): boolean {
  if (FAULT.test(line) || hasErrorCode(line) || POSTSCRIPT.test(line) || statusCodesIn(line).length > 0) return false;
  if (CONTACT.test(line) || SIGN_OFF.test(line)) return true;
  return line.length <= 60 && line.split(' ').length <= 7 && !/[:：?？!。=(){}]|[a-z]{3}\.$|^[-*•\d]+ /.test(line);
}

const isName = (line = ''): boolean => /^(?:\p{Lu}[\p{L}.'-]{0,20}(?: (?:van |de |da |von )?|$)){2,4}$/u.test(line);

function signsOff(line: string, below: string[]): boolean {
  const name = SIGN_OFF_WITH_NAME.exec(line)?.groups?.name;
  const isFarewell =
    SIGN_OFF.test(line) || (name !== undefined && /^\p{Lu}/u.test(name)) || /^-\p{Lu}\p{Ll}+$/u.test(line);
  const [next, afterNext = ''] = below;
  if (isFarewell) return next === undefined || isNameLike(next) || POSTSCRIPT.test(next) || SEPARATOR.test(next);
  if (!SEPARATOR.test(line) || next === undefined || !isNameLike(next)) return false;
  // A rule is also drawn in logs and tables.
  return line === '--' || line === '—' || CONTACT.test(next) || CONTACT.test(afterNext);
}

/** Where the contact details at the end of a message with no farewell begin. Takes lines that are not blank. */
function startOfContacts(lines: string[]): number {
  let start = lines.length;
  for (let at = lines.length - 1; at >= Math.max(0, lines.length - 8); at--) {
    const line = lines[at] ?? '';
    if (line.length > MAX_LINE || !isNameLike(line)) break;
    // So is a name below the last sentence, if a job's title or a company follows it.
    const isSigned = isName(line) && at < lines.length - 1 && /[.!?,]$/.test(lines[at - 1] ?? '');
    if (CONTACT.test(line) || isSigned) start = at;
  }
  if (start < lines.length && start > 1 && isName(lines[start - 1])) start--;
  // After a colon, the contact details are what the message is about.
  return /[:：]$/.test(lines[start - 1] ?? '') ? lines.length : start;
}

/** A trace, an error or a request id, which no footer has. */
function isPasted(line: string): boolean {
  const isTrace = /^(?:at \S+\(|Traceback|\S{0,100}(?:Error|Exception)\b|ERROR\b)/.test(line);
  return (
    isTrace ||
    hasErrorCode(line) ||
    line.search(REQUEST_ID) >= 0 ||
    (!CONTACT.test(line) && statusCodesIn(line).length > 0)
  );
}

/** A short sentence by the writer, of themselves or of a fault. */
function isSaid(line: string): boolean {
  const isSentence = line.length <= 2 * MAX_LINE && line.split(' ').length >= 4 && !CONTACT.test(line);
  return isSentence && (FIRST_PERSON.test(line) || COMPLAINT.test(line));
}

/** The first line below a footer's start that is content, or the line that announces it. -1 if there is none. */
function startOfContent(footer: string[], isContent: (line: string) => boolean): number {
  const at = footer.findIndex((line, index) => index > 0 && isContent(line.slice(0, 500).trim()));
  return at > 1 && /[:：]\s*$/.test(footer[at - 1] ?? '') ? at - 1 : at;
}

function withoutSignature(lines: string[]): string[] {
  const filled = lines.flatMap((line, index) => (line.trim() ? { text: line.trim(), index } : []));
  const texts = filled.map(({ text }) => text);
  // A signature is near the end, and has something above it.
  const isStart = (text: string, at: number): boolean =>
    at > 0 && at >= texts.length - 25 && text.length <= MAX_LINE && signsOff(text, texts.slice(at + 1, at + 3));
  const signOff = texts.findIndex(isStart);
  const start = filled[signOff > 0 ? signOff : startOfContacts(texts)]?.index ?? lines.length;

  const signature = lines.slice(start);
  const postscript = signature.findIndex((line) => POSTSCRIPT.test(line.trim()));
  const goesOn = [postscript, startOfContent(signature, isPasted), startOfContent(signature, isSaid)].filter(
    (at) => at > 0,
  );
  return [
    ...lines.slice(0, start),
    ...(goesOn.length > 0 ? withoutSignature(signature.slice(Math.min(...goesOn))) : []),
  ];
}

/** The lines above the disclaimer. One that shares a line with the message is cut off at its sentence. */
function withoutDisclaimer(lines: string[]): string[] {
  const textAt = (at: number): string => (lines[at] ?? '').slice(0, 1000).trim();
  // A disclaimer may be wrapped over two lines.
  const start = lines.findIndex(
    (_, at) =>
      textAt(at) &&
      isDisclaimer(`${textAt(at)} ${textAt(at + 1)}`.trim()) &&
      (isDisclaimer(textAt(at)) || !DISCLAIMER.test(textAt(at + 1))),
  );
  // After a colon, the disclaimer is what the message is about.
  if (start < 0 || /[:：]\s*$/.test(lines.slice(0, start).findLast((line) => line.trim()) ?? '')) return lines;
  const sentences = sentencesOf(textAt(start));
  const first = sentences.findIndex((sentence) => isDisclaimer(sentence.trim()));
  const above = [...lines.slice(0, start), sentences.slice(0, Math.max(first, 0)).join('')];
  const pasted = startOfContent(lines.slice(start), (line) => isPasted(line) || POSTSCRIPT.test(line));
  if (above.some((line) => line.trim())) return pasted < 0 ? above : [...above, ...lines.slice(start + pasted)];
  // With nothing above it, a disclaimer is a banner, and ends with its paragraph or its line.
  return withoutLeadingParagraph(lines.slice(start + 1));
}

function withoutLeadingParagraph(lines: string[]): string[] {
  const goesOn = (line: string): boolean => /^[a-z]/.test(line) || DISCLAIMER.test(line.slice(0, 1000));
  const end = lines.findIndex((line) => !goesOn(line));
  return end < 0 ? [] : lines.slice(end);
}

/** A picture in a signature, and the copy of an address that Outlook puts after it. */
const LEFTOVERS = /\[(?:cid|image):[^[\]\n]{0,100}\]|<(?:mailto|tel):[^<>\n]{0,200}>/gi;

export function withoutTrimmings(message: string[]): string[] {
  let filled = 0;
  const lines = message
    .map((line) => line.replace(LEFTOVERS, ''))
    .filter((line, at) => {
      const text = line.slice(0, 500).trim();
      if (!text) return true;
      // If the sentence goes on, the ticket is about that footer.
      if (MACHINE_LINE.test(text)) return OPENS_WITH_AND.test(message[at + 1] || message[at + 2] || '');
      return ++filled > 4 || !BANNER.test(text) || /["“「]/.test(text) || isByReporter(text);
    });
  return withoutSignature(withoutDisclaimer(lines));
}
