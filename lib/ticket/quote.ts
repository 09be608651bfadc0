// Quoting somebody's comment into another ticket. A password can be any word, so a sentence that may hand one over goes.

import { anyText, anyWord, spaced, unspaced, wordPattern } from '../language/match.js';
import { oneLine } from '../support/text.js';
import { mailBody } from './email/thread.js';
import { oneOf, pattern } from './patterns.js';
import * as credential from './secrets/credential-words.js';
import { findSecrets } from './secrets/find.js';
import type { Masker } from './secrets/mask.js';
import { MASK } from './secrets/secret.js';
import { understood } from './understood.js';

/** Far more than a quote shows. */
const MAX_READ = 4000;

const PASSWORD = oneOf(
  credential.PASSWORD,
  `(?!${anyWord(({ handover }) => handover.noPin)})${credential.PIN}`,
  anyWord(({ handover }) => handover.maybePassword),
);
const KEY = oneOf(
  String.raw`(?!\B\w)${oneOf(credential.KEY, credential.TOKEN, credential.SECRET)}s?(?!\B\w)`,
  anyWord(({ handover }) => handover.maybeKey),
);
const NAMES_PASSWORD = pattern`${PASSWORD}`;
const NAMES_CREDENTIAL = pattern`${PASSWORD}|${KEY}`;

/** What follows "is" when a sentence tells of a credential and does not give it. */
const STATE = anyText(({ handover }) => handover.state);
const IS = anyText(({ handover }) => handover.is);
/** "Is" or "to", and then a value. A language's states count only after its own words: "ist Schmetterling" has none. */
const LEADS_TO_VALUE = anyText(
  spaced(({ handover: { is = [], leadsToValue = [], state = [] } }) =>
    [...is, ...leadsToValue].map((word) => `${word} ${state.map((one) => `(?!${one})`).join('')}`),
  ),
);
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

/** The ways to give a credential. They stay separate patterns, as V8 does not optimise a very long one. */
const HANDS_OVER = [
  // "PIN: …", "Your password is …"
  pattern`${PASSWORD}[^.]{0,60}?(?:[:：=|→]|->| [-–—](?= ))(?! ${anyText(({ handover }) => handover.opensClause)} \w+ \w)`,
  pattern`${PASSWORD}[^.]{0,60}? ${LEADS_TO_VALUE}`,
  pattern`${KEY}(?: ${anyText(({ credentials }) => credentials.preposition)} [^.]{1,30}?)?(?:\s?[:：=|]| ${IS} (?!${STATE}))`,
  // In Chinese or Japanese, Latin letters soon after the name.
  pattern`${UNSPACED_NAME}[^，、]{0,12}(?:${UNSPACED_LEADS_TO_VALUE}\s?[「“"]?[!-~]|[!-~]{4})`,
  // A Latin name in such a sentence: "token是…"
  pattern`(?=[a-z])(?:${PASSWORD}|${KEY}) ?${UNSPACED_LEADS_TO_VALUE}\s?[「“"]?[!-~]`,
  // "New password sunshine"
  pattern`${anyWord(({ handover }) => handover.fresh)} (?:\w+ )?${PASSWORD}(?! (?:${STATE}|${anyText(({ handover }) => handover.noValueAfterName)}))[ ,]+\S`,
  pattern`${anyWord(({ handover }) => handover.phrases).replace(/<password>|<key>/g, (name) => (name === '<key>' ? KEY : PASSWORD))}`,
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

const PERSONAL = wordPattern(({ personal }) => personal.details);
/** Somebody's health or standing, which needs no number beside it. */
const PRIVATE_MATTER = wordPattern(({ personal }) => personal.privateMatter);

/** A number of six to eight digits may be a one-time code. */
const BARE_NUMBER = new RegExp(
  String.raw`(?=\d)(?<![\w.:#-]|${anyWord(({ handover }) => handover.numbered)} )\d{3}[ -]?\d{3,5}(?![\w-]|\.\d)`,
  'gi',
);

function handsOver(sentence: string, previous: string): boolean {
  const text = sentence.replace(HARMLESS_CODE, 'number');
  if (HANDS_OVER.some((way) => way.test(text)) || findSecrets(sentence).length > 0) return true;
  if (NAMES_CREDENTIAL.test(text) && A_VALUE.test(text)) return true;
  const isAnnounced = NAMES_PASSWORD.test(previous) || (NAMES_CREDENTIAL.test(previous) && ANNOUNCES.test(previous));
  return isAnnounced && (CONTINUES.test(text) || /[:：]$/.test(previous));
}

/** A comment's sentences, without a mail's signature, footer and quoted thread. */
export function sentencesOf(comment: string): string[] {
  return mailBody(comment.slice(0, MAX_READ))
    .split(/\n|(?<=[.!?]) (?![a-z]\S*\.?$)|(?<=[。！？])/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** The sentences of a comment that are fit to be copied. `masker` knows its ticket's secrets. */
export function quotable(comment: string, masker: Pick<Masker, 'mask'>): string[] {
  const sentences = sentencesOf(comment);
  const isUnderstood = understood(sentences);
  let wasHandedOver = false;
  return sentences.flatMap((sentence, index) => {
    // A list of codes, or a user's name and then the password, goes on in short lines.
    const goesOn = wasHandedOver && /^(?:[!-~]+(?: [!-~]+){0,2})$(?<![.!?])/.test(sentence);
    wasHandedOver = goesOn || handsOver(sentence, sentences[index - 1] ?? '');
    if (wasHandedOver || !isUnderstood[index]) return [];
    const masked = masker.mask(sentence).replace(BARE_NUMBER, MASK);
    const isSensitive = masked.includes(MASK) && NAMES_CREDENTIAL.test(sentence);
    const isPersonal = PRIVATE_MATTER.test(sentence) || (PERSONAL.test(sentence) && /\d/.test(sentence));
    return isSensitive || isPersonal ? [] : oneLine(masked);
  });
}
