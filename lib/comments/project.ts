// Checks on a ticket's project, made before a comment is written or taken for deleted.
import type { Jira } from '../jira/client.js';
import { JiraUnavailable } from '../jira/errors.js';
import type { Ticket } from '../ticket/ticket.js';
import { NotWritten } from './errors.js';

/** Throws unless a comment can be internal, which takes a service project where the account is an agent. */
export async function assertInternalIsPossible(
  jira: Jira,
  { projectKey, projectType }: Ticket,
  { afresh = false } = {},
): Promise<void> {
  const type = projectType ?? (await jira.project(projectKey))?.projectTypeKey;
  const isServiceProject = type === 'service_desk';
  if (isServiceProject && (await jira.isAgentIn(projectKey, { afresh }))) return;

  // An invalid token has no permissions either, so rule that out first.
  await jira.myself();
  const problem = isServiceProject
    ? `The account is not an agent in ${projectKey}`
    : `${projectKey} is not a service project`;
  throw new NotWritten('not_internal', `${problem}, so a comment there would be public. Nothing was sent.`);
}

/** Call before concluding that a ticket or comment is deleted: in a hidden project, everything looks deleted. */
export async function assertProjectIsVisible(jira: Jira, projectKey: string): Promise<void> {
  if (await jira.project(projectKey)) return;
  throw new JiraUnavailable(
    'jira_unavailable',
    `The account cannot see the project ${projectKey}. Give it Browse Projects there.`,
  );
}
