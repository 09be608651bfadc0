// The head of a stack trace: the error, and the two frames nearest to it.
import { anyText } from '../language/match.js';
import { cut } from '../support/text.js';
import type { MaskedTicket } from './read.js';
import { maskLiterals } from './secrets/mask.js';
import { MASK } from './secrets/secret.js';
import { ticketText } from './ticket.js';

/** Longer lines are cut before they are looked at, which bounds every pattern below. */
const MAX_LINE = 300;
const MAX_SHOWN = 160;

/** Gives the head of the first trace in its language. */
type Reader = (lines: string[]) => string[] | undefined;

/** Java and .NET, which translates the word "at". */
const CALL_FRAME = new RegExp(
  String.raw`^\s*${anyText(({ technical }) => technical.frame)} [A-Za-z_$<][^\s(]*\.[^\s(]+\(.*[)…]`,
);
const JS_FRAME = /^\s*at .*(?:[/\\.]\S*:\d+:\d+\)?|\((?:<anonymous>|native)\))(?: \{)?\s*$/;
const AT_FRAME = new RegExp(`${CALL_FRAME.source}|${JS_FRAME.source}`);
const PHP_FRAME = /^\s*#\d+ (?:\S.*\.php\(\d+\)|\[internal function\]): /;
const RUBY_FRAME = /^\s*(?:from )?\S+:\d+:in [`']/;
const PYTHON_FRAME = /^\s*File ".*", line \d+/;
const GO_PLACE = /^\s*\S+\.go:\d+/;

/** The frames from `first` on, two at most. */
function framesFrom(lines: string[], first: number, frame: RegExp): string[] {
  return lines.slice(first, first + 2).filter((line) => frame.test(line));
}

const withAt: Reader = (lines) => {
  const first = lines.findIndex((line) => AT_FRAME.test(line));
  if (first < 1) return undefined;
  // A message may take several lines.
  const above = lines.slice(Math.max(0, first - 4), first);
  const error = above.findLast((line) => /\w(?:Exception|Error)\b|^Error:/.test(line)) ?? above.at(-1) ?? '';
  return [error, ...framesFrom(lines, first, AT_FRAME)];
};

/** Python's last frame is the nearest, and the error follows it. */
const python: Reader = (lines) => {
  const last = lines.findLastIndex((line) => PYTHON_FRAME.test(line));
  if (last < 0) return undefined;
  const [frame = '', ...below] = lines.slice(last, last + 3);
  const isError = (line: string): boolean =>
    /^\s*(?:[\w.]*(?:Error|Exception|Interrupt|Timeout)\b|\w+(?:\.\w+)+: )/.test(line);
  const end = below.findIndex(isError);
  return [frame, ...below.slice(0, end < 0 ? 2 : end + 1).map((line) => (isError(line) ? line : maskLiterals(line)))];
};

const go: Reader = (lines) => {
  const start = lines.findIndex((line) => /(?:^|\s)(?:panic|fatal error): |http: panic serving/.test(line));
  const isOurs = (line: string, at: number): boolean =>
    at > start && GO_PLACE.test(line) && !/\/src\/(?:runtime|net\/http)\//.test(line);
  const place = lines.findIndex(isOurs);
  return start < 0 || place < 0 ? undefined : [...new Set([start, place - 1, place])].map((at) => lines[at] ?? '');
};

/** Since 1.73, the message has a line of its own. */
const rust: Reader = (lines) => {
  const start = lines.findIndex((line) => /thread '.*' (?:\(\d+\) )?panicked at /.test(line));
  return start < 0 ? undefined : lines.slice(start, start + (lines[start]?.trimEnd().endsWith(':') ? 2 : 1));
};

/** Ruby's error is on its first frame's line, and Rails puts it above. */
const ruby: Reader = (lines) => {
  const first = lines.findIndex((line) => RUBY_FRAME.test(line));
  if (first < 0) return undefined;
  const hasError = /': /.test(lines[first] ?? '');
  const error = hasError ? lines[first] : lines[first - 1];
  return [error ?? '', ...framesFrom(lines, hasError ? first + 1 : first, RUBY_FRAME)].filter(Boolean);
};

/** PHP prints each call's arguments. */
const php: Reader = (lines) => {
  const first = lines.findIndex((line) => PHP_FRAME.test(line));
  if (first < 1) return undefined;
  const error = lines.slice(0, first).findLast((line) => !/^\s*(?:Stack trace:|\[stacktrace\])\s*$/.test(line));
  const frames = framesFrom(lines, first, PHP_FRAME).map((line) => line.replace(/(: [^(]*)\((?!\)).+/, '$1(…)'));
  return [error ?? '', ...frames];
};

function headOf(text: string): string | undefined {
  const lines = text
    .split('\n')
    .filter((line) => /[^\s~^]/.test(line))
    .map((line) => cut(line, MAX_LINE));
  for (const read of [rust, go, php, ruby, withAt, python]) {
    const head = read(lines);
    if (head) return head.map((line) => cut(withoutArguments(line), MAX_SHOWN)).join('\n');
  }
  return undefined;
}

/** An error's message may repeat a call, or a setting, with its values. */
function withoutArguments(line: string): string {
  return line.replace(/(?<=[([,=] ?|['"]: )(["'])(?:(?!\1).)+\1(?= ?[,)\]}])/g, `$1${MASK}$1`);
}

/** A log's entries begin with a time, or are JSON with the trace's line breaks escaped. */
function latestHeadOf(log: string): string | undefined {
  for (const entry of log.split(/\n(?=\W?\d{4}[-/]\d\d|\{")/).reverse()) {
    const stack = /"(?:stack\w*|exception|exc_info)": ?"((?:[^"\\]|\\.){1,5000})/i.exec(entry)?.[1];
    const head = headOf(stack?.replaceAll('\\n', '\n').replaceAll('\\t', '\t').replaceAll('\\"', '"') ?? entry);
    if (head) return head;
  }
  return undefined;
}

/** From what people wrote, or else from a file. */
export function stackHeadOf(ticket: MaskedTicket): { stackHead?: string; stackHeadFile?: string } {
  const written = headOf(ticketText(ticket)) ?? headOf(ticket.earlierMail ?? '');
  if (written) return { stackHead: written };
  for (const { name, text, picture } of ticket.files) {
    const stackHead = text && !picture && latestHeadOf(text);
    if (stackHead) return { stackHead, stackHeadFile: name };
  }
  return {};
}
