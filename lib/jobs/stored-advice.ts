// Stores the analyser's answer on the job, so that a retry or a refresh with the same input does not pay for it again.

import { createHash } from 'node:crypto';
import { type AdviseDeps, advise, type Question } from '../analysis/advise.js';
import { dailyLimitOf } from '../analysis/models/daily-cap.js';
import type { Settings } from '../config/settings.js';
import type { Queryable } from '../db/database.js';
import { type AnalyzerResult, quotedKeys, type Usage } from '../note/findings.js';
import { backoff } from '../support/clock.js';
import type { Wait } from './outcome.js';
import { isRefresh, type Job, saveAdvice, takeRefreshCall } from './store.js';

/** Hashes the analyser's input. Scores and votes are left out, since they drift with every new ticket. */
function fingerprint({ key, ticket, findings }: Question, model: unknown): string {
  const input = JSON.stringify([key, ticket, findings, model], (name, value) =>
    ['score', 'teamVotes', 'usualPerHour'].includes(name) ? undefined : value,
  );
  return createHash('sha256').update(input).digest('base64');
}

function addTokens(a: Usage['tokens'], b: Usage['tokens']): Usage['tokens'] {
  return a && b ? { input: a.input + b.input, output: a.output + b.output } : (a ?? b);
}

type Deps = AdviseDeps & { db: Queryable; settings: Settings };

/** An auto-responder can reply all day, so one ticket's refreshes get only this share of the daily cap. */
const SHARE_FOR_REFRESHES = 1 / 20;

async function ask(
  deps: Deps,
  job: Job,
  question: Question,
  signal?: AbortSignal,
): Promise<AnalyzerResult | undefined> {
  const limit = isRefresh(job) ? dailyLimitOf(deps.settings) : undefined;
  const isAllowed = !limit || (await takeRefreshCall(deps.db, job, Math.ceil(limit * SHARE_FOR_REFRESHES)));
  return isAllowed ? advise(deps, question, signal) : { problem: 'this ticket has had its share of the daily cap' };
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

  const advice = await ask(deps, job, question, signal);
  const isPaid = Boolean(advice?.tokens);
  // The job's run counts the tokens of every answer that no run has counted yet.
  const tokens = addTokens(earlier?.tokens, advice?.tokens);
  if (advice?.problem && earlier && !earlier.problem) {
    const quoted = earlier.quoted ?? job.quotedKeys ?? [];
    // Keep the fingerprint of a failed call that cost tokens, so that the call is not repeated.
    job.advice = { ...earlier, outdated: advice.problem, input: isPaid ? input : undefined, quoted, tokens };
  } else {
    job.advice = { ...advice, input, quoted: quotedKeys(question.findings, question.key), isPaid, tokens };
  }
  await saveAdvice(deps.db, job);
  return job.advice;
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
