// Stores the analyser's answer on the job, so that a retry or a refresh with the same input does not pay for it again.

import { createHash } from 'node:crypto';
import { type AdviseDeps, advise, type Question } from '../analysis/advise.js';
import { CALLS_PER_TICKET } from '../analysis/models/chat.js';
import { dailyLimitOf } from '../analysis/models/daily-cap.js';
import type { Settings } from '../config/settings.js';
import type { Queryable } from '../db/database.js';
import { type AnalyzerResult, addTokens, keysMentionableIn } from '../note/advice.js';
import { quotedKeys } from '../note/findings.js';
import { isUrgent } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import type { Policy } from '../policy/schema.js';
import { backoff, HOUR, SECOND } from '../support/clock.js';
import type { Wait } from './outcome.js';
import { isRefresh, type Job, saveAdvice, takeRefreshCall } from './store.js';

/** Hashes the analyser's input. Scores and votes are left out, since they drift with every new ticket. */
function fingerprint({ key, ticket, findings }: Question, model: unknown): string {
  const input = JSON.stringify([key, ticket, findings, model], (name, value) =>
    ['score', 'teamVotes', 'usualPerHour'].includes(name) ? undefined : value,
  );
  return createHash('sha256').update(input).digest('base64');
}

type Deps = AdviseDeps & { db: Queryable; settings: Settings; policy: Policy };

/** An auto-responder can reply all day, so one ticket's refreshes get only this share of the daily cap. */
const SHARE_FOR_REFRESHES = 1 / 20;

/** Charges a refresh to its ticket's share. A generation that only asks the analyser again has been charged already. */
async function isWithinShare({ db, settings }: Deps, job: Job): Promise<boolean> {
  const limit = isRefresh(job) && job.cause !== 'advice' ? dailyLimitOf(settings) : undefined;
  const calls = settings.AUTO_ONCALL_ANALYZER === 'model' ? CALLS_PER_TICKET : 1;
  return !limit || takeRefreshCall(db, job, Math.ceil((limit * SHARE_FOR_REFRESHES) / calls));
}

/** Calls the analyser, unless the job has an answer to this question. If the call fails, the earlier answer stays. */
export async function adviseOnce(
  deps: Deps,
  job: Job,
  question: Question,
  signal?: AbortSignal,
): Promise<AnalyzerResult | undefined> {
  if (!deps.analyzer) return undefined;
  const { AUTO_ONCALL_ANALYZER: kind, AUTO_ONCALL_MODEL_BASE_URL: url, AUTO_ONCALL_MODEL_NAME: name } = deps.settings;
  const input = fingerprint(question, [kind, url, name, deps.settings.AUTO_ONCALL_CODEX_MODEL]);
  const earlier = job.advice;
  // Codex and a developer's analyser know more than their input, so a person's retry asks them again.
  const mayKnowMore = job.cause === 'retry' && earlier?.isUsed && (kind !== 'model' || earlier.outdated);
  if (earlier?.input === input && !mayKnowMore) return earlier;
  const isAllowed = await isWithinShare(deps, job);
  // An urgent note does not wait. Its next generation asks, and edits it.
  if (isAllowed && !['advice', 'forget'].includes(job.cause) && isUrgent(deps.policy, subjectOf(question.ticket))) {
    if (mayKnowMore) await saveAdvice(deps.db, { ...job, advice: { ...earlier, input: undefined } });
    return { ...(!earlier?.problem && earlier), isPending: true };
  }

  const advice = isAllowed
    ? await advise(deps, { ...question, lastWords: job.cause === 'advice' ? earlier?.lastWords : undefined }, signal)
    : { problem: 'this ticket has had its share of the daily cap' };
  const { retryInMs, lastWords } = advice ?? {};
  // A failed call that cost tokens is not repeated, unless the server was only busy.
  const isPaid = Boolean(advice?.tokens) && retryInMs === undefined;
  // The job's run counts the tokens of every answer that no run has counted yet.
  const tokens = addTokens(earlier?.tokens, advice?.tokens);
  if (advice?.problem && earlier && !earlier.problem) {
    const quoted = earlier.quoted ?? job.quotedKeys ?? [];
    job.advice = {
      ...earlier,
      outdated: advice.problem,
      retryInMs,
      lastWords,
      input: isPaid ? input : undefined,
      quoted,
      tokens,
    };
  } else {
    const quoted = [...new Set([...quotedKeys(question.findings, question.key), ...keysMentionableIn(advice)])];
    job.advice = { ...advice, input: retryInMs === undefined ? input : undefined, quoted, isPaid, tokens };
  }
  await saveAdvice(deps.db, job);
  return job.advice;
}

/** A busy server is asked this many more times, after waits that double from FIRST_WAIT: about two hours in all. */
const MAX_ROUNDS = 9;
const FIRST_WAIT = 15 * SECOND;

/** Returns how soon another generation is to ask the analyser, or undefined if none is. */
export function adviceDueIn({ adviceRounds }: Job, { isPending, retryInMs }: AnalyzerResult = {}): number | undefined {
  if (isPending) return 0;
  if (retryInMs === undefined || adviceRounds >= MAX_ROUNDS) return undefined;
  return Math.min(HOUR, Math.max(retryInMs, FIRST_WAIT * 2 ** adviceRounds));
}

/** Drops the analyser's answer, which may quote a ticket that was just forgotten, and makes the job analyse again. */
export async function startOver(db: Queryable, job: Job): Promise<Wait> {
  await saveAdvice(db, { ...job, advice: null });
  return {
    status: 'waiting',
    code: 'interrupted',
    detail: 'A ticket that the note would name was forgotten.',
    delayMs: backoff(job.waits),
  };
}
