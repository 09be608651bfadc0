// An analyser's answer is kept on the job, so that another try, or a refresh with the same input, does not pay for it again.

import { createHash } from 'node:crypto';
import { type AdviseDeps, advise, type Question } from '../analysis/advise.js';
import type { Settings } from '../config/settings.js';
import type { Queryable } from '../db/database.js';
import type { Consultation, Usage } from '../note/findings.js';
import { type Job, saveAdvice } from './store.js';

/** Scores and votes are left out, since they drift with every new ticket. */
function fingerprint({ key, ticket, findings }: Question, model: unknown): string {
  const input = JSON.stringify([key, ticket, findings, model], (name, value) =>
    ['score', 'teamVotes', 'usualPerHour'].includes(name) ? undefined : value,
  );
  return createHash('sha256').update(input).digest('base64');
}

function addTokens(a: Usage['tokens'], b: Usage['tokens']): Usage['tokens'] {
  return a && b ? { input: a.input + b.input, output: a.output + b.output } : (a ?? b);
}

/**
 * Asks the analyser, unless the job has its answer to this very question. An older one may quote a ticket
 * that has since been restricted.
 */
export async function adviseOnce(
  deps: AdviseDeps & { db: Queryable; settings: Settings },
  job: Job,
  question: Question,
  signal?: AbortSignal,
): Promise<Consultation | undefined> {
  if (!deps.analyzer) return undefined;
  const { AUTO_ONCALL_ANALYZER: kind, AUTO_ONCALL_MODEL_BASE_URL: url, AUTO_ONCALL_MODEL_NAME: name } = deps.settings;
  const input = fingerprint(question, [kind, url, name, deps.settings.AUTO_ONCALL_CODEX_MODEL]);
  // Codex and a developer's analyser know more than their input, so a person's retry asks them again.
  const mayKnowMore = kind !== 'model' && job.cause === 'retry' && job.advice?.isUsed;
  if (job.advice?.input === input && !mayKnowMore) return job.advice;

  const advice = await advise(deps, question, signal);
  // The job's run counts the tokens of every answer that no run has counted yet.
  job.advice = {
    ...advice,
    input,
    isPaid: Boolean(advice?.tokens),
    tokens: addTokens(job.advice?.tokens, advice?.tokens),
  };
  await saveAdvice(deps.db, job);
  return advice;
}
