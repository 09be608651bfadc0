import { z } from 'zod';
import { cleanUp } from '../lib/app/clean-up.js';
import type { JobContext } from '../lib/app/context.js';
import { isDatabaseOutage } from '../lib/db/errors.js';
import { syncArticles } from '../lib/history/articles/sync.js';
import { storedProjects, syncLater, syncProject } from '../lib/history/sync.js';
import { forgetHidden, forgetIfHidden } from '../lib/jobs/hidden.js';
import { Failure, messageOf } from '../lib/support/errors.js';

const payloadSchema = z.object({
  /** The projects that this round has yet to finish. If omitted, a new round begins. */
  projects: z.array(z.string()).optional(),
  /** In place of a round: the id of one ticket that seems to be deleted or restricted. */
  check: z.string().optional(),
});

/** After this many pages the job goes to the back of the queue, behind any live work. */
const PAGES_PER_TURN = 10;

/** Loads up to PAGES_PER_TURN pages, and returns whether the project has more to load. */
async function takeTurn(context: JobContext, project: string): Promise<boolean> {
  let pages = 0;
  for await (const progress of syncProject(context, project)) {
    if (++pages < PAGES_PER_TURN) continue;
    const percent = Math.floor((progress?.share ?? 0) * 100);
    if (progress?.isFirstLoad)
      context.log.info({ project }, `Loading past tickets of ${project}: ${percent}% of the period.`);
    return true;
  }
  return false;
}

/** Returns an error handler that only logs, unless the database is down. The next round resumes the work. */
function logFailure({ log }: JobContext, project: string, work: string): (error: unknown) => undefined {
  return (error) => {
    if (isDatabaseOutage(error)) throw error;
    const err = error instanceof Failure ? undefined : error;
    log.warn({ project, err }, `${work} past tickets of ${project} will resume later. ${messageOf(error)}`);
  };
}

/** Keeps the index of articles and past tickets current, a project at a time, and drops expired and hidden tickets. */
export default async function history(payload: unknown, given: JobContext): Promise<void> {
  const context = { ...given, jira: given.jira.for('history') };
  const stored = storedProjects(context.settings.AUTO_ONCALL_PROJECTS, context.policy);
  const { projects, check } = payloadSchema.parse(payload);
  if (check) return forgetIfHidden(given, check);
  if (!projects) {
    await cleanUp(context);
    await syncArticles(context);
  }

  const [project, ...others] = projects?.filter((key) => stored.includes(key)) ?? stored;
  if (!project) return;
  const hasMore = await takeTurn(context, project).catch(logFailure(context, project, 'Loading'));
  if (hasMore) others.push(project);
  // A long load must not hold up the check for hidden tickets, so a new round's first turn makes it too.
  if (!hasMore || !projects) await forgetHidden(context, project).catch(logFailure(context, project, 'Checking'));
  if (others.length > 0) await syncLater(context.db, others);
}
