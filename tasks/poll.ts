import { z } from 'zod';
import { pollProject, recordFailure } from '../lib/poll/poll.js';
import { openProjects } from '../lib/poll/projects.js';
import { type JiraTime, pollEach, pollLater } from '../lib/poll/schedule.js';
import { PollSlots } from '../lib/poll/slots.js';
import { SECOND, withJitter } from '../lib/support/clock.js';
import type { TaskContext } from '../lib/worker/task.js';

const payloadSchema = z.object({
  project: z.string().optional(),
  wide: z.boolean().default(false),
  time: z.object({ timeZone: z.string().optional(), clockSkewMs: z.number() }).optional(),
});

/** Sooner than the crontab would, so that a hiccup holds no note back for a minute. */
const RETRY_IN = 10 * SECOND;

const slots = new PollSlots();

/** Decides what becomes of each new ticket, and queues the analyses. */
export default async function poll(payload: unknown, given: TaskContext): Promise<void> {
  const context = { ...given, jira: given.jira.for('poll') };
  const { db, jira, settings } = context;
  const { project, wide, time } = payloadSchema.parse(payload);
  const retry = (delayMs: number): Promise<void> => pollLater(db, 'retry', { project, wide, delayMs });

  if (!project) {
    await openProjects(context);
    if (wide) jira.forgetSite();
    let proven: JiraTime;
    try {
      proven = await jira.myself();
    } catch (error) {
      await recordFailure(context, settings.AUTO_ONCALL_PROJECTS, error);
      return retry(withJitter(RETRY_IN));
    }
    return pollEach(db, settings.AUTO_ONCALL_PROJECTS, wide, proven);
  }

  if (!settings.AUTO_ONCALL_PROJECTS.includes(project)) return;
  const result = await slots.run(project, () => pollProject(context, project, { wide, time }));
  if (!result) await retry(withJitter(SECOND));
  else if (result.errors[project]) await retry(withJitter(RETRY_IN));
}
