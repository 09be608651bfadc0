// Suggests a ticket's team by a vote of the most similar resolved tickets. docs/performance.md gives its accuracy.
import type { Terms } from './terms.js';

/** How many of the newest resolved tickets may vote. */
export const EXAMPLES = 5000;
const WORDS_PER_TICKET = 40;
const TITLE_REPEATS = 3;
const NAME_REPEATS = 2;
/** Smoothing: rarity assumes this many extra tickets without the word. */
const UNSEEN_TICKETS = 20;

const MAX_VOTERS = 15;
/** A voter's similarity must exceed this share of the best similarity. */
const NEAR = 0.5;
/** The weight of "none of these", so that weak similarities cannot make a confident vote. */
const DOUBT = 0.1;
const MIN_VOTES = 2;

/**
 * Some teams are wrongly voted for more often than others, as when a night shift takes whatever comes. `weight` is how
 * far a team's track record moves the confidence in it, and `halfAt` is how many wins give half of that effect.
 */
const RECORD = { weight: 1.5, halfAt: 10 };
/** The newest trials set the confidence cut-off: the lowest at which the share `right` of the votes was correct. */
const TRIALS = { kept: 1000, atLeast: 10, right: 0.87 };
/** Never suggest a team below this confidence. */
const MIN_CONFIDENCE = 0.55;
/** A team that takes this share of all tickets is never suggested, since naming it says nothing. */
const NEARLY_ALL = 0.95;

export interface Suggestion {
  team: string;
  /** `votes` out of the `of` most similar tickets went to this team. */
  votes: number;
  of: number;
}

/** Weights by word, heaviest first. */
type Vector = [word: number, weight: number][];

function add<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** Counts only the ticket's original words: answers and replies may be added later, and would inflate the trials. */
function countWords({ title, body, described, names }: Terms): Map<number, number> {
  const counts = new Map<number, number>();
  for (const [, ...words] of title) for (const word of words) add(counts, word, TITLE_REPEATS);
  for (const [, ...words] of body.slice(0, described)) for (const word of words) add(counts, word);
  for (const name of names?.main ?? []) add(counts, name, NAME_REPEATS);
  return counts;
}

/** Predicts each ticket's team before learning it (a trial), and so calibrates the confidence needed on this desk. */
export class Router {
  private readonly teams: string[] = [];
  private readonly ticketsByTeam = new Map<string, number>();
  private readonly ticketsByWord = new Map<number, number>();
  /** By word: a flat list of pairs, each a ticket's index in `teams` and the word's weight in that ticket. */
  private readonly postings = new Map<number, number[]>();
  /** By team: the votes that it won, and how many more of those were right than their vote shares predicted. */
  private readonly wins = new Map<string, number>();
  private readonly surplus = new Map<string, number>();
  private readonly trials: { confidence: number; isRight: boolean }[] = [];
  private cutOff?: number;

  /** Takes resolved tickets, oldest first. */
  learn(terms: Terms, team: string): void {
    const counts = countWords(terms);
    const vector = this.vector(counts);
    const vote = this.vote(vector);
    this.trials.push({ confidence: vote?.confidence ?? 0, isRight: vote?.team === team });
    if (this.trials.length > TRIALS.kept) this.trials.shift();
    this.cutOff = undefined;
    if (vote && vote.share > 0.5) {
      add(this.wins, vote.team);
      add(this.surplus, vote.team, Number(vote.team === team) - vote.share);
    }

    for (const word of counts.keys()) add(this.ticketsByWord, word);
    for (const [word, weight] of vector) {
      if (!this.postings.has(word)) this.postings.set(word, []);
      this.postings.get(word)?.push(this.teams.length, weight);
    }
    this.teams.push(team);
    add(this.ticketsByTeam, team);
  }

  /** Returns undefined unless votes with this much confidence have been right often enough. */
  suggest(terms: Terms): Suggestion | undefined {
    this.cutOff ??= this.findCutOff();
    const vote = this.cutOff < Infinity ? this.vote(this.vector(countWords(terms))) : undefined;
    if (!vote || vote.confidence < this.cutOff) return undefined;
    const { team, votes, of } = vote;
    return (this.ticketsByTeam.get(team) ?? 0) < NEARLY_ALL * this.teams.length ? { team, votes, of } : undefined;
  }

  private findCutOff(): number {
    const sure = this.trials.filter(({ confidence }) => confidence >= MIN_CONFIDENCE);
    sure.sort((a, b) => b.confidence - a.confidence);
    let right = sure.filter(({ isRight }) => isRight).length;
    let cutOff = MIN_CONFIDENCE;
    // Drop the least confident trials until the rest are right often enough. One extra trial is counted as wrong, so
    // that a short lucky run proves little.
    while (sure.length >= TRIALS.atLeast && right / (sure.length + 1) < TRIALS.right) {
      right -= Number(sure.pop()?.isRight);
      cutOff = sure.at(-1)?.confidence ?? Infinity;
    }
    return sure.length >= TRIALS.atLeast ? cutOff : Infinity;
  }

  private vector(counts: Map<number, number>): Vector {
    const rarity = (word: number): number =>
      Math.log((this.teams.length + UNSEEN_TICKETS) / ((this.ticketsByWord.get(word) ?? 0) + 1));
    const all: Vector = [...counts].map(([word, times]) => [word, (1 + Math.log(times)) * rarity(word)]);
    const length = Math.hypot(...all.map(([, weight]) => weight));
    const heaviest = all.sort((a, b) => b[1] - a[1]).slice(0, WORDS_PER_TICKET);
    return heaviest.map(([word, weight]) => [word, weight / length]);
  }

  private mostSimilar(vector: Vector): { team: string; similarity: number }[] {
    const oldest = Math.max(0, this.teams.length - EXAMPLES);
    const scores = new Float32Array(this.teams.length - oldest);
    for (const [word, weight] of vector) {
      const posting = this.postings.get(word) ?? [];
      for (let at = posting.length - 2; at >= 0 && (posting[at] as number) >= oldest; at -= 2) {
        const place = (posting[at] as number) - oldest;
        scores[place] = (scores[place] as number) + weight * (posting[at + 1] as number);
      }
    }
    const least = NEAR * scores.reduce((best, score) => Math.max(best, score), 0);
    const near: { team: string; similarity: number }[] = [];
    scores.forEach((similarity, place) => {
      if (similarity > least) near.push({ team: this.teams[oldest + place] as string, similarity });
    });
    return near
      .reverse()
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, MAX_VOTERS);
  }

  /** Returns undefined unless one team has a majority of the votes. `share` is its share of their weight. */
  private vote(vector: Vector): (Suggestion & { share: number; confidence: number }) | undefined {
    const voters = this.mostSimilar(vector);
    const weights = new Map<string, number>();
    for (const { team, similarity } of voters) add(weights, team, similarity ** 2);
    const [team, weight = 0] = [...weights].sort((a, b) => b[1] - a[1])[0] ?? [];
    const votes = voters.filter((voter) => voter.team === team).length;
    if (!team || votes < MIN_VOTES || votes * 2 <= voters.length) return undefined;

    const share = weight / [...weights.values()].reduce((sum, each) => sum + each, DOUBT);
    const record = (this.surplus.get(team) ?? 0) / ((this.wins.get(team) ?? 0) + RECORD.halfAt);
    return { team, votes, of: voters.length, share, confidence: share + RECORD.weight * record };
  }
}

/** The field that holds a project's teams, and what has been learnt of them. */
export interface Routing {
  field: string;
  router: Router;
}
