import type { Jira } from '../jira/client.js';
import { JiraUnavailable } from '../jira/errors.js';
import type { Ticket } from '../ticket/ticket.js';
import { NotWritten } from './errors.js';

/** Refuses a project in which "internal" would mean nothing. */
export async function assertInternalIsPossible(
  jira: Jira,
  { projectKey, projectType }: Ticket,
  { afresh = false } = {},
): Promise<void> {
  const type = projectType ?? (await jira.project(projectKey))?.projectTypeKey;
  const isServiceProject = type === 'service_desk';
  if (isServiceProject && (await jira.isAgentIn(projectKey, { afresh }))) return;

  // A dead token has no permissions either.
  await jira.myself();
  const problem = isServiceProject
    ? `The account is not an agent in ${projectKey}`
    : `${projectKey} is not a service project`;
  throw new NotWritten('not_internal', `${problem}, so a comment there would be public. Nothing was sent.`);
}

/** Call before believing that a ticket or comment is gone: in a project that we cannot see, everything looks gone. */
export async function assertProjectIsVisible(jira: Jira, projectKey: string): Promise<void> {
  if (await jira.project(projectKey)) return;
  throw new JiraUnavailable(
    'jira_unavailable',
    `The account cannot see the project ${projectKey}. Give it Browse Projects there.`,
  );
}
