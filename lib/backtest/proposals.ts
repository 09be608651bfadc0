// Proposes new scenarios from the commonest phrases in the titles of `general` tickets.

import { entriesOf } from '../language/match.js';
import { GENERAL, type Policy } from '../policy/schema.js';
import { fold } from '../support/text.js';
import { wordsOf } from '../ticket/words.js';
import type { Trial } from './replay.js';

const MAX_PROPOSALS = 10;
const MAX_WORDS = 3;
const MIN_TICKETS = 3;
/** A pasted rule comes before the built-in ones. It may take this many tickets from them for each `general` one. */
const MAX_TAKEN = 0.2;
/** A longer phrase says more, and is preferred if it has this share of a shorter one's tickets. */
const LONGER_PHRASE_SHARE = 0.6;
/** A team is usual if it took this share of the tickets. */
const USUAL_TEAM_SHARE = 0.5;

/** Words that appear in tickets of every kind, and so are never proposed alone. */
const VAGUE = new Set(entriesOf(({ search }) => [...search.stopWords, ...search.vague, ...(search.inAnyTitle ?? [])]));

export interface Proposal {
  phrase: string;
  /** How many `general` tickets it would match that no earlier proposal does. */
  tickets: number;
  example: string;
  /** `of` is how many of the matched tickets have a team. */
  usualTeam?: { name: string; tickets: number; of: number };
}

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** Returns the title's short phrases, in the form that a rule's `summary` would match. */
function phrasesIn(title: string): Set<string> {
  const phrases = new Set<string>();
  // A phrase crosses no punctuation, number or mask.
  for (const clause of fold(title).split(/\[masked\]|[^\p{L}\p{M}\d_' -]|\b\d[\d-]*\b| - /u)) {
    const words = [...segmenter.segment(clause)].filter(({ isWordLike }) => isWordLike);
    const isWord = ({ segment }: Intl.SegmentData): boolean => wordsOf(segment).length > 0 && segment.length > 1;
    for (const [start, first] of words.entries()) {
      for (const last of words.slice(start, start + MAX_WORDS)) {
        const phrase = clause.slice(first.index, last.index + last.segment.length);
        const isVague = first === last && VAGUE.has(phrase);
        if (isWord(first) && isWord(last) && !isVague) phrases.add(phrase);
      }
    }
  }
  return phrases;
}

function usualTeamOf(trials: Trial[]): Proposal['usualTeam'] {
  const teams = trials.flatMap(({ team }) => team?.name ?? []);
  const counted = [...new Set(teams)].map((name) => ({
    name,
    tickets: teams.filter((team) => team === name).length,
    of: teams.length,
  }));
  return counted.find(({ tickets, of }) => tickets > USUAL_TEAM_SHARE * of && tickets > 1);
}

function countPhrases(titles: Set<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const phrase of titles.flatMap((phrases) => [...phrases])) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  return counts;
}

export function propose(all: Trial[], { scenarios }: Policy): Proposal[] {
  const names = new Set(scenarios.map(({ name }) => fold(name)));
  const titled = all
    .filter(({ ticket, scenario }) => scenario && !ticket.restricted)
    .map((trial) => ({ trial, phrases: phrasesIn(trial.masked.summary) }));
  const elsewhere = countPhrases(
    titled.filter(({ trial }) => trial.scenario !== GENERAL).map(({ phrases }) => phrases),
  );
  let left = titled.filter(({ trial }) => trial.scenario === GENERAL);
  const proposals: Proposal[] = [];
  while (proposals.length < MAX_PROPOSALS) {
    const common = [...countPhrases(left.map(({ phrases }) => phrases))]
      .filter(([phrase, count]) => count >= MIN_TICKETS && !names.has(phrase))
      .filter(([phrase, count]) => (elsewhere.get(phrase) ?? 0) <= MAX_TAKEN * count)
      .sort((a, b) => b[1] - a[1]);
    const [commonest, most = 0] = common[0] ?? [];
    if (!commonest) break;
    const longer = common.filter(
      ([phrase, count]) => phrase.includes(commonest) && count >= LONGER_PHRASE_SHARE * most,
    );
    const [phrase = commonest] = longer.sort((a, b) => b[0].length - a[0].length)[0] ?? [];

    const trials = left.filter(({ phrases }) => phrases.has(phrase)).map(({ trial }) => trial);
    proposals.push({
      phrase,
      tickets: trials.length,
      example: trials.at(-1)?.ticket.key ?? '',
      usualTeam: usualTeamOf(trials),
    });
    left = left.filter(({ phrases }) => !phrases.has(phrase));
  }
  return proposals;
}
