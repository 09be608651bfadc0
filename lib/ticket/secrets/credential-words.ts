// The words for a credential. The warning, the masking and the quotes all take them from here.

import { anyText } from '../../language/match.js';
import { OTHER_LANGUAGES } from '../../language/others.js';
import { oneOf } from '../patterns.js';

/** Words for a password that may end a longer name, as in PGPASSWORD. */
const PASSWORD_WORD = oneOf(
  anyText(({ credentials }) => credentials.password),
  ...OTHER_LANGUAGES.password,
);
/** Words for a password that are short enough to end an unrelated word. */
const SHORT_PASSWORD_WORD = oneOf(
  anyText(({ credentials }) => credentials.shortPassword),
  ...OTHER_LANGUAGES.shortPassword,
);
const PIN_WORD = anyText(({ credentials }) => credentials.pin);
const CODE_WORD = anyText(({ credentials }) => credentials.passcode);

/** After a caret, `PW` is a label printer's command. */
export const PASSWORD = `(?:${PASSWORD_WORD}|(?<![a-z^])${SHORT_PASSWORD_WORD}(?![a-z]))`;
export const PIN = `(?:(?<![a-z])${PIN_WORD}(?![a-z])|${CODE_WORD})`;
/** A word for a password anywhere in a setting's name, as in bindpw or dbSenha. */
export const PASSWORD_IN_NAME = `(?:${PASSWORD_WORD}|${SHORT_PASSWORD_WORD}|${CODE_WORD})`;

export const KEY = anyText(({ credentials }) => credentials.key);
export const TOKEN = anyText(({ credentials }) => credentials.token);
export const SECRET = anyText(({ credentials }) => credentials.secret);

const PREPOSITION = oneOf(
  anyText(({ credentials }) => credentials.preposition),
  ...OTHER_LANGUAGES.preposition,
);
const ADJECTIVE = oneOf(
  anyText(({ credentials }) => credentials.adjective),
  ...OTHER_LANGUAGES.adjective,
);
/** What may follow a credential's name and leave it one: "for the kiosk", "temporaire", "(staging)". */
export const QUALIFIER = String.raw`(?: ${PREPOSITION}(?: [^\s:=：,]{1,40}){1,3}?| ${ADJECTIVE}| ?[(（][^()（）\n]{1,40}[)）])`;
