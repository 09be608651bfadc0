// Checks the watched projects and AUTO_ONCALL_JQL with Jira. If one is wrong, a search just returns no tickets.

import { JiraRefused } from '../jira/errors.js';
import { cleanFilter, projectQuery } from '../jira/jql.js';
import { MINUTE } from '../support/clock.js';
import { Failure, UsageError } from '../support/errors.js';
import type { PollDeps } from './deps.js';
import type { ProjectDeps, ProjectState } from './projects.js';
import { acceptFilter, openProjects, recordPoll } from './projects.js';
import { pollLater } from './schedule.js';

type Scope = Pick<PollDeps, 'jira' | 'settings'>;

async function projectProblem({ jira }: Scope, projectKey: string): Promise<string | undefined> {
  const project = await jira.project(projectKey).catch((error: unknown) => {
    if (error instanceof JiraRefused) return error;
    throw error;
  });
  if (project instanceof JiraRefused) return `The project ${projectKey} cannot be read. ${project.message}`;
  if (!project) {
    return `Jira has no project ${projectKey} that the account may see. Correct AUTO_ONCALL_PROJECTS, or give the account Browse Projects.`;
  }
  if (project.archived) return `The project ${projectKey} is archived. Take it out of AUTO_ONCALL_PROJECTS.`;
  if (project.key && project.key !== projectKey) {
    return `The key of project ${projectKey} is now ${project.key}. Put that in AUTO_ONCALL_PROJECTS.`;
  }
  return undefined;
}

async function filterProblem({ jira, settings }: Scope, projectKey: string): Promise<string | undefined> {
  const filter = cleanFilter(settings.AUTO_ONCALL_JQL);
  const complaints = filter ? await (await jira.deployment()).checkJql(projectQuery(projectKey, filter)) : [];
  if (complaints.length === 0) return undefined;
  return `Jira does not accept AUTO_ONCALL_JQL: ${complaints.join(' ')} Try it in Jira's search.`;
}

export async function scopeProblem(scope: Scope, projectKey: string): Promise<string | undefined> {
  return (await projectProblem(scope, projectKey)) ?? filterProblem(scope, projectKey);
}

/**
 * Whether an empty search calls for a scope check, since a lost permission looks the same. With no filter, search
 * should have returned the last decided ticket again. Otherwise the scope is checked every few polls.
 */
export function isSilenceSuspect(
  { settings, clock }: ProjectDeps,
  { cursor, floor, acceptedAt }: ProjectState,
): boolean {
  return (cursor > floor && !settings.AUTO_ONCALL_JQL) || Math.abs(clock() - Number(acceptedAt)) > 2.5 * MINUTE;
}

/** Checks the project and the filter, and throws on a problem. It costs requests, so not every poll does it. */
export async function confirmScope(
  deps: Scope & ProjectDeps,
  projectKey: string,
  clockSkewMs: number,
): Promise<ProjectState> {
  const problem = await scopeProblem(deps, projectKey);
  if (problem) throw new Failure(problem);
  return acceptFilter(deps, projectKey, clockSkewMs);
}

/**
 * Checks the scope at startup. A wrong filter, or a wrong project that has never been polled, is most likely a typo, so
 * this throws. A project that worked before has changed in Jira: it is reported, and the others go on.
 */
export async function checkScope(deps: Scope & ProjectDeps): Promise<void> {
  const mistakes: string[] = [];
  let isFilterChecked = false;
  for (const { key, wasPolled } of await openProjects(deps)) {
    const problem = await projectProblem(deps, key);
    if (problem && wasPolled) {
      deps.log.error({ project: key }, `${key} cannot be polled; the other projects go on. ${problem}`);
      await recordPoll(deps.db, [key], problem);
      // A running poll may still record a success over this error, so queue a wide poll, which checks again.
      await pollLater(deps.db, 'retry', { project: key, wide: true });
    } else if (problem) {
      mistakes.push(problem);
    } else if (!isFilterChecked) {
      isFilterChecked = true;
      const wrongFilter = await filterProblem(deps, key);
      if (wrongFilter) throw new UsageError([...mistakes, wrongFilter].join('\n'));
    }
  }
  if (mistakes.length > 0) throw new UsageError(mistakes.join('\n'));
}
