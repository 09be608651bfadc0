// The suspicious standard, for whatever is copied, stored or shown to a model. It masks all that could be a credential
// or a person's data, labelled or not, and leaves the names of jobs, hosts, errors and commands.

import { anyWord, anyWordAndSpace } from '../../language/match.js';
import { matchesIn, oneOf } from '../patterns.js';
import { findSecrets, joinNamesAndValues } from './find.js';
import { maskPersonalData } from './personal.js';
import { MASK, merged, type Secret, type Span } from './secret.js';
import { findSettings } from './settings.js';
import { hasRandomPart, isPasswordLike, isRandom } from './word-shapes.js';

const REQUEST_ID_LABEL = oneOf(
  `${anyWord(({ technical }) => technical.requestIdPhrase)} `,
  String.raw`${anyWord(({ technical }) => technical.request)}[ _-]?id[\s:："'=#]{0,4}${anyWordAndSpace(({ grammar }) => grammar.is)}?["']?\s?`,
);
/** A request id looks random, and is what the engineer needs most. The id is the group. */
export const REQUEST_ID = new RegExp(
  String.raw`(?:${REQUEST_ID_LABEL}|(?=\breq[_-](?!id)))((?=[\w-]{0,64}\d)[A-Za-z\d][\w-]{5,79})(?![\w-])`,
  'gi',
);

const UUID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
/** A whole URL, or a path with a query. */
const ADDRESS = /\b[a-z][a-z\d+]{1,15}:\/\/[^\s"'<>]+|(?<![\w/.-])\/[\w/.{}~-]{1,200}\?[!#-&(-;=?-~]+/gi;
/** A run of characters that may be one credential. */
const WORD = /[!#-&*+\--9=?-Z^_a-z~£§]{6,}/g;

/** A Kubernetes pod, or a machine or disk on AWS. */
const MACHINE_NAME = /^(?:[a-z][a-z\d/-]{1,80}-[\da-f]{8,10}-[a-z\d]{5}|(?:i|vol|snap|ami|sg|vpc|subnet)-[\da-f]{17})$/;
const PYTHON_SOURCE_LINE = /(?<=File "[^\n]{1,300}", line \d{1,9}[^\n]{0,100}\n)(?! *File ")[ \t].*/g;

/** Each known secret is looked for in every text, so their number is limited. */
const MAX_KNOWN = 100;
/** Nearly every text is settled by its first pass. The limit keeps the time linear for any other. */
const MAX_PASSES = 4;

function isOpaque(part: string): boolean {
  return (
    hasRandomPart(part) ||
    (part.length >= 16 && [/\d/, /[A-Z]/, /[a-z]/, /^[\w=~-]+$/].every((test) => test.test(part)))
  );
}

/** An address keeps its host and its readable path. A query or a fragment may hold anything. */
function maskAddress(address: string): string {
  const [, path = '', query = '', punctuation = ''] =
    /^([^?#]*)(?:[?#](.*?))??((?<!\[masked)[.,;:)\]]{0,3})$/s.exec(address) ?? [];
  const parts = path.split('/').map((part, index) => (index > 2 && isOpaque(part) ? MASK : part));
  return `${parts.join('/')}${query ? `?${MASK}` : ''}${punctuation}`;
}

/** A path, a host, a class or a file's name. Base64 has slashes too. */
function isPath(value: string): boolean {
  const looksSo = /^[/.]|^[a-z]+\/[a-z]+\/|^[a-z][a-z\d-]*\.[a-z\d.-]+(?:[/$]|[A-Z][a-z]+[A-Z.]|$)|\.[a-z]{2,4}$/;
  return value.length < 200 && !/[+=]/.test(value) && looksSo.test(value);
}

function maskValue(value: string): string {
  if (isPasswordLike(value)) return MASK;
  if (MACHINE_NAME.test(value)) return value;
  if (!hasRandomPart(value)) {
    // Either half of "user/password".
    const halves = value.split('/');
    return halves.length === 2 ? halves.map((half) => (isPasswordLike(half) ? MASK : half)).join('/') : value;
  }
  if (!isPath(value)) return MASK;
  const hasRandomStep = value.split(/[^A-Za-z\d]+/).some(isRandom);
  return hasRandomStep ? value.replace(/[^/.]+/g, (step) => (hasRandomPart(step) ? MASK : step)) : value;
}

/** Keeps the name in `name=value`, and a sentence's punctuation. */
function maskWord(word: string): string {
  // Most words are just words.
  if (/^[A-Z]?[a-z]{0,15}[.!?]*$/.test(word)) return word;
  const [, name = '', value = '', punctuation = ''] =
    /^([\w.-]{1,60}=(?!=|$))?(.*?)([.?]{0,3}|(?<!\d.{0,3})!)$/s.exec(word) ?? [];
  return name + maskValue(value) + punctuation;
}

function maskSpans(text: string, spans: Span[]): string {
  const kept = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  return [...kept, text.slice(spans.at(-1)?.end ?? 0)].join(MASK);
}

/** Empties the string literals in a line of code. */
export function maskLiterals(line: string): string {
  return line.replace(/(["'`])(?:(?!\1)[^\\\n]|\\.){1,500}\1/g, `$1${MASK}$1`);
}

function maskUnlabelled(text: string): string {
  return maskPersonalData(text.replace(ADDRESS, maskAddress).replace(UUID, MASK)).replace(WORD, maskWord);
}

function maskAroundRequestIds(text: string): string {
  let masked = '';
  let from = 0;
  for (const { 0: whole, 1: id = '', index } of matchesIn(text, REQUEST_ID)) {
    const end = index + whole.length;
    masked += maskUnlabelled(text.slice(from, end - id.length)) + id;
    from = end;
  }
  return masked + maskUnlabelled(text.slice(from));
}

/** Masks texts that belong together: a value that is found to be a secret in one is masked in all. */
export class Masker {
  private readonly known = new Set<string>();
  private readonly spansIn = new Map<string, Span[]>();
  private knownPattern?: RegExp;

  /** Looks for secrets in a text, and gives their kinds. */
  learn(given: string): Secret['kind'][] {
    const text = joinNamesAndValues(given);
    const secrets = findSecrets(text);
    const settings = findSettings(text);
    this.spansIn.set(text, merged<Span>([...secrets, ...settings]));
    for (const { start, end } of secrets) this.learnValue(text.slice(start, end));
    for (const { start, end, isDistinctive } of settings) {
      // Half of the places are kept for the sure secrets of later texts.
      if (isDistinctive && this.known.size < MAX_KNOWN / 2) this.learnValue(text.slice(start, end));
    }
    return [...new Set(secrets.map(({ kind }) => kind))];
  }

  learnValue(value: string): void {
    if (value.length < 4 || value.length > 500 || this.known.size >= MAX_KNOWN) return;
    this.known.add(value);
    this.knownPattern = undefined;
  }

  /** A mask can change how its neighbours are read, so this repeats until nothing more is found. */
  mask(given: string): string {
    let text = given;
    for (let pass = 0; text && pass < MAX_PASSES; pass++) {
      const masked = this.maskOnce(text);
      if (masked === text) break;
      text = masked;
    }
    return text;
  }

  private maskOnce(given: string): string {
    const text = joinNamesAndValues(given);
    const spans = this.spansIn.get(text) ?? merged<Span>([...findSecrets(text), ...findSettings(text)]);
    const withoutSecrets = this.maskKnown(maskSpans(text, spans));
    return maskAroundRequestIds(withoutSecrets.replace(PYTHON_SOURCE_LINE, maskLiterals));
  }

  private maskKnown(text: string): string {
    if (this.known.size === 0) return text;
    const escaped = (value: string): string => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    // A short or plain secret is masked only as a whole word.
    const pattern = (value: string): string =>
      /^[A-Za-z]+$|^.{0,7}$/.test(value) ? `(?<![A-Za-z\\d[])${escaped(value)}(?![A-Za-z\\d])` : escaped(value);
    this.knownPattern ??= new RegExp(
      [...this.known]
        .sort((a, b) => b.length - a.length)
        .map(pattern)
        .join('|'),
      'g',
    );
    return text.replace(this.knownPattern, MASK);
  }
}

/** The text without whatever could be a credential or a person's data. */
export function mask(text: string): string {
  const masker = new Masker();
  masker.learn(text);
  return masker.mask(text);
}

/** Masking leaves this alone wherever it would leave a labelled request id alone. */
const STAND_IN = 'req_0own0id';

/** Makes a `mask` keep the ticket's own request id readable, also where it has no label. */
export function keepingRequestId(mask: (text: string) => string, id: string | undefined): (text: string) => string {
  // An id such as "password2" could be a label, which masking must see.
  if (!id || /pass|pwd|secret|token|key|session/i.test(id)) return mask;
  const own = new RegExp(`(?<!\\w)${id}(?![\\w-])`, 'gi');
  return (text) => mask(text.replace(own, STAND_IN)).replaceAll(STAND_IN, id);
}
