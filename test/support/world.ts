// A simulated Jira, a database of its own and the real code between them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { pino } from 'pino';
import { prepareDatabase } from '../../lib/app/database.js';
import { drainQueue } from '../../lib/app/queue.js';
import { closeContext, contextOf, createBaseContext, openContext } from '../../lib/app/setup.js';
import { loadTasks } from '../../lib/app/tasks.js';
import { parseDatabaseSettings, parseSettings } from '../../lib/config/settings.js';
import { saveSite } from '../../lib/db/installation.js';
import { startServer } from '../../lib/http/server.js';
import { startSimulator } from '../../lib/simulator/simulator.js';
import { BOT, Site } from '../../lib/simulator/site.js';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { richText } from '../../lib/ticket/rich-text.js';
import { pollNow } from '../../tasks/poll.js';
import { spawnCli, stopCli } from './cli.js';
import { newDatabase } from './databases.js';
import { afterwards, tempFolder, until } from './suite.js';

export const API_TOKEN = 'a-test-api-token';
export const tasks = await loadTasks();

/** The clock stands still until `world.now` is set, unless `realTime`. The worker's is `clockSkew` ahead of Jira's. */
export async function createWorld({
  deployment = 'cloud',
  env = {},
  policy,
  empty = false,
  realTime = false,
  clockSkew = 0,
} = {}) {
  const clock = () => (realTime ? Date.now() : world.now);
  const site = new Site(deployment, clock);
  site.addProject('SUP');
  const faults = [];
  const world = { now: Date.now(), clockSkew, site, requests: [], logs: [], folder: tempFolder() };

  const simulator = await startSimulator(site, async (c, next) => {
    const request = `${c.req.method} ${c.req.path.replace(/.*\/rest\/api\/\d/, '')}`;
    world.requests.push(request);
    if (request.startsWith('POST /search')) world.lastJql = (await c.req.json()).jql;
    const fault = faults.find(({ match, times }) => times > 0 && match.test(request));
    if (!fault) return next();
    fault.times--;
    return fault.act(c, next);
  });
  afterwards(simulator.close);
  if (policy !== undefined) writeFileSync(join(world.folder, 'policy.yaml'), policy);
  const database = env.DATABASE_URL ? {} : await newDatabase({ empty });
  world.env = {
    ...simulator.settings,
    ...database.settings,
    AUTO_ONCALL_PROJECTS: 'SUP',
    AUTO_ONCALL_START_AT: new Date(world.now - 3 * DAY).toISOString(),
    AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '0',
    AUTO_ONCALL_HTTP_PORT: '0',
    AUTO_ONCALL_API_TOKEN: API_TOKEN,
    AUTO_ONCALL_POLICY: policy === undefined ? undefined : join(world.folder, 'policy.yaml'),
    ...env,
  };
  const log = pino({ level: 'info' }, { write: (line) => world.logs.push(JSON.parse(line)) });
  const base = () => createBaseContext(parseSettings(world.env, Infinity), log, () => clock() + world.clockSkew);
  const isOpen =
    database.db && isDeepStrictEqual(parseDatabaseSettings(world.env), parseDatabaseSettings(database.settings));
  world.context = isOpen ? contextOf(base(), database.db) : await openContext(base());
  afterwards(() => closeContext(world.context));
  if (isOpen) await saveSite(database.db, world.context.settings.JIRA_BASE_URL);
  else if (!empty) await prepareDatabase(world.context);

  let added = 0;
  return Object.assign(world, {
    /** As a new process would, with changed settings. */
    async restart(changes = {}) {
      await closeContext(world.context);
      Object.assign(world.env, changes);
      world.context = await openContext(base());
    },
    /** A ticket that is of age, and newer than the one before. */
    ticket: (details = {}) =>
      site.addIssue({
        project: 'SUP',
        summary: 'Calls return 401',
        created: clock() - 10 * MINUTE + added++,
        ...details,
      }),
    /** Has `act` answer the next requests that match, like "POST /issue/1/comment". Set `times` to 0 to end it. */
    fault(match, act, times = 1) {
      faults.push({ match, act, times });
      return faults.at(-1);
    },
    count: (match) => world.requests.filter((request) => match.test(request)).length,
    notes: (issue) => issue.comments.filter((comment) => comment.author === BOT),
    noteText: (issue) => richText(world.notes(issue)[0]?.body),
    logged: (match) => world.logs.filter((line) => match.test(line.msg)),

    rows: async (text, values) => (await world.context.db.pool.query(text, values)).rows,
    row: async (text, values) => (await world.rows(text, values))[0],
    job: (issue) => world.row('select * from auto_oncall_ticket_jobs where issue_id = $1', [issue.id]),
    async outcome(issue) {
      const job = await world.job(issue);
      return [job?.status, job?.error_code].filter(Boolean).join(' ');
    },
    decision: async (issue) =>
      (await world.row('select * from auto_oncall_tickets where issue_id = $1', [issue.id]))?.decision,
    cursor: async () =>
      (await world.row("select * from auto_oncall_poll_state where project_key = 'SUP'")).cursor_at.getTime(),
    claims: () => world.rows('select * from auto_oncall_comment_claims'),
    mappings: () => world.rows('select * from auto_oncall_jira_internal_comments order by 1'),
    runs: () => world.rows('select * from auto_oncall_runs order by id'),
    /** Makes every claim this many seconds old. */
    ageClaims: (seconds) =>
      world.rows('update auto_oncall_comment_claims set claimed_at = now() - make_interval(secs => $1)', [seconds]),

    poll: (options) => pollNow(world.context, options),
    /** Runs each job that is not a poll once, without waiting for its time. */
    async drain(taskList = tasks) {
      await world.rows(`select auto_oncall_queue.reschedule_jobs(
        array(select id from auto_oncall_queue.jobs where task_identifier <> 'poll' and run_at > now()), run_at => now())`);
      await drainQueue(world.context, taskList);
    },
    /** One try of one job, outside the queue. */
    run: async (issue, abortSignal) =>
      tasks.analyze({ jobId: (await world.job(issue)).id }, { ...world.context, helpers: { abortSignal } }),
    async cycle() {
      await world.poll();
      await world.drain();
    },

    /** Serves HTTP. Gives a function that calls the API. */
    async serve() {
      const server = await startServer(world.context, { isReady: () => true, isStalled: () => false });
      afterwards(server.close);
      world.url = server.url;
      return async (body, token = API_TOKEN) => {
        const response = await fetch(`${server.url}/v1/tickets/analyze`, {
          method: 'POST',
          headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
          body: typeof body === 'string' ? body : JSON.stringify(body),
        });
        return { status: response.status, type: response.headers.get('content-type'), body: await response.json() };
      };
    },
    spawn(args, more = {}, options = {}) {
      const child = spawnCli(args, { env: { ...world.env, ...more }, cwd: world.folder, ...options });
      afterwards(() => stopCli(child));
      return child;
    },
    cli: (...args) => world.spawn(args).exited,
    /** A real `auto-oncall start`, once it is working. */
    async start(more) {
      const child = world.spawn(['start'], more);
      await until(() => child.stderr.includes('Watching') || child.code !== undefined);
      child.url = /Listening on (\S+)\./.exec(child.stderr)?.[1];
      return child;
    },
  });
}
