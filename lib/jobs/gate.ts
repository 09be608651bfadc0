// Whether a job's ticket, as it is now, still gets a note.

import type { OnCall } from '../channels/schedules.js';
import type { CommentDeps } from '../comments/deps.js';
import { targetOf } from '../comments/key.js';
import { isWhole } from '../comments/ours.js';
import { assertProjectIsVisible } from '../comments/project.js';
import { settleClaim } from '../comments/settle.js';
import { readWriteState } from '../comments/store.js';
import { hasEditedNote } from '../comments/write.js';
import type { Settings } from '../config/settings.js';
import { checkLater } from '../history/forgotten.js';
import type { Jira } from '../jira/client.js';
import { JiraRefused } from '../jira/errors.js';
import type { AnalyzerResult } from '../note/advice.js';
import { hasNothingToSay } from '../note/compose.js';
import type { Findings } from '../note/findings.js';
import { isListed, l1Gate } from '../policy/gates.js';
import type { Policy } from '../policy/schema.js';
import { projectOf } from '../ticket/key.js';
import type { Reading } from '../ticket/read.js';
import type { Person, Ticket, UnreadableTicket } from '../ticket/ticket.js';
import { type Ending, skipped } from './outcome.js';
import { isRewrite, type Job } from './store.js';

export type GateDeps = CommentDeps & {
  policy: Policy;
  onCall: OnCall;
  settings: Pick<Settings, 'AUTO_ONCALL_PROJECTS'>;
};

/** After this many waits, a note without a field that fails to load is better than a later one. */
const WAITS_FOR_FIELDS = 2;

/** Fetches the job's ticket from Jira. Returns undefined if the ticket is gone. */
export function rereadTicket(jira: Jira, job: Job): Promise<Ticket | UnreadableTicket | undefined> {
  const id = job.issueId ?? job.issueKey;
  return jira.ticket(id, { whole: job.waits < WAITS_FOR_FIELDS }).catch((error: unknown) => {
    // A refusal would fail the job, so read the ticket without the failing field now.
    if (error instanceof JiraRefused) return jira.ticket(id);
    throw error;
  });
}

/** Jira embeds only a long thread's newest comments. Fetches the others, unless no note will be written. */
export async function withWholeThread(deps: GateDeps, job: Job, ticket: Ticket): Promise<Ticket> {
  if (!ticket.comments || isWhole(ticket.comments)) return ticket;
  const isEdited = await hasEditedNote(deps, ticket, targetOf(ticket, job.issueKey, job.triggerVersion));
  return isEdited ? ticket : deps.jira.withAllComments(ticket);
}

/** Throws, so that the job fails and a person is told. After a manual retry it skips, as the person can do no more. */
export function skipUnreadable({ cause }: Job, { problem }: UnreadableTicket): Ending {
  const detail = `Jira's answer cannot be read as a ticket (${problem}).`;
  if (cause !== 'retry') throw new Error(detail);
  return skipped('unreadable', detail);
}

export async function skipGone(deps: GateDeps, { issueId, issueKey, triggerVersion }: Job): Promise<Ending> {
  const project = projectOf(issueKey);
  if (deps.settings.AUTO_ONCALL_PROJECTS.includes(project)) await assertProjectIsVisible(deps.jira, project);
  await settleClaim(deps, targetOf({ id: issueId ?? issueKey, key: issueKey }, issueKey, triggerVersion));
  if (issueId) await checkLater(deps.db, [issueId]);
  return skipped('gone', 'It was deleted, or the account may no longer see it.');
}

/** Returns the people on call for the L1 gate. Throws if the schedule cannot be read, so that the job waits. */
async function l1OnCall({ policy: { l1, schedules }, onCall, log }: GateDeps, ticket: Ticket): Promise<Person[]> {
  const schedule = schedules.get(l1?.schedule ?? '');
  if (!l1?.schedule || !schedule) return [];
  // The schedule matters only for somebody who is not listed.
  const needsSchedule =
    ticket.people[l1.field]?.length && !ticket.people[l1.field]?.some((person) => isListed(l1.people, person));
  if (!needsSchedule) return [];
  const people = await onCall.peopleOn(l1.schedule, schedule);
  if (people.length === 0) log.warn(`Nobody is on call in "${l1.schedule}", or the account may not see who is.`);
  return people;
}

export async function reasonToSkip(deps: GateDeps, ticket: Ticket): Promise<Ending | undefined> {
  const { settings, policy } = deps;
  if (!settings.AUTO_ONCALL_PROJECTS.includes(ticket.projectKey)) {
    return skipped('unwatched', `It is now ${ticket.key}, and ${ticket.projectKey} is not in AUTO_ONCALL_PROJECTS.`);
  }
  if (ticket.done) return skipped('done', `It was done (${ticket.status}) by the time of its analysis.`);
  const stop = l1Gate(policy, ticket, await l1OnCall(deps, ticket));
  return stop && skipped(stop.code, `L1 gate: ${stop.reason}.`);
}

/** Returns the job's ending if the job is to be skipped, and otherwise undefined. */
export async function gate(deps: GateDeps, job: Job, ticket: Ticket): Promise<Ending | undefined> {
  if (ticket.restricted) await checkLater(deps.db, [ticket.id]);
  const skip = isRewrite(job) ? undefined : await reasonToSkip(deps, ticket);
  // No write will follow, so settle any earlier write whose outcome is unknown now.
  if (skip || job.mode !== 'live') await settleClaim(deps, targetOf(ticket, job.issueKey, job.triggerVersion));
  return skip;
}

/** Skips an empty note if the policy says so, unless a comment exists or may exist, which could be out of date. */
export async function skipIfEmpty(
  deps: GateDeps,
  job: Job,
  { ticket, masked }: Reading,
  { findings, advice }: { findings: Findings; advice?: AnalyzerResult },
): Promise<Ending | undefined> {
  if (deps.policy.whenEmpty === 'write' || job.cause === 'correction' || !hasNothingToSay(masked, findings, advice))
    return undefined;
  const { claim, mapping } = await readWriteState(deps.db, targetOf(ticket, job.issueKey, job.triggerVersion));
  if (claim || mapping) return undefined;
  return skipped('nothing_to_say', 'The note would have been empty, and whenEmpty is "skip".');
}
