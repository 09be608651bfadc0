import type { Digest } from './digest.js';
import { ESSENTIAL, OPENING, type Terms } from './terms.js';

/** A ticket as weights by word. */
type Vector = Map<number, number>;

/** Rarity is judged among this many recent tickets, so that a score means the same on a small desk and a huge one. */
export const SAMPLE_SIZE = 2000;
/** Smoothing: rarity assumes this many extra tickets without the word, as a short history proves little about it. */
const UNSEEN_TICKETS = 100;
/** A sentence that this many tickets share is boilerplate from a form or a footer. */
const BOILERPLATE_FROM = 3;
/** With this many older tickets, rarity ignores the last hour's tickets: a burst must not make its own words common. */
const ENOUGH_HISTORY = 50;
/** Words of the title and the error count this many times, since they say more than the text around them. */
const ESSENTIAL_REPEATS = 3;
/** This share of a similarity measures how much of each title is in the other ticket. The rest is the cosine. */
const TITLE_SHARE = 0.2;
const PREFIX_FROM = 3;
/** The share of their score that two tickets keep if only the beginnings of their titles agree: too little to show. */
const PREFIX_ALONE = 0.3;

/** What one shared name is worth, from 0 to 1, if no other ticket has it. */
const NAME_WEIGHT = { main: 1, other: 0.4 };
/** How far shared names, or the same job name, can raise a similarity, as a share of its distance to 1. */
const NAMES_LIFT = 0.45;
const JOB_LIFT = 0.8;

const ROUTINE = { tickets: 3, share: 0.005 };

/** How many of a ticket's words, and of its names, are indexed for search. */
const KEY_WORDS = 24;
const KEY_NAMES = 6;

function sentencesOf({ title, body, extra = [] }: Terms): Terms['body'] {
  return [...title, ...body, ...extra];
}

function identities(terms: Terms): Set<number> {
  return new Set(sentencesOf(terms).map(([identity]) => identity));
}

/** Counts the leading words that two titles share. Returns 0 if under PREFIX_FROM, unless the titles are equal. */
function sharedPrefix(a: Terms, b: Terms): number {
  const [mine = [], theirs = []] = [a, b].map(({ title }) => title.at(-1)?.slice(1));
  let length = 0;
  while (length < mine.length && mine[length] === theirs[length]) length++;
  return length >= PREFIX_FROM || (length === mine.length && length === theirs.length) ? length : 0;
}

function withoutPrefix({ title, ...rest }: Terms, length: number): Terms {
  return { title: [[ESSENTIAL, ...(title.at(-1)?.slice(1 + length) ?? [])]], ...rest };
}

function allNames({ names }: Terms): number[] {
  return [...(names?.job ? [names.job] : []), ...(names?.main ?? []), ...(names?.other ?? [])];
}

function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((total, number) => total + number, 0);
}

function count<Key>(counts: Map<Key, number>, key: Key, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

/** One project's word statistics, which give the similarity of two tickets: TF-IDF cosine, without boilerplate. */
export class Corpus {
  private readonly ids = new Set<string>();
  private olderTickets = 0;
  private readonly olderByWord = new Map<number, number>();
  private readonly recentByWord = new Map<number, number>();
  private readonly olderByTone = new Map<Digest['tone'], number>();
  private readonly olderAlertsBySender = new Map<number | undefined, number>();
  private readonly ticketsBySentence = new Map<number, number>();

  get size(): number {
    return this.ids.size;
  }

  add(id: string, terms: Digest, isRecent: boolean): void {
    if (this.size >= SAMPLE_SIZE || this.ids.has(id)) return;
    this.ids.add(id);
    for (const identity of identities(terms)) count(this.ticketsBySentence, identity);
    const words = new Set([...sentencesOf(terms).flatMap((sentence) => sentence.slice(1)), ...allNames(terms)]);
    for (const word of words) count(isRecent ? this.recentByWord : this.olderByWord, word);
    if (isRecent) return;
    this.olderTickets++;
    count(this.olderByTone, terms.tone);
    if (terms.tone === 'alert') count(this.olderAlertsBySender, terms.reporter);
  }

  shareOfTones(tones: Digest['tone'][]): number {
    return this.shareOf(sum(tones.map((tone) => this.olderByTone.get(tone) ?? 0)));
  }

  shareOfAlerts(sender: number | undefined): number {
    return this.shareOf(this.olderAlertsBySender.get(sender) ?? 0);
  }

  /** Estimates the share of tickets as similar as these two: the share that has the rarest key term common to both. */
  shareWithSameWords(a: Terms, b: Terms): number {
    const theirs = this.keyTerms(b);
    const shared = [...this.keyTerms(a).keys()].filter((word) => theirs.has(word));
    return this.shareOf(Math.min(this.olderTickets, ...shared.map((word) => this.olderByWord.get(word) ?? 0)));
  }

  /** Whether every word of the ticket's title is common on this desk. */
  isRoutine({ title }: Terms): boolean {
    const words = title.flatMap((part) => part.slice(1));
    return (
      words.length > 0 &&
      words.every(
        (word) => (this.olderByWord.get(word) ?? 0) >= Math.max(ROUTINE.tickets, ROUTINE.share * this.olderTickets),
      )
    );
  }

  /** Turns a count into a share of the tickets from before the last hour. Smoothed, so that it is never zero. */
  private shareOf(tickets: number): number {
    return (tickets + 0.5) / (this.olderTickets + 1);
  }

  /** Returns a ticket's index terms. The dot product of two tickets' weights approximates their similarity. */
  keyTerms(terms: Terms): Vector {
    const heaviest = (vector: Vector, count: number): [number, number][] =>
      [...vector].sort((a, b) => b[1] - a[1]).slice(0, count);
    const names = heaviest(this.nameWeights(terms), KEY_NAMES).map(([name, weight]): [number, number] => [
      name,
      Math.sqrt(NAMES_LIFT * weight),
    ]);
    const job: [number, number][] = terms.names?.job ? [[terms.names.job, Math.sqrt(JOB_LIFT)]] : [];
    return new Map([...heaviest(this.vector(terms), KEY_WORDS), ...names, ...job]);
  }

  /** From 0 to 1. Shared names raise it, even if no word is shared. Failures of two different jobs score 0. */
  similarity(a: Terms, b: Terms): number {
    const [myJob, theirJob] = [a.names?.job, b.names?.job];
    const isSameJob =
      Boolean(myJob && allNames(b).includes(myJob)) || Boolean(theirJob && allNames(a).includes(theirJob));
    if (myJob && theirJob && !isSameJob) return 0;
    const byWords = this.similarityOfWords(a, b);
    const lift = myJob && myJob === theirJob ? JOB_LIFT : NAMES_LIFT * this.similarityOfNames(a, b) ** 2;
    return byWords + (1 - byWords) * lift;
  }

  /** A name counts for less the more tickets have it. */
  private nameWeights({ names }: Terms): Vector {
    const rarest = Math.log((this.size + UNSEEN_TICKETS) / 3);
    const weigh = (kind: 'main' | 'other'): [number, number][] =>
      names?.[kind].map((name) => [name, NAME_WEIGHT[kind] * Math.min(1, this.rarity(name) / rarest) ** 2]) ?? [];
    return new Map([...weigh('other'), ...weigh('main')]);
  }

  /** How much the shared names weigh, and how much of the two tickets' names they are. */
  private similarityOfNames(a: Terms, b: Terms): number {
    const [mine, theirs] = [this.nameWeights(a), this.nameWeights(b)];
    const shared = sum([...mine].map(([name, weight]) => Math.sqrt(weight * (theirs.get(name) ?? 0))));
    return shared && Math.min(1, shared) * (shared / Math.sqrt(sum(mine.values()) * sum(theirs.values())));
  }

  /** Leaves out the sentences that are common, and those in `shared`. */
  private vector(terms: Terms, shared?: Set<number>): Vector {
    const vector: Vector = new Map();
    for (const [index, [identity, ...words]] of sentencesOf(terms).entries()) {
      const recurs = shared?.has(identity) || (this.ticketsBySentence.get(identity) ?? 0) >= BOILERPLATE_FROM;
      if (recurs && identity !== ESSENTIAL && identity !== OPENING) continue;
      for (const word of words)
        count(vector, word, index < terms.title.length || identity === ESSENTIAL ? ESSENTIAL_REPEATS : 1);
    }
    for (const [word, times] of vector) vector.set(word, (1 + Math.log(times)) * this.rarity(word));
    const length = Math.hypot(...vector.values());
    for (const [word, weight] of vector) vector.set(word, weight / length);
    return vector;
  }

  private similarityOfWords(a: Terms, b: Terms): number {
    const { score, sharedWords } = this.compare(a, b);
    // A single shared word scores 0, however short the tickets.
    if (sharedWords < 2) return 0;
    // A shared start of the titles may be an unbracketed prefix or a form's preset, so the rest must agree too.
    const length = sharedPrefix(a, b);
    if (length === 0) return score;
    const rest = this.compare(withoutPrefix(a, length), withoutPrefix(b, length));
    return rest.isEmpty ? score : Math.min(score, PREFIX_ALONE * score + 2 * rest.score);
  }

  /** Scores two tickets by their words, without the sentences that both have: those may be a company's footer. */
  private compare(a: Terms, b: Terms): { score: number; sharedWords: number; isEmpty: boolean } {
    const [mine, theirs] = [this.vector(a, identities(b)), this.vector(b, identities(a))];
    let cosine = 0;
    let sharedWords = 0;
    for (const [word, weight] of mine) {
      cosine += weight * (theirs.get(word) ?? 0);
      if (theirs.has(word)) sharedWords++;
    }
    const ofTitles = (this.shareOfTitle(a, mine, theirs) + this.shareOfTitle(b, theirs, mine)) / 2;
    const score = (1 - TITLE_SHARE) * cosine + TITLE_SHARE * ofTitles;
    return { score, sharedWords, isEmpty: mine.size === 0 || theirs.size === 0 };
  }

  /** How much of a ticket's title, by rarity, the other ticket has. */
  private shareOfTitle({ title }: Terms, own: Vector, other: Vector): number {
    const words = [...new Set(title.flatMap((part) => part.slice(1)))].filter((word) => own.has(word));
    const weigh = (some: number[]): number => sum(some.map((word) => this.rarity(word) ** 2));
    return weigh(words.filter((word) => other.has(word))) / (weigh(words) || 1);
  }

  private rarity(word: number): number {
    const recent = this.olderTickets < ENOUGH_HISTORY ? (this.recentByWord.get(word) ?? 0) : 0;
    return Math.log((this.size + UNSEEN_TICKETS) / ((this.olderByWord.get(word) ?? 0) + recent + 1));
  }
}
