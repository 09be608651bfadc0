// Finds the alert that an all-clear is for.

import { DAY } from '../support/clock.js';
import { allClearIn } from '../ticket/all-clear.js';
import type { TicketContent } from '../ticket/ticket.js';
import { specificWordsOf } from '../ticket/words.js';
import { byAge } from './past.js';
import type { Candidate } from './search/judge.js';
import type { Pool } from './search/pool.js';
import { type Hit, hitOf } from './search/shortlist.js';
import { hash, titleWordsOf } from './terms.js';

/** The text of each is compared later, once Jira has returned it. */
const MAX_HITS = 16;
const WITHIN = 7 * DAY;
/** The alert's title has this share of the all-clear's words. The others may tell of its state or its duration. */
const SHARE_OF_WORDS = 0.75;

/** The tickets that have most of the all-clear's title, and all of its hosts' and jobs' names. The newest is first. */
export function clearedBy({ query, candidates }: Pool, allClear: TicketContent): Hit[] {
  const title = allClear.summary.replace(allClearIn(allClear) ?? '', ' ').normalize('NFKC');
  const words = [...specificWordsOf(title)].filter((word) => /\p{L}/u.test(word)).map(hash);
  const shareIn = ({ digest }: Candidate): number =>
    words.filter((word) => titleWordsOf(digest).includes(word)).length / words.length;
  const hasNames = ({ digest }: Candidate): boolean =>
    query.digest.names?.main.every((name) => digest.names?.main.includes(name)) ?? true;
  return candidates
    .filter(({ projectKey, created }) => projectKey === query.projectKey && created > query.created - WITHIN)
    .filter((ticket) => shareIn(ticket) >= SHARE_OF_WORDS && hasNames(ticket))
    .sort((a, b) => shareIn(b) - shareIn(a) || byAge(b, a))
    .slice(0, MAX_HITS)
    .map((ticket) => hitOf(ticket, false));
}
