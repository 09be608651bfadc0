// A password of plain words, given without a name, looks like any other remark: "Daffodil gets you started". No pattern
// finds it. So a short remark beside a repair is copied only if something ties it to the problem.

import { anyWord, wordPattern } from '../../language/match.js';
import { isBorrowedWord, isKnownWord } from '../../language/vocabulary.js';
import { isCommand } from '../command.js';
import { keysIn } from '../key.js';
import { pattern } from '../patterns.js';
import { ANY_WORK, EXPLAINS, KNOWN_REPAIR, MENU_PATH, STEP } from '../repairs.js';
import { specificWordsOf } from '../words.js';

/** A longer sentence is an explanation. */
const MAX_WORDS = 16;

const GREETING = pattern`^${anyWord(({ signature }) => signature.greeting)}[^.]{0,40}$`;
const TECHNICAL = wordPattern(
  ({ technical }) => technical.things,
  ({ technical }) => technical.version,
  ({ handover }) => handover.harmlessNumber,
  ({ handover }) => handover.unit,
);
/** A cause or a condition. A password is given in the present tense, and as an offer. */
const CIRCUMSTANCE = wordPattern(
  ({ support }) => support.pastState,
  ({ support }) => support.condition,
);
/** The choice of a quote needs these, to know whether the repair held. */
const TELLS_OUTCOME = wordPattern(
  ({ support }) => [...support.didNotHelp, ...support.stillBroken, ...support.givenUp, ...support.pending],
  ({ support }) => support.waiting,
);
/** Code, a path or an address. */
const NO_PROSE = /[=/\\{}]| --?[a-z]/i;

function looksHarmless(sentence: string, words: string[]): boolean {
  return (
    words.every(isKnownWord) ||
    words.some(isBorrowedWord) ||
    [ANY_WORK, EXPLAINS, CIRCUMSTANCE, TECHNICAL, TELLS_OUTCOME, MENU_PATH, STEP, NO_PROSE].some((sign) =>
      sign.test(sentence),
    ) ||
    isCommand(sentence) ||
    keysIn(sentence).length > 0
  );
}

/** Whether the comment's sentence at `index` is a short remark that is unrelated to the ticket. `story` is the ticket's own text. */
export function isAside(sentences: string[], index: number, story: string, isAccess: boolean): boolean {
  const sentence = sentences[index] ?? '';
  const words = sentence.match(/\p{sc=Latin}+/gu) ?? [];
  const before = sentences.slice(0, index);
  const isFirst = before.every((earlier) => GREETING.test(earlier));
  if (isFirst || words.length > MAX_WORDS || looksHarmless(sentence, words)) return false;
  // Before the first repair comes its cause.
  const leadsToRepair = ANY_WORK.test(sentences[index + 1] ?? '') && !before.some((one) => KNOWN_REPAIR.test(one));
  if (!isAccess && (leadsToRepair || !before.some((one) => ANY_WORK.test(one)))) return false;
  const topic = specificWordsOf([story, ...sentences.toSpliced(index, 1)].join('\n'));
  return ![...specificWordsOf(sentence)].some((word) => topic.has(word));
}
