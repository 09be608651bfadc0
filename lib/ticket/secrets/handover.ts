// Finds the sentences that hand over a credential by its name. A password can be any word, so the whole sentence counts.

import {
  anyText,
  anyWord,
  EDGE,
  exactPattern,
  only,
  type Select,
  spaced,
  unspaced,
  wordPattern,
} from '../../language/match.js';
import { LANGUAGES } from '../../language/registry.js';
import { isKnownWord } from '../../language/vocabulary.js';
import { isCommand } from '../command.js';
import { matchesIn, oneOf, pattern } from '../patterns.js';
import * as credential from './credential-words.js';
import { findSecrets } from './find.js';

const PASSWORD = oneOf(
  credential.PASSWORD,
  `(?!${anyWord(({ handover }) => handover.noPin)})${credential.PIN}`,
  anyWord(({ handover }) => handover.maybePassword),
);
const KEY = oneOf(
  String.raw`(?!\B\w)${oneOf(credential.KEY, credential.TOKEN, credential.SECRET)}s?(?!\B\w)`,
  anyWord(({ handover }) => handover.maybeKey),
);
/** The words that can only mean a credential. */
const NAME = oneOf(credential.PASSWORD, credential.PIN, credential.KEY, credential.TOKEN, credential.SECRET);
const NAMES_PASSWORD = pattern`${PASSWORD}`;
export const NAMES_CREDENTIAL = pattern`${PASSWORD}|${KEY}`;

/**
 * One of the words, and then anything but a state such as "expired". A language's states count only after its own words,
 * or the English "-ing" would let "ist Schmetterling" through.
 */
function beforeValue(select: Select, gap = ' '): string {
  return anyText(
    spaced((language) => {
      const noState = (language.handover.state ?? []).map((state) => `(?!${state})`).join('');
      return select(language)?.map((word) => `${word}${gap}${noState}`);
    }),
  );
}

const IS = beforeValue(({ handover }) => handover.is);
const LEADS_TO_VALUE = beforeValue(({ handover }) => handover.leadsToValue);
const FRESH = beforeValue(
  ({ handover }) => handover.fresh && [`${oneOf(...handover.fresh)} (?:\\w+ )?<password>`],
  '[ ,]+(?![ ,])',
);
const NO_VALUE_AFTER_NAME = anyText(({ handover }) => handover.noValueAfterName);
const withNames = (source: string): string =>
  source
    .replaceAll('<password>', () => PASSWORD)
    .replaceAll('<key>', () => KEY)
    .replaceAll('<name>', () => oneOf(credential.PASSWORD, credential.PIN));

const UNSPACED_LEADS_TO_VALUE = anyText(unspaced(({ handover }) => handover.leadsToValue));
const UNSPACED_NAME = anyText(
  unspaced(({ credentials: { password, passcode = [], key, token = [], secret = [] }, handover }) => [
    ...password,
    ...passcode,
    ...key,
    ...token,
    ...secret,
    ...(handover.maybePassword ?? []),
  ]),
);

/** The ways to give a credential. They stay separate patterns, as V8 does not optimise one of over 20,000 characters. */
const HANDS_OVER = [
  // "PIN: …", "Your password is …"
  pattern`${PASSWORD}[^.]{0,60}?(?:[:：=|→]|->| [-–—](?= ))(?! ${anyText(({ handover }) => handover.opensClause)} \w+ \w)`,
  pattern`${PASSWORD}[^.]{0,60}? (?:${IS}|${LEADS_TO_VALUE})`,
  pattern`${KEY}(?: ${anyText(({ credentials }) => credentials.preposition)} [^.]{1,30}?)?(?:\s?[:：=|]| ${IS})`,
  // In Chinese or Japanese, Latin letters soon after the name.
  pattern`${UNSPACED_NAME}[^，、]{0,12}(?:${UNSPACED_LEADS_TO_VALUE}\s?[「“"]?[!-~]|[!-~]{4})`,
  // A Latin name in such a sentence: "token是…"
  pattern`(?=[a-z])${NAME} ?${UNSPACED_LEADS_TO_VALUE}\s?[「“"]?(?!null)[!-~]`,
  // A vague one counts only before "is": "WiFiは…"
  pattern`(?=[a-z])(?:${PASSWORD}|${KEY}) ?${anyText(unspaced(({ grammar }) => grammar.is))}\s?[「“"]?(?!null)[!-~]`,
  // Windows commands that take a password as it is.
  /\bnet user \S+ [^/*]|\bnet use .* \/u|ConvertTo-SecureString/i,
  // "New password sunshine"
  pattern`${EDGE}${withNames(FRESH)}(?!${NO_VALUE_AFTER_NAME})\S`,
  ...LANGUAGES.map((language) => pattern`${withNames(anyWord(only(language, ({ handover }) => handover.phrases)))}`),
];

/** An error's code is a name, and no credential. */
const HARMLESS_CODE = new RegExp(
  anyWord(({ handover }) => handover.harmlessCode),
  'gi',
);
/** Beside a credential's name, a number, or anything in quotes, may be it. */
const A_VALUE =
  /(?<![\w.-])\d[\d -]{2,}\d(?![\w.-]\w)(?<!\b[45]\d\d)(?! ?(?:ms|s|sec\w*|min\w*|bits?|bytes)\b)|["“「][^"”」]{3,40}["”」]/;
/** A sentence that may continue one which names a password. */
const CONTINUES = pattern`^${anyText(({ handover }) => handover.continues)}|^[!-~]+(?: [!-~]+)?$`;
const ANNOUNCES = new RegExp(String.raw`[:：]$|${anyText(({ handover }) => handover.below)}\W?$`);

const CHANGE_IT = wordPattern(({ handover }) => handover.changeIt);
const SIGNING_IN = wordPattern(({ credentials }) => credentials.signingIn);

/** Whether a password may stand in the text, however it is worded. */
export function speaksOfCredential(text: string): boolean {
  return NAMES_CREDENTIAL.test(text) || SIGNING_IN.test(text);
}

const AFTER_PASSWORD = new RegExp(
  `(?:${credential.PASSWORD}|${anyText(({ credentials }) => credentials.passcode)})${credential.QUALIFIER}?,? ([a-zà-ü]{4,})`,
  'gi',
);
const SAID_OF_PASSWORD = exactPattern(({ credentials }) => [
  ...(credentials.state ?? []),
  ...(credentials.compound ?? []),
]);

/** Whether the word for a password is followed by one that we do not know, as in "use the password marmalade". */
function mayNamePassword(text: string): boolean {
  return matchesIn(text, AFTER_PASSWORD).some(([, next = '']) => !isKnownWord(next) && !SAID_OF_PASSWORD.test(next));
}

/** A command's argument may be a password, if an option or a name beside it says so. */
const CREDENTIAL_OPTION = pattern`${credential.PASSWORD_IN_NAME}| /r?p[ :]|^\w*log[io]n `;

function handsOver(sentence: string, previous: string): boolean {
  const text = sentence.replace(HARMLESS_CODE, 'number');
  if (HANDS_OVER.some((way) => way.test(text)) || mayNamePassword(text) || findSecrets(sentence).length > 0)
    return true;
  if (isCommand(sentence) && CREDENTIAL_OPTION.test(sentence)) return true;
  if (NAMES_CREDENTIAL.test(text) && A_VALUE.test(text)) return true;
  const isAnnounced =
    NAMES_PASSWORD.test(previous) ||
    (ANNOUNCES.test(previous) &&
      (NAMES_CREDENTIAL.test(previous) || (SIGNING_IN.test(previous) && !text.includes(' '))));
  return isAnnounced && (CONTINUES.test(text) || /[:：]$/.test(previous));
}

/** A list of codes, or a user's name and then the password, goes on in short lines. */
const SHORT_LINE = /^(?:[!-~]+(?: [!-~]+){0,2})$(?<![.!?])/;

/** For each sentence of one comment, whether it may hand over a credential. */
export function handovers(sentences: string[]): boolean[] {
  let isHandover = false;
  return sentences.map((sentence, index) => {
    const goesOn = isHandover && SHORT_LINE.test(sentence);
    const isToChange = CHANGE_IT.test(`${sentence}\n${sentences[index + 1] ?? ''}`);
    isHandover = goesOn || isToChange || handsOver(sentence, sentences[index - 1] ?? '');
    return isHandover;
  });
}
