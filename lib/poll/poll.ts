import type { Context } from '../app/context.js';
import { Failure, messageOf } from '../support/errors.js';
import { clean } from '../support/text.js';
import { type Counts, ProjectPoll } from './project.js';
import { acceptFilter, correctFloor, openProjects, type ProjectState, readProject, recordPoll } from './projects.js';
import type { JiraTime } from './schedule.js';
import { scopeProblem } from './scope.js';

export interface PollResult {
  counts: Counts;
  /** Why a project's poll failed, by its key. */
  errors: Record<string, string>;
}

function emptyResult(): PollResult {
  const counts = { enqueued: 0, done: 0, qa: 0, duplicate: 0, not_covered: 0, stale: 0, error: 0, too_young: 0 };
  return { counts, errors: {} };
}

/** Logs why these projects could not be polled, and keeps it for `status`. Gives the reason. */
export async function recordFailure({ db, log }: Context, projects: string[], error: unknown): Promise<string> {
  const reason = clean(messageOf(error));
  const err = error instanceof Failure ? undefined : error;
  log.error({ project: projects.join(), err }, `The poll of ${projects.join(', ')} failed. ${reason}`);
  await recordPoll(db, projects, reason);
  return reason;
}

/** An unknown project or a wrong filter looks like a quiet day too. Asking costs requests, so not every poll does. */
async function confirmScope(context: Context, projectKey: string, time: JiraTime): Promise<ProjectState> {
  const problem = await scopeProblem(context, projectKey);
  if (problem) throw new Failure(problem);
  return acceptFilter(context, projectKey, time.clockSkewMs);
}

/** Polls one project, and adds to `result`. Without `time`, it proves the token first. */
export async function pollProject(
  context: Context,
  key: string,
  { wide = false, time: given }: { wide?: boolean; time?: JiraTime },
  result = emptyResult(),
): Promise<PollResult> {
  try {
    let project = await readProject(context, key);
    // To a dead token, search answers as it does on a quiet day. This does not.
    const time = given ?? (await context.jira.myself());
    if (wide || !project.isProven) project = await confirmScope(context, key, time);
    project = await correctFloor(context, project, time.clockSkewMs);

    const projectPoll = new ProjectPoll(context, project, time, result.counts);
    await projectPoll.catchUp(wide);
    if (wide) await projectPoll.retryUnreadable();
    await recordPoll(context.db, [key], undefined);
  } catch (error) {
    result.errors[key] = await recordFailure(context, [key], error);
  }
  return result;
}

/** Polls every watched project, here and now. A project that fails stops no other. */
export async function poll(context: Context, { wide = false }: { wide?: boolean } = {}): Promise<PollResult> {
  const { jira, settings } = context;
  const projects = settings.AUTO_ONCALL_PROJECTS;
  const result = emptyResult();
  await openProjects(context);
  if (wide) jira.forgetSite();
  let time: JiraTime;
  try {
    time = await jira.myself();
  } catch (error) {
    const reason = await recordFailure(context, projects, error);
    return { ...result, errors: Object.fromEntries(projects.map((key) => [key, reason])) };
  }
  for (const key of projects) await pollProject(context, key, { wide, time }, result);
  return result;
}
