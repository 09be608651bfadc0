// How auto-oncall's tasks are put on the queue's runners.
import type { ParsedCronItem, TaskList } from 'graphile-worker';
import { requeueOrphanActions } from '../channels/store.js';
import { settleLater } from '../comments/schedule.js';
import { abandonedClaims } from '../comments/store.js';
import { syncLater } from '../history/sync.js';
import { requeueOrphanJobs } from '../jobs/store.js';
import { isPollOverdue } from '../poll/projects.js';
import { pollLater } from '../poll/schedule.js';
import { MINUTE, SECOND } from '../support/clock.js';
import { TIME_LIMIT } from '../support/http.js';
import { plural } from '../support/text.js';
import type { Lane } from '../worker/lane.js';
import type { QueueConfig } from '../worker/preset.js';
import { QueueRunner, runDueJobs } from '../worker/runner.js';
import { installQueue } from '../worker/schema.js';
import type { Tasks } from '../worker/task.js';
import { removeReplacedJobs } from '../worker/workarounds.js';
import type { Context } from './context.js';
import { bindTasks, OUR_TASKS } from './tasks.js';

/** Enough slots that a project whose searches hang leaves room for the others. */
const POLL_SLOTS = 4;
const SETTLE_SLOTS = 2;
const URGENT_SLOTS = 4;
const NOTIFY_SLOTS = 8;
const LABEL_SLOTS = 2;
/** A ticket's three pictures, each downloaded and read at its time limit, and its logos. */
const LONGEST_PICTURES = 5 * MINUTE;

/** Repairs what a crash, a worker taken for dead, a wrong clock or a manual edit of the queue can leave behind. */
async function tidyQueue({ db, log, settings }: Pick<Context, 'db' | 'log' | 'settings'>): Promise<void> {
  const orphans = (await requeueOrphanJobs(db)) + (await requeueOrphanActions(db));
  if (orphans > 0) log.warn(`Put ${plural(orphans, 'job')} back in the queue.`);
  for (const target of await abandonedClaims(db)) await settleLater(db, target);
  await removeReplacedJobs(db, OUR_TASKS);
  // After a clock is set back, the crontab is silent until it has caught up.
  if (await isPollOverdue(db, settings.AUTO_ONCALL_PROJECTS, 1.25 * MINUTE)) await pollLater(db, 'overdue');
}

export function queueConfig(context: Context, tasks: Tasks): QueueConfig {
  const { db, log, settings, jira, policyFile } = context;
  return {
    db,
    log,
    timeoutMs: settings.AUTO_ONCALL_WORKER_TIMEOUT_SECONDS * SECOND,
    taskNames: Object.keys(tasks),
    tidy: () => tidyQueue(context),
    policyProblem: () => policyFile.check(),
    interrupt: () => jira.interrupt(),
  };
}

function lanesOf(
  { settings, analyzer }: Pick<Context, 'settings' | 'analyzer'>,
  {
    analyze,
    urgent,
    history,
    poll,
    settle,
    notify,
    'add-label': addLabel,
    'set-team': setTeam,
    'read-pictures': readPictures,
    ...others
  }: TaskList,
): Lane[] {
  const slots = settings.AUTO_ONCALL_CONCURRENCY;
  // A job ends at the first request that gets no answer, or at the third if it is looking for a broken field.
  const jiraMs = Math.max(4 * settings.AUTO_ONCALL_JIRA_TIMEOUT_SECONDS * SECOND, MINUTE);
  const analyzerMs = analyzer ? settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS * SECOND : 0;
  const lanes = [
    { taskList: { analyze, history }, slots, longestJobMs: jiraMs + analyzerMs },
    { taskList: { urgent }, slots: URGENT_SLOTS, longestJobMs: jiraMs + analyzerMs },
    { taskList: { notify }, slots: NOTIFY_SLOTS, longestJobMs: jiraMs + TIME_LIMIT },
    { taskList: { 'add-label': addLabel, 'set-team': setTeam }, slots: LABEL_SLOTS, longestJobMs: jiraMs },
    { taskList: { 'read-pictures': readPictures }, slots: 1, longestJobMs: jiraMs + LONGEST_PICTURES },
    { taskList: { poll }, slots: POLL_SLOTS, longestJobMs: jiraMs },
    { taskList: { settle }, slots: SETTLE_SLOTS, longestJobMs: jiraMs },
    { taskList: others, slots },
  ];
  return lanes.filter(({ taskList }) => Object.keys(taskList).length > 0);
}

/** Queues a poll and a history sync now, so that neither waits for the crontab. */
export async function queueFirstJobs({ db }: Pick<Context, 'db'>): Promise<void> {
  await pollLater(db, 'start');
  await syncLater(db);
}

export function createQueueRunner(context: Context, tasks: Tasks, cronItems: ParsedCronItem[]): QueueRunner {
  return new QueueRunner({
    ...queueConfig(context, tasks),
    lanes: lanesOf(context, bindTasks(context, tasks)),
    cronItems,
    async prepare() {
      // The last runner may have stopped because somebody dropped the queue's schema.
      await installQueue(context.db);
      await queueFirstJobs(context);
    },
  });
}

/** Runs the jobs that are due, and returns. */
export function drainQueue(context: Context, tasks: Tasks, signal?: AbortSignal): Promise<void> {
  const concurrency = context.settings.AUTO_ONCALL_CONCURRENCY;
  return runDueJobs(queueConfig(context, tasks), bindTasks(context, tasks), concurrency, signal);
}
