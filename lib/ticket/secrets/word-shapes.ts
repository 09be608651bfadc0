// What a credential looks like by itself, with no label beside it.
import { pattern, words } from '../patterns.js';

/** A word is cut where its letter case changes, and where digits begin or end. */
const RUNS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Names of products, types and machines that a number may follow. */
const NAME = words`
  id_ed, office, microsoft, windows, win, server, exchange, outlook, excel, dynamics, java, jdk, node, python, ubuntu,
  debian, postgres, oracle, hadoop, android, iphone, latitude, base, int, uint, float, utf, sha, http, oauth, log,
  job, host, hostname, error, code, task, step, item, line, room, floor, plant, site, disk, port, worker, agent,
  client, printer, pc, vlan, test, table, sheet, queue, version, build, release, tier, level, cluster`;
const NAME_WITH_NUMBER = pattern`^${NAME}\d`;

/** Such as Office365, Job_1338 or HostName_776. */
export function isNumberedName(word: string): boolean {
  return NAME_WITH_NUMBER.test(word) || /^[A-Za-z]+(?:_[A-Za-z]+)*_\d+$/.test(word);
}

/** Whether a run of letters can be pronounced. */
function isWord(run: string): boolean {
  if (run.length < 3 || /\d/.test(run)) return false;
  const vowels = run.match(/[aeiouy]/gi)?.length ?? 0;
  return vowels * 6 >= run.length && !/[^aeiouy]{5}|q(?![ul])|[jxzv].?[jxzq]|[jz][^aeiouyz]/i.test(run);
}

function shareOfWords(runs: string[], length: number): number {
  return runs.filter(isWord).join('').length / length;
}

/** Whether a word of letters and digits looks made by a machine. */
export function isRandom(word: string): boolean {
  const { length } = word;
  if (length < 8 || /^\d+$|^0x[\da-f]{1,16}$/i.test(word)) return false;
  if (/^[\da-f]+$/i.test(word) && length >= 12) return true;
  const runs = word.match(RUNS) ?? [];
  const numbers = runs.filter((run) => /\d/.test(run)).length;
  const isMixedCase = /[a-z]/.test(word) && /[A-Z]/.test(word);
  const wordShare = shareOfWords(runs, length);

  if (numbers === 0) {
    // A name in code has short parts too, but they are words or abbreviations.
    if (isMixedCase) return runs.length >= 5 && length / runs.length < 3 && wordShare < 0.55;
    return length >= 16 && (word.match(/[aeiouy]/gi)?.length ?? 0) * 4 < length && /[^aeiouy]{6}/i.test(word);
  }
  if (length >= 16) return runs.length >= 3 && (wordShare < 0.6 || numbers >= 4);
  return isMixedCase
    ? runs.length >= 4 && wordShare < 0.6
    : runs.length >= 5 || (runs.length === 4 && wordShare === 0 && length >= 10);
}

/** Like `isRandom`, for a word with separators in it, as in base64 or in a code that comes in groups. */
export function hasRandomPart(word: string): boolean {
  const parts = word.split(/[^A-Za-z\d]+/).filter(Boolean);
  if (parts.some(isRandom)) return true;
  const mixed = parts.filter((part) => /\d/.test(part) && /[A-Za-z]/.test(part) && part.length >= 4);
  const joined = parts.join('');
  const hasWord = parts.some((part) => /^[A-Za-z]{4,}$/.test(part) && isWord(part));
  const isNoHost = /[A-Z]/.test(word) || /^(?:[a-z\d]{4,6}-){2,}[a-z\d]{4,6}$/.test(word);
  return mixed.length >= 2 && !hasWord && isNoHost && joined.length >= 10 && isRandom(joined);
}

/** Shapes that have a sign and a digit, as a password does, and are none. */
const NO_PASSWORD = [
  // A part of Windows.
  /^(?:(?:System|Rundll|Regsvr|Kernel)32|Windows-125\d)$/,
  // A variable, a tag, a mention, or text that is encoded for an address.
  /^(?!\$[a-z]+\d)(?:[#@$%&*]\w+$|[#@]|.*%[\dA-F]{2}.*%[\dA-F]{2})/,
  // An inner class, a method, an object's hash, a package's version.
  /[A-Za-z]\$(?:[A-Z]\w*|\d\d?)(?:[.$]|$)(?<![a-z]\d{2,})|[A-Za-z]#[a-z]{3}|@(?=\d*[a-f])[\da-f]{6,8}$|[@^~]\d+\.\d|\w\.\w+[#$@]/,
];
/** Such as Summer2026, Blue42Horse, Tulip_red77 and Granite-4410. */
const WORDS_AND_NUMBER = [
  /^(?:[A-Z][a-z]{2,}){1,3}\d{2,}[A-Za-z]?$/,
  /^[A-Z][a-z]{3,}\d+[A-Z][a-z]{2,}$/,
  /^[A-Z][a-z]+[_-][A-Za-z][a-z]+\d{2,}$|^[A-Z][a-z]{3,}\.\d{4}$/,
  /^(?:[A-Za-z][a-z]{2,}-){0,3}[A-Z][a-z]{3,}-(?:\d{3,}[a-z]?|\d+-?[A-Z][a-z]+)$/,
];

/** Whether a word is built as people build passwords: a word with a number, and often a sign. */
export function isPasswordLike(word: string): boolean {
  if (word.length < 6 || word.length > 64 || !/[A-Za-z]/.test(word)) return false;
  if (NO_PASSWORD.some((shape) => shape.test(word))) return false;
  if (/[!#$%&*@^~£§]|[+?](?!$)/.test(word)) return /\d|[A-Za-z][!@$][A-Za-z]/.test(word);
  return !isNumberedName(word) && WORDS_AND_NUMBER.some((shape) => shape.test(word));
}
