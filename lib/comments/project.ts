import type { Context } from '../app/context.js';
import type { Jira } from '../jira/client.js';
import { JiraUnavailable } from '../jira/errors.js';
import type { Ticket } from '../jira/issue.js';
import { MINUTE } from '../support/clock.js';
import { NotWritten } from './errors.js';

/** Long enough to cost a backlog nothing, short enough that a lost licence is soon noticed. */
const TRUST_FOR = 5 * MINUTE;

const checks = new WeakMap<Jira, Map<string, { at: number; passed: Promise<void> }>>();

async function check(jira: Jira, { projectKey, projectType }: Ticket): Promise<void> {
  const type = projectType ?? (await jira.project(projectKey))?.projectTypeKey;
  let problem: string;
  if (type !== 'service_desk') problem = `${projectKey} is not a service project`;
  else if ((await jira.permissions(projectKey)).includes('SERVICEDESK_AGENT')) return;
  else problem = `The account is not an agent in ${projectKey}`;
  // A dead token has no permissions either.
  await jira.myself();
  throw new NotWritten('not_internal', `${problem}, so a comment there would be public. Nothing was sent.`);
}

/** Refuses a project in which "internal" would mean nothing. Only a yes is remembered. */
export function assertInternalIsPossible({ jira, clock }: Context, ticket: Ticket): Promise<void> {
  const byProject = checks.get(jira) ?? new Map();
  checks.set(jira, byProject);
  const last = byProject.get(ticket.projectKey);
  if (last && clock() - last.at < TRUST_FOR) return last.passed;
  const passed = check(jira, ticket).catch((error: unknown) => {
    byProject.delete(ticket.projectKey);
    throw error;
  });
  byProject.set(ticket.projectKey, { at: clock(), passed });
  return passed;
}

/** Call before believing that a ticket or comment is gone: in a project that we cannot see, everything looks gone. */
export async function assertProjectIsVisible({ jira }: Context, projectKey: string): Promise<void> {
  if (await jira.project(projectKey)) return;
  throw new JiraUnavailable(
    'jira_unavailable',
    `The account cannot see the project ${projectKey}. Give it Browse Projects there.`,
  );
}
