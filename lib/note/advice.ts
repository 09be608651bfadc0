// What an analyser is given, and what it adds to a note. It returns data, and only the renderer turns that into a comment.
import type { TicketContent } from '../ticket/ticket.js';
import type { Findings } from './findings.js';

/** An earlier ticket or an article that may help. Its text is masked, and as untrusted as the new ticket's. */
export interface PoolEntry {
  /** A ticket's key, or a name such as `article-1`. */
  key: string;
  kind: 'resolved' | 'open' | 'open, same reporter' | 'other project' | 'article';
  title: string;
  /** Sentences of its staff's comments, in their order. Only a resolved ticket of the same project has any. */
  replies?: string[];
}

export interface Usage {
  model?: string;
  tokens?: { input: number; output: number };
}

/** What an analyser adds to a note. Every part is optional. */
export interface Advice extends Usage {
  /**
   * The entries of the pool that help, the best first. `sentences` are the indexes of the `replies` that tell the fix.
   * With this list, even an empty one, the note shows no other entry of the pool.
   */
  picks?: { key: string; sentences?: number[] }[];
  /** Why the ticket is more urgent than its priority. */
  urgency?: string;
  /** The ticket's gist in the desk's language, if it is written in another. */
  translation?: string;
  summary?: string;
  firstStep?: string;
  /** The one question without which no work can start. */
  question?: string;
  /** `tickets` may name this ticket and those that the analyser was given; a cause that cites any other is dropped. */
  causes?: { cause: string; evidence?: string; files?: string[]; tickets?: string[] }[];
  nextSteps?: string[];
  /** A reply for a person to send. It is never sent automatically. */
  draftReply?: string;
  /** Whether the model's server seems to have dropped the start of the prompt. */
  wasCut?: boolean;
}

export interface AnalyzerInput {
  /** The ticket, with its secrets masked. */
  ticket: TicketContent & { key: string };
  findings: Findings;
  pool: PoolEntry[];
  /** Searches again with more words, and returns the pool that picks then refer to. */
  search(words: string[]): Promise<PoolEntry[]>;
  /** The words that it searched by in its last try, if that then met a busy server. */
  lastWords?: string[];
  /** The language of most of the project's titles, by its English name. */
  deskLanguage: string;
  /** Fires at the time limit, and when the worker is stopping. */
  signal: AbortSignal;
}

/** Adds advice to a note. If it throws or times out, the built-in note is written and says so. */
export interface Analyzer {
  (input: AnalyzerInput): Advice | Promise<Advice>;
  /** Set if it always calls `search`. Its `pool` then starts empty, which saves a request to Jira. */
  searches?: boolean;
}

/** An entry of the pool as the worker knows it. It holds no text of a ticket, so that a pick is rechecked before use. */
export type Reference =
  | { key: string; kind: 'article'; source: string; title: string; url: string }
  | {
      key: string;
      kind: Exclude<PoolEntry['kind'], 'article'>;
      id: string;
      projectKey: string;
      score: number;
      /** The hashes of the sentences that were offered or, in a pick, picked. */
      sentences?: number[];
    };

/** The result of asking an analyser: its advice, or why there is none. */
export interface AnalyzerResult extends Omit<Advice, 'picks'> {
  searchWords?: string[];
  pool?: Reference[];
  /** Absent if the analyser did not judge the pool. */
  picks?: Reference[];
  problem?: string;
  /** Set if this advice is for an earlier version of the ticket: why the analyser could not be asked again. */
  outdated?: string;
  /** Set if the analyser is to be asked again, after no less than this. */
  retryInMs?: number;
  /** The search words of the try that is to be repeated. */
  lastWords?: string[];
  /** Set if the note went out without waiting for the analyser. */
  isPending?: boolean;
}

/** The keys of all the tickets that the analyser was offered if it wrote any text, or else only of its picks. */
export function keysMentionableIn({ pool = [], picks = [], ...advice }: AnalyzerResult = {}): string[] {
  const { urgency, translation, summary, firstStep, question, causes, nextSteps, draftReply } = advice;
  const hasWords = [urgency, translation, summary, firstStep, question, causes, nextSteps, draftReply].some(
    (part) => part?.length,
  );
  return (hasWords ? pool : picks).flatMap(({ key, kind }) => (kind === 'article' ? [] : key));
}

export function addTokens(a: Usage['tokens'], b: Usage['tokens']): Usage['tokens'] {
  return a && b ? { input: a.input + b.input, output: a.output + b.output } : (a ?? b);
}
