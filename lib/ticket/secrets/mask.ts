// The suspicious standard, for whatever is copied, stored or shown to a model. It masks all that could be a credential
// or a person's data, labelled or not, and leaves the names of jobs, hosts, errors and commands.
import { findSecrets, joinNamesAndValues } from './find.js';
import { maskPersonalData } from './personal.js';
import { MASK, type Secret } from './secret.js';
import { hasRandomPart, isPasswordLike, isRandom } from './word-shapes.js';

/** A request id looks random, and is what the engineer needs most. The id is the group. */
export const REQUEST_ID =
  /(?:(?:request|\breq|trace|correlation|\blog|korrelations|anfrage|请求|リクエスト)[ _-]?id[\s:："'=#]{0,4}(?:is |was |lautet |是|为|は)?["']?\s?|(?=\breq[_-](?!id)))((?=[\w-]{0,64}\d)[A-Za-z\d][\w-]{5,79})(?![\w-])/gi;

const UUID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
/** A whole one, or a path with a query. */
const ADDRESS = /\b[a-z][a-z\d+]{1,15}:\/\/[^\s"'<>]+|(?<![\w/.-])\/[\w/.{}~-]{1,200}\?[!#-&(-;=?-~]+/gi;
/** A run of characters that may be one credential. */
const WORD = /[!#-&*+\--9=?-Z^_a-z~£§]{6,}/g;

/** Each is looked for in every text, so there is a limit. */
const MAX_KNOWN = 100;

/** An address keeps its host and its readable path. A query or a fragment may hold anything. */
function maskAddress(address: string): string {
  const [, path = '', query = '', tail = ''] = /^([^?#]*)(?:[?#](.*?))??([.,;:)\]]{0,3})$/s.exec(address) ?? [];
  const isOpaque = (part: string): boolean =>
    hasRandomPart(part) || (part.length >= 16 && /^(?=.*\d)(?=.*[A-Z])[\w=~-]+$/.test(part) && /[a-z]/.test(part));
  const parts = path.split('/').map((part, index) => (index > 2 && isOpaque(part) ? MASK : part));
  return `${parts.join('/')}${query ? `?${MASK}` : ''}${tail}`;
}

function maskWord(word: string): string {
  // Most words are just words.
  if (/^[A-Z]?[a-z]{0,15}[.!?]*$/.test(word)) return word;
  const [, name = '', value = '', end = ''] =
    /^([\w.-]{1,60}=(?!=|$))?(.*?)([.?]{0,3}|(?<!\d.{0,3})!)$/s.exec(word) ?? [];
  if (isPasswordLike(value)) return name + MASK + end;
  if (!hasRandomPart(value)) {
    // Either half of "user/password".
    return (
      name +
      value.replace(/[^/]+/g, (part) => (value.split('/', 3).length === 2 && isPasswordLike(part) ? MASK : part)) +
      end
    );
  }
  const isPath =
    /^[/.]|^[a-z]+\/[a-z]+\/|^[a-z][a-z\d-]*\.[a-z\d.-]+(?:[/$]|[A-Z][a-z]+[A-Z.]|$)|\.[a-z]{2,4}$/.test(value) &&
    !/[+=]/.test(value) &&
    value.length < 200;
  if (!isPath || !value.split(/[^A-Za-z\d]+/).some(isRandom)) return name + (isPath ? value : MASK) + end;
  return name + value.replace(/[^/.]+/g, (part) => (hasRandomPart(part) ? MASK : part)) + end;
}

function maskSpans(text: string, spans: Secret[]): string {
  const kept = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  return [...kept, text.slice(spans.at(-1)?.end ?? 0)].join(MASK);
}

/** The line of source below a frame of a Python trace, or any line of it that is a call, may hold a literal. */
export function maskLiterals(line: string): string {
  return line.replace(/(["'`])(?:(?!\1)[^\\\n]|\\.){1,500}\1/g, `$1${MASK}$1`);
}

function maskUnlabelled(text: string): string {
  return maskPersonalData(text.replace(ADDRESS, maskAddress).replace(UUID, MASK)).replace(WORD, maskWord);
}

/** Masks texts that belong together: a value that is found to be a secret in one is masked in all. */
export class Masker {
  private readonly known = new Set<string>();
  private readonly secretsIn = new Map<string, Secret[]>();
  private knownPattern?: RegExp;

  /** Looks for secrets in a text, and gives their kinds. */
  learn(given: string): Secret['kind'][] {
    const text = joinNamesAndValues(given);
    const secrets = findSecrets(text);
    this.secretsIn.set(text, secrets);
    for (const { start, end } of secrets) this.learnValue(text.slice(start, end));
    return [...new Set(secrets.map(({ kind }) => kind))];
  }

  learnValue(value: string): void {
    if (value.length < 4 || value.length > 500 || this.known.size >= MAX_KNOWN) return;
    this.known.add(value);
    this.knownPattern = undefined;
  }

  mask(given: string): string {
    if (!given) return given;
    const text = joinNamesAndValues(given);
    const withoutSecrets = this.maskKnown(maskSpans(text, this.secretsIn.get(text) ?? findSecrets(text)));
    const withoutLiterals = withoutSecrets.replace(
      /(?<=File "[^\n]{1,300}", line \d{1,9}[^\n]{0,100}\n)(?! *File ")[ \t].*/g,
      maskLiterals,
    );

    // Everything between the request ids.
    const ids = [...withoutLiterals.matchAll(REQUEST_ID)].map(({ 0: whole, 1: id = '', index }) => ({
      id,
      end: index + whole.length,
    }));
    const between = (from = 0, to?: number): string => maskUnlabelled(withoutLiterals.slice(from, to));
    return (
      ids.map(({ id, end }, index) => between(ids[index - 1]?.end, end - id.length) + id).join('') +
      between(ids.at(-1)?.end)
    );
  }

  private maskKnown(text: string): string {
    if (this.known.size === 0) return text;
    const escaped = (value: string): string => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    // A short or plain one only as a whole word.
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
