// The promises, checked from Jira's side.
import { BOT } from '../../lib/simulator/site.js';
import { spawnCli } from '../support/cli.js';

/** Adds the ticket to `tickets` if the request deletes a comment. That would hide a second comment from the verdict. */
export function noteDeletion(tickets, site, { method, path }) {
  const [, issueId] = /^DELETE .*\/issue\/(\d+)\/comment\//.exec(`${method} ${path}`) ?? [];
  if (issueId) tickets.add(site.find(issueId));
}

/** `stale` lists the tickets that rightly have no note. */
export async function findViolations(site, query, { deaths, deletions, stale = [] }) {
  const isOwedNote = (issue) => !issue.labels.includes('question') && !stale.includes(issue);
  const notes = (issue) => issue.comments.filter((comment) => comment.author === BOT);
  const ledger = new Set((await query('select issue_id from auto_oncall_tickets')).map((row) => row.issue_id));
  const wrongJobs = await query(`select issue_key as key from auto_oncall_ticket_jobs as job
    where (status <> 'succeeded' and coalesce(error_code, '') not in ('unchanged', 'done'))
      or (select count(*) from auto_oncall_runs
          where issue_key = job.issue_key and (details_json ->> 'generation')::int = job.generation) <> 1`);
  const says = (issue, isOurs, text) =>
    issue.comments.some(({ author, body }) => (author === BOT) === isOurs && JSON.stringify(body).includes(text));
  return {
    'answered questions still in a note': site.issues.filter(
      (issue) => !issue.resolution && says(issue, false, 'req_') && says(issue, true, 'Missing'),
    ),
    'tickets lost (no decision, or no note)': site.issues.filter(
      (issue) => !ledger.has(issue.id) || (isOwedNote(issue) && notes(issue).length === 0),
    ),
    'tickets with a second comment': site.issues.filter((issue) => notes(issue).length > 1),
    'tickets with a comment that a worker tried to delete': [...deletions],
    'comments that customers can see': site.issues.filter((issue) => notes(issue).some((note) => !note.internal)),
    'jobs that did not succeed with one run': wrongJobs,
    'labels and messages still waiting': await query(
      `select issue_key as key from auto_oncall_actions where status = 'pending'`,
    ),
    'workers that died by themselves': deaths,
  };
}

/**
 * Each of `found` is a count, or the tickets at fault. Any violation fails the run, and since its timing cannot be
 * repeated, the first few tickets are explained. `cli` is where and with which settings to run the command.
 */
export async function printResult({ title, started, injected, found, cli }) {
  const counts = Object.entries(found).map(([what, faults]) => [what, faults.length ?? faults]);
  const list = (rows) => rows.map(([what, n]) => `  ${String(n).padStart(6)}  ${what}`).join('\n');
  console.log(`${title}, ${Math.round((Date.now() - started) / 1000)} s`);
  console.log(`Injected:\n${list(Object.entries(injected).sort())}\nFound:\n${list(counts)}`);

  const tickets = Object.values(found).filter(Array.isArray).flat();
  for (const key of [...new Set(tickets.map(({ key }) => key))].slice(0, 3)) {
    const { stdout, stderr } = await spawnCli(['explain', key], cli).exited;
    console.log(`\n${stdout}${stderr}`);
  }
  const held = counts.every(([, n]) => n === 0);
  console.log(held ? 'The promises held.' : 'A PROMISE WAS BROKEN.');
  process.exitCode = held ? 0 : 1;
}
