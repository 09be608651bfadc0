// What a log holds and a ticket seldom does: whole records of somebody else, who never chose to show them to the desk.
import { anyText, anyWord } from '../../language/match.js';
import { MASK } from './secret.js';

const PRIVATE_KEY =
  /(?:^|[_.-])(?:t?otp|pin|cv[vc]|exp|expiry|sid|[cx]srf|nonce|dob|mrn|ssn|street|zip|postcode|lat|lon|lng|user_?name)$|session|sessid|cookie|passw|(?:verif\w*|auth|sms|mfa|reset)[_-]?code|(?:first|last|full|given|family|sur|display|customer|patient)[_-]?name|birth|diagnos|salary|phone|(?:home|billing|shipping)[_-]?address/i;
const PAIR = /(?<![\w.-])([\w.-]{2,40})(=|["']\s?:\s?)("(?:[^"\\]|\\.){0,500}"|'[^']{0,500}'|[^\s,;&}"']+)/g;
/** Under the key "name", two capitalised words are a person, and one word a job or a host. */
const PERSON = /^["']\p{Lu}\p{Ll}+ \p{Lu}/u;
/** Under the key "user", one word may be a service's account. */
const LOGIN = /^["']?[a-z]+\.[a-z]+["']?$/i;

const CODE = new RegExp(
  String.raw`(?<label>${anyWord(({ credentials }) => credentials.oneTimeCode)}(?: ${anyText(({ grammar }) => grammar.is)}|:)? )\w{4,12}`,
  'gi',
);
const SQL =
  /\b(?:insert into|update \S+ set|where \S+ ?=|(?:create|alter) (?:user|role)|identified by|duplicate entry)/i;
/** Postgres quotes the row or the key that a statement failed on. */
const ROW = /(?<=Failing row contains \(|Key \([^()]{1,100}\)=\().*(?=\))/g;

/** A private IP address names a machine. A public one may be somebody's home. An access log's "2025:10:15:32" is a time. */
const PUBLIC_IP =
  /(?<![\w./])(?!(?:0|10|127)\.|192\.168\.|169\.254\.|172\.(?:1[6-9]|2\d|3[01])\.)(?:\d{1,3}\.){3}\d{1,3}(?!\.?\w)|(?<![\w:])(?!\d{4}(?::\d\d){3}(?![\w:]))[23][\da-f]{3}(?::[\da-f]{0,4}){3,7}(?![\w:])/gi;

/** Masks people's records in a log's line. Use it on top of the usual masking. */
export function maskRecords(line: string): string {
  const withoutLiterals = SQL.test(line) ? line.replace(/'(?:[^']|'')*'/g, `'${MASK}'`) : line;
  return withoutLiterals
    .replace(PAIR, (pair, key: string, sign: string, value: string) => {
      const isPrivate =
        PRIVATE_KEY.test(key) ||
        (/user$/i.test(key) && LOGIN.test(value)) ||
        (/name$|user$|customer$/i.test(key) && PERSON.test(value));
      return isPrivate ? key + sign + MASK : pair;
    })
    .replace(CODE, `$<label>${MASK}`)
    .replace(ROW, MASK)
    .replace(PUBLIC_IP, MASK);
}
