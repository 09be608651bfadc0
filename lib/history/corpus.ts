import { VAGUE_WORDS } from '../ticket/words.js';
import type { Digest } from './digest.js';
import { ESSENTIAL, hash, mainTitleWordsOf, OPENING, type Terms, titleWordsOf, wordsIn } from './terms.js';
import { count, heaviest, sharedWords, sum, type Vector } from './vector.js';

/** How alike two tickets' own texts are. */
export interface Comparison {
  /** From 0 to 1, by their words and names. One shared word is not enough. */
  similarity: number;
  /** The cosine of their words, however few they share. */
  cosine: number;
  /** Whether they share a rare name, such as an error's or a job's. */
  sharesName: boolean;
}

/** What comparing a ticket needs, worked out once. */
interface Profile {
  vector: Vector;
  names: Vector;
  /** The words of the title that the vector has, each with its share of the title by rarity. */
  title: Vector;
  /** Its sentences that are too rare to count as boilerplate. A comparison still ignores those that both tickets have. */
  sentences: number[];
}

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
/** A small desk has too few tickets to show that "yesterday" is common, so vague words count only this much. */
const VAGUE_WEIGHT = 0.3;
const VAGUE = new Set([...VAGUE_WORDS].map(hash));
const PREFIX_FROM = 3;
/** The share of their score that two tickets keep if only the beginnings of their titles agree: too little to show. */
const PREFIX_ALONE = 0.3;

/** What one shared name is worth, from 0 to 1, if no other ticket has it. */
const NAME_WEIGHT = { main: 1, other: 0.4 };
/** How far shared names, or the same job name, can raise a similarity, as a share of its distance to 1. */
const NAMES_LIFT = 0.45;
const JOB_LIFT = 0.8;

const STALE_AFTER = 0.1;

/** From this lift, the shared names are rare. */
const RARE_NAME_LIFT = 0.1;

const ROUTINE = { tickets: 3, share: 0.005 };

/** How many of a ticket's words, and of its names, are indexed for search. */
const KEY_WORDS = 32;
const KEY_NAMES = 6;

const NO_WORDS: Vector = new Map();

function sentencesOf({ title, body, extra = [] }: Terms): Terms['body'] {
  return [...title, ...body, ...extra];
}

function identities(terms: Terms): Set<number> {
  return new Set(sentencesOf(terms).map(([identity]) => identity));
}

const mayBeBoilerplate = (identity: number): boolean => identity !== ESSENTIAL && identity !== OPENING;

/** Counts the leading words that two titles share. Returns 0 if under PREFIX_FROM, unless the titles are equal. */
function sharedPrefix(a: Terms, b: Terms): number {
  const [mine, theirs] = [mainTitleWordsOf(a), mainTitleWordsOf(b)];
  let length = 0;
  while (length < mine.length && mine[length] === theirs[length]) length++;
  return length >= PREFIX_FROM || (length === mine.length && length === theirs.length) ? length : 0;
}

function withoutPrefix(terms: Terms, length: number): Terms {
  return { ...terms, title: [[ESSENTIAL, ...mainTitleWordsOf(terms).slice(length)]] };
}

function allNames({ names }: Terms): number[] {
  return [...(names?.job ? [names.job] : []), ...(names?.main ?? []), ...(names?.other ?? [])];
}

export const isSpecific = (word: number): boolean => !VAGUE.has(word);

function emptyCaches(size: number): {
  size: number;
  profiles: WeakMap<Terms, Profile>;
  replies: WeakMap<number[], Vector>;
} {
  return { size, profiles: new WeakMap(), replies: new WeakMap() };
}

function cached<Key extends object, Value>(cache: WeakMap<Key, Value>, key: Key, make: () => Value): Value {
  return cache.get(key) ?? (cache.set(key, make()).get(key) as Value);
}

/** How much of one ticket's title the other ticket has. */
function shareOfTitle({ title }: Profile, { vector }: Profile): number {
  return sum(sharedWords(title, vector).map((word) => title.get(word) ?? 0));
}

/** How much the shared names weigh, and how much of the two tickets' names they are. */
function similarityOfNames({ names: mine }: Profile, { names: theirs }: Profile): number {
  const shared = sum(
    sharedWords(mine, theirs).map((name) => Math.sqrt((mine.get(name) ?? 0) * (theirs.get(name) ?? 0))),
  );
  return shared && Math.min(1, shared) * (shared / Math.sqrt(sum(mine.values()) * sum(theirs.values())));
}

/** One project's word statistics, which give the similarity of two tickets: TF-IDF cosine, without boilerplate. */
export class Corpus {
  private readonly ids = new Set<string>();
  private olderTickets = 0;
  private readonly olderByWord = new Map<number, number>();
  private readonly allByWord = new Map<number, number>();
  private readonly olderByTone = new Map<Digest['tone'], number>();
  private readonly olderAlertsBySender = new Map<number | undefined, number>();
  private readonly ticketsByLanguage = new Map<Digest['language'], number>();
  private readonly ticketsBySentence = new Map<number, number>();
  /** These are kept until the corpus has grown by STALE_AFTER, since lookups ask for the same ones again and again. */
  private kept = emptyCaches(0);

  get size(): number {
    return this.ids.size;
  }

  add(id: string, terms: Digest, isRecent: boolean): void {
    if (this.size >= SAMPLE_SIZE || this.ids.has(id)) return;
    this.ids.add(id);
    for (const identity of identities(terms)) count(this.ticketsBySentence, identity);
    count(this.ticketsByLanguage, terms.language);
    const written = sentencesOf(terms).map((sentence) => wordsIn(sentence));
    const words = new Set(allNames(terms).concat(...written, terms.replies ?? []));
    for (const word of words) count(this.allByWord, word);
    if (isRecent) return;
    for (const word of words) count(this.olderByWord, word);
    this.olderTickets++;
    count(this.olderByTone, terms.tone);
    if (terms.tone === 'alert') count(this.olderAlertsBySender, terms.reporter);
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  ticketsWith(word: number): number {
    return this.allByWord.get(word) ?? 0;
  }

  /** A language's share of the tickets whose language could be told. Smoothed, so that it is never zero. */
  shareOfLanguage(tag: string): number {
    const told = this.size - (this.ticketsByLanguage.get(undefined) ?? 0);
    return ((this.ticketsByLanguage.get(tag) ?? 0) + 1) / (told + 1);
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
    return this.shareOf(Math.min(this.olderTickets, ...shared.map((word) => this.olderWith(word))));
  }

  /** Whether every word of the ticket's title is common on this desk. */
  isRoutine(terms: Terms): boolean {
    const words = titleWordsOf(terms);
    return (
      words.length > 0 &&
      words.every((word) => this.olderWith(word) >= Math.max(ROUTINE.tickets, ROUTINE.share * this.olderTickets))
    );
  }

  private olderWith(word: number): number {
    return this.olderByWord.get(word) ?? 0;
  }

  /** Turns a count into a share of the tickets from before the last hour. Smoothed, so that it is never zero. */
  private shareOf(tickets: number): number {
    return (tickets + 0.5) / (this.olderTickets + 1);
  }

  /** Returns a ticket's index terms. The dot product of two tickets' weights approximates their similarity. */
  keyTerms(terms: Terms, words = KEY_WORDS): Vector {
    const names = heaviest(this.profile(terms).names, KEY_NAMES).map(([name, weight]): [number, number] => [
      name,
      Math.sqrt(NAMES_LIFT * weight),
    ]);
    const job: [number, number][] = terms.names?.job ? [[terms.names.job, Math.sqrt(JOB_LIFT)]] : [];
    return new Map([...heaviest(this.vector(terms), words), ...names, ...job]);
  }

  /** Shared names raise the similarity, even if no word is shared. Undefined for failures of two different jobs. */
  compare(a: Terms, b: Terms): Comparison | undefined {
    const [myJob, theirJob] = [a.names?.job, b.names?.job];
    const isSameJob =
      Boolean(myJob && allNames(b).includes(myJob)) || Boolean(theirJob && allNames(a).includes(theirJob));
    if (myJob && theirJob && !isSameJob) return undefined;
    const { similarity, cosine } = this.compareWords(a, b);
    const lift =
      myJob && myJob === theirJob ? JOB_LIFT : NAMES_LIFT * similarityOfNames(this.profile(a), this.profile(b)) ** 2;
    return {
      similarity: similarity + (1 - similarity) * lift,
      cosine: cosine + (1 - cosine) * lift,
      sharesName: lift >= RARE_NAME_LIFT,
    };
  }

  similarity(a: Terms, b: Terms): number {
    return this.compare(a, b)?.similarity ?? 0;
  }

  /** The ticket's own words, without the sentences that are common. Its length is 1. */
  vector(terms: Terms): Vector {
    return this.profile(terms).vector;
  }

  /** The words of staff's replies. Its length is 1, or 0 if there are none. */
  repliesVector({ replies }: Pick<Terms, 'replies'>): Vector {
    if (!replies?.length) return NO_WORDS;
    return cached(this.caches.replies, replies, () => {
      const counts: Vector = new Map();
      for (const word of replies) count(counts, word);
      return this.weighed(counts);
    });
  }

  private get caches(): typeof this.kept {
    if (this.size > (1 + STALE_AFTER) * this.kept.size) this.kept = emptyCaches(this.size);
    return this.kept;
  }

  private profile(terms: Terms): Profile {
    return cached(this.caches.profiles, terms, () => this.profileWithout(terms));
  }

  /** Leaves out the sentences that are common, and those in `shared`. */
  private profileWithout(terms: Terms, shared?: number[]): Profile {
    const counts: Vector = new Map();
    const sentences: number[] = [];
    for (const [index, sentence] of sentencesOf(terms).entries()) {
      const [identity] = sentence;
      if (this.isBoilerplate(identity) || shared?.includes(identity)) continue;
      if (mayBeBoilerplate(identity)) sentences.push(identity);
      const repeats = index < terms.title.length || identity === ESSENTIAL ? ESSENTIAL_REPEATS : 1;
      for (let at = 1; at < sentence.length; at++) count(counts, sentence[at] ?? 0, repeats);
    }
    const vector = this.weighed(counts);
    return { vector, sentences, names: this.nameWeights(terms), title: this.titleShares(terms, vector) };
  }

  private titleShares(terms: Terms, own: Vector): Vector {
    const shares: Vector = new Map();
    for (const word of titleWordsOf(terms)) if (own.has(word)) shares.set(word, this.rarity(word) ** 2);
    const total = sum(shares.values());
    for (const [word, weight] of shares) shares.set(word, weight / total);
    return shares;
  }

  /** A name counts for less the more tickets have it. */
  private nameWeights({ names }: Terms): Vector {
    const rarest = Math.log((this.size + UNSEEN_TICKETS) / 3);
    const weigh = (kind: 'main' | 'other'): [number, number][] =>
      names?.[kind].map((name) => [name, NAME_WEIGHT[kind] * Math.min(1, this.rarity(name) / rarest) ** 2]) ?? [];
    return new Map([...weigh('other'), ...weigh('main')]);
  }

  private isBoilerplate(identity: number): boolean {
    return mayBeBoilerplate(identity) && (this.ticketsBySentence.get(identity) ?? 0) >= BOILERPLATE_FROM;
  }

  /** Turns counts of words into weights, in place. */
  private weighed(counts: Vector): Vector {
    let squares = 0;
    for (const [word, times] of counts) {
      const weight = (1 + Math.log(times)) * this.rarity(word);
      counts.set(word, weight);
      squares += weight ** 2;
    }
    const length = Math.sqrt(squares);
    for (const [word, weight] of counts) counts.set(word, weight / length);
    return counts;
  }

  private compareWords(a: Terms, b: Terms): Omit<Comparison, 'sharesName'> {
    const whole = this.compareTexts(a, b);
    // A shared start of the titles may be an unbracketed prefix or a form's preset, so the rest must agree too.
    const length = sharedPrefix(a, b);
    const rest = length > 0 ? this.compareTexts(withoutPrefix(a, length), withoutPrefix(b, length)) : undefined;
    const bounded = (score: number): number =>
      !rest || rest.isEmpty ? score : Math.min(score, PREFIX_ALONE * score + 2 * rest.score);
    // A single shared word scores 0, however short the tickets.
    const similarity = whole.sharedWords < 2 ? 0 : bounded(whole.score);
    return { similarity, cosine: bounded(whole.cosine) };
  }

  /** Scores two tickets by their words, without the sentences that both have: those may be a company's footer. */
  private compareTexts(a: Terms, b: Terms): { cosine: number; score: number; sharedWords: number; isEmpty: boolean } {
    const inB = this.profile(b).sentences;
    const shared = this.profile(a).sentences.filter((identity) => inB.includes(identity));
    const profileOf = (terms: Terms): Profile =>
      shared.length > 0 ? this.profileWithout(terms, shared) : this.profile(terms);
    const [me, them] = [profileOf(a), profileOf(b)];
    const [mine, theirs] = [me.vector, them.vector];
    const isEmpty = mine.size === 0 || theirs.size === 0;
    const words = sharedWords(mine, theirs);
    if (!words.some(isSpecific)) return { score: 0, cosine: 0, sharedWords: 0, isEmpty };
    const cosine = sum(words.map((word) => (mine.get(word) ?? 0) * (theirs.get(word) ?? 0)));
    const [ofMine, ofTheirs] = [shareOfTitle(me, them), shareOfTitle(them, me)];
    const score = (1 - TITLE_SHARE) * cosine + (TITLE_SHARE * (ofMine + ofTheirs)) / 2;
    return { score, cosine, sharedWords: words.length, isEmpty };
  }

  private rarity(word: number): number {
    const tickets = this.olderTickets < ENOUGH_HISTORY ? this.ticketsWith(word) : this.olderWith(word);
    const rarity = Math.log((this.size + UNSEEN_TICKETS) / (tickets + 1));
    return isSpecific(word) ? rarity : VAGUE_WEIGHT * rarity;
  }
}
