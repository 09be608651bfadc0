// The promises, checked from Jira's side.
import { BOT } from '../../lib/simulator/site.js';

/** `stale` lists the tickets that rightly have no note. */
export async function findViolations(site, query, deaths, stale = []) {
  const isOwedNote = (issue) => !issue.labels.includes('question') && !stale.includes(issue);
  const notes = (issue) => issue.comments.filter((comment) => comment.author === BOT);
  const ledger = new Set((await query('select issue_id from auto_oncall_tickets')).map((row) => row.issue_id));
  const [{ wrong }] = await query(`select count(*)::int as wrong from auto_oncall_ticket_jobs as job
    where (status <> 'succeeded' and coalesce(error_code, '') not in ('unchanged', 'done'))
      or (select count(*) from auto_oncall_runs
          where issue_key = job.issue_key and (details_json ->> 'generation')::int = job.generation) <> 1`);
  const says = (issue, isOurs, text) =>
    issue.comments.some(({ author, body }) => (author === BOT) === isOurs && JSON.stringify(body).includes(text));
  return {
    'answered questions still in a note': site.issues.filter(
      (issue) => !issue.resolution && says(issue, false, 'req_') && says(issue, true, 'Missing'),
    ).length,
    'tickets lost (no decision, or no note)': site.issues.filter(
      (issue) => !ledger.has(issue.id) || (isOwedNote(issue) && notes(issue).length === 0),
    ).length,
    'tickets with a second comment': site.issues.filter((issue) => notes(issue).length > 1).length,
    'comments that customers can see': site.issues.flatMap(notes).filter((note) => !note.internal).length,
    'jobs that did not succeed with one run': wrong,
    'workers that died by themselves': deaths,
  };
}

/** Any violation fails the run. */
export function printResult(title, startedAt, injected, found) {
  const list = (counts) => counts.map(([what, n]) => `  ${String(n).padStart(6)}  ${what}`).join('\n');
  console.log(`${title}, ${Math.round((Date.now() - startedAt) / 1000)} s`);
  console.log(`Injected:\n${list(Object.entries(injected).sort())}\nFound:\n${list(Object.entries(found))}`);
  const held = Object.values(found).every((n) => n === 0);
  console.log(held ? 'The promises held.' : 'A PROMISE WAS BROKEN.');
  process.exitCode = held ? 0 : 1;
}
