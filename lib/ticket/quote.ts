// Which sentences of a comment may be copied into another ticket's note.

import { anyWord, EDGE, wordPattern } from '../language/match.js';
import { OTHER_LANGUAGES } from '../language/others.js';
import { oneLine } from '../support/text.js';
import { readMail } from './email/thread.js';
import { anyOf, oneOf, pattern } from './patterns.js';
import { isAside } from './secrets/asides.js';
import { handovers, NAMES_CREDENTIAL } from './secrets/handover.js';
import type { Masker } from './secrets/mask.js';
import { MASK } from './secrets/secret.js';
import { isAboutAccess, withoutUnnamed } from './secrets/unnamed.js';
import { understood } from './understood.js';

/** Far more than a quote shows. */
const MAX_READ = 4000;
/** This much of a description says what its ticket is about. */
const MAX_STORY = 1000;

const PERSONAL = wordPattern(({ personal }) => personal.details);
/** Somebody's health or standing, which needs no number beside it. */
const PRIVATE_MATTER = anyOf(
  wordPattern(({ personal }) => personal.privateMatter),
  pattern`${EDGE}${oneOf(...OTHER_LANGUAGES.privateMatter)}`,
);

/** A number of six to eight digits may be a one-time code. */
const BARE_NUMBER = new RegExp(
  String.raw`(?=\d)(?<![\w.:#-]|${anyWord(({ handover }) => handover.numbered)} )\d{3}[ -]?\d{3,5}(?![\w-]|\.\d)`,
  'gi',
);

/** A comment's sentences, without a mail's signature, footer and quoted thread. */
export function sentencesOf(comment: string): string[] {
  return readMail(comment.slice(0, MAX_READ))
    .body.split(/\n|(?<=[.!?])(?<!(?:^|\n)\d\d?\.) (?![a-z]\S*\.?$)|(?<=[。！？])/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** The ticket that a comment is on. `mask` knows its secrets. */
interface Context extends Pick<Masker, 'mask'> {
  summary?: string;
  description?: string;
}

function isPersonal(sentence: string): boolean {
  return PRIVATE_MATTER.test(sentence) || (PERSONAL.test(sentence) && /\d/.test(sentence));
}

/** Empties each sentence that is in an unknown language, or that may give a password without naming it. */
function withoutDoubtful(sentences: string[], { summary, description }: Context): string[] {
  const isUnderstood = understood(sentences);
  const isAccess = isAboutAccess([summary, ...sentences].join('\n'));
  const story = [summary, description?.slice(0, MAX_STORY)].join('\n');
  return sentences.map((sentence, index) =>
    isUnderstood[index] && !isAside(sentences, index, story, isAccess) ? withoutUnnamed(sentence, isAccess) : '',
  );
}

/** The sentences of a comment that are fit to be copied, masked. A program's message is spared the tests for prose. */
export function quotable(comment: string, ticket: Context, { isByProgram = false } = {}): string[] {
  const sentences = sentencesOf(comment);
  const isHandover = handovers(sentences);
  const kept = isByProgram ? sentences : withoutDoubtful(sentences, ticket);
  return sentences.flatMap((sentence, index) => {
    if (isHandover[index] || !kept[index] || isPersonal(sentence)) return [];
    const masked = ticket.mask(kept[index]).replace(BARE_NUMBER, MASK);
    return masked.includes(MASK) && NAMES_CREDENTIAL.test(sentence) ? [] : oneLine(masked);
  });
}
