// The promises, checked from Jira's side.
import { BOT } from '../../lib/simulator/site.js';

export async function findViolations(site, query, deaths) {
  const notes = (issue) => issue.comments.filter((comment) => comment.author === BOT);
  const ledger = new Set((await query('select issue_id from auto_oncall_tickets')).map((row) => row.issue_id));
  const [{ wrong }] = await query(`select count(*)::int as wrong from auto_oncall_ticket_jobs as job
    where (status <> 'succeeded' and error_code is distinct from 'unchanged')
      or (select count(*) from auto_oncall_runs
          where issue_key = job.issue_key and (details_json ->> 'generation')::int = job.generation) <> 1`);
  return {
    'tickets lost (no decision, or no note)': site.issues.filter(
      (issue) => !ledger.has(issue.id) || (!issue.labels.includes('question') && notes(issue).length === 0),
    ).length,
    'tickets with a second comment': site.issues.filter((issue) => notes(issue).length > 1).length,
    'comments that customers can see': site.issues.flatMap(notes).filter((note) => !note.internal).length,
    'jobs that did not succeed with one run': wrong,
    'workers that died by themselves': deaths,
  };
}

/** A worker that is killed, or loses Postgres, just as it has sent a message sends it again. `repeats` allows for those. */
export async function findWhatWasNotTold(site, query, calls, repeats) {
  const ids = calls.filter(({ status }) => status === 200).map(({ json }) => json.id);
  const bursts = await query('select first_issue_key as key from auto_oncall_bursts');
  const urgent = site.issues.filter(({ priority }) => priority === 'Highest');
  const owed = [
    ...bursts.map(({ key }) => `auto-oncall:burst:${key}`),
    ...urgent.map(({ key }) => `auto-oncall:ticket:${key}`),
  ];
  const says = (issue, isOurs, text) =>
    issue.comments.some(({ author, body }) => (author === BOT) === isOurs && JSON.stringify(body).includes(text));
  const repeated = ids.length - new Set(ids).size;
  return {
    seen: { 'bursts (not injected)': bursts.length, 'messages sent again (not injected)': repeated },
    found: {
      'answered questions still in a note': site.issues.filter(
        (issue) => says(issue, false, 'req_') && says(issue, true, 'Missing'),
      ).length,
      'messages lost': owed.filter((id) => !ids.includes(id)).length,
      'messages repeated with no kill or crash to blame': Math.max(0, repeated - repeats),
      'labels missing': urgent.filter(({ labels }) => !labels.includes('paged')).length,
      'storms with no burst': Number(bursts.length === 0),
    },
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
