// Finds the stored tickets that Jira no longer shows, and forgets them. A ticket that is deleted or hidden from the
// account appears in no search, so a history sync would never notice it.
import { sql } from '../db/database.js';
import type { HistoryDeps } from '../history/deps.js';
import { markForgotten, type TicketName } from '../history/forgotten.js';
import { noteHorizon } from '../history/retention.js';
import { isFullCheckDue, recordFullCheck } from '../history/sync.js';
import { dateLiteral, projectQuery } from '../jira/jql.js';
import { readState, type State, statesOf } from '../jira/states.js';
import { projectOf } from '../ticket/key.js';
import { eraseForgotten, type ForgetDeps, storedNames } from './forget.js';

/** Up to this many tickets, asking about each is cheaper than listing the project's. */
const FEW = 200;

interface Stored extends TicketName {
  /** The ticket's creation time, if it is worth listing the project's tickets back to then. */
  listFrom: Date | null;
}

/** Returns the tickets that have a stored note or are quoted in one. With `isFull`, also all tickets in the history. */
function readStored(deps: HistoryDeps, project: string, isFull: boolean): Promise<Stored[]> {
  return deps.db.withoutTimeout().query<Stored>(sql`
    with named as (
      select issue_id as id, issue_key as key, true as is_noted from auto_oncall_ticket_jobs as job join auto_oncall_notes on job_id = job.id
      union all
      select null, unnest(quoted_keys), false from auto_oncall_ticket_jobs
      where quoted_keys is not null and (${isFull} or updated_at > ${noteHorizon(deps)})
      union all
      select null, unnest(quoted_keys), false from auto_oncall_comment_claims where quoted_keys is not null
      union all
      select issue_id::text, issue_key, true from auto_oncall_history where ${isFull} and project_key = ${project}
    )
    select coalesce(max(id), max(past.issue_id)::text) as id, key, min(created_at) filter (where is_noted) as "listFrom"
    from named left join auto_oncall_history as past on (project_key, issue_key) = (${project}, key)
    where starts_with(key, ${`${project}-`}) and not exists (select from auto_oncall_forgotten where issue_key = key)
    group by key`);
}

/** A moved ticket's last project is not known. If any is visible, the ticket is taken for gone: in doubt, its text goes. */
async function isAnyProjectVisible({ jira }: ForgetDeps, names: TicketName[]): Promise<boolean> {
  for (const project of new Set(names.map(({ key }) => projectOf(key)))) if (await jira.project(project)) return true;
  return false;
}

/** Marks the ticket as forgotten if it is gone or restricted, and returns whether it did. */
async function markIfHidden(deps: ForgetDeps, { idOrKey, key, isGone, isRestricted }: State): Promise<boolean> {
  if (!isGone && !isRestricted) return false;
  const id = /^\d+$/.test(idOrKey) ? idOrKey : null;
  const names = await storedNames(deps, id ? 'id' : 'key', idOrKey);
  if (key || !id) names.push({ id, key: key ?? idOrKey });
  const [name] = names;
  // If its whole project is invisible, the account's permissions have changed, and not the ticket.
  if (!name || (isGone && !(await isAnyProjectVisible(deps, names)))) return false;
  await markForgotten(deps.db, id ? names : [...names, { id, key: idOrKey }], isGone ? 'gone' : 'restricted');
  deps.log.info({ issueKey: name.key }, `Forgotten, because it is ${isGone ? 'deleted or hidden' : 'restricted'}.`);
  return true;
}

/** Asks Jira about one ticket that seems to be deleted or restricted. */
export async function forgetIfHidden(deps: ForgetDeps, id: string): Promise<void> {
  if (await markIfHidden(deps, await readState(deps.jira, id))) await eraseForgotten(deps);
}

async function listIds({ jira, settings }: HistoryDeps, project: string, stored: Stored[]): Promise<Set<string>> {
  const from = stored.reduce((oldest, { listFrom }) => Math.min(oldest, listFrom?.getTime() ?? oldest), Infinity);
  if (stored.length <= FEW || from === Infinity) return new Set();
  const literal = dateLiteral(from, settings.AUTO_ONCALL_JIRA_JQL_TIMEZONE, (await jira.site()).account.timeZone);
  return jira.searchIds(projectQuery(project, '', `created >= ${literal}`));
}

/** Checks the tickets that a note is on or quotes, and once a day all of the project's. */
export async function forgetHidden(deps: HistoryDeps, project: string): Promise<void> {
  const isFull = await isFullCheckDue(deps, project);
  const stored = await readStored(deps, project, isFull);
  if (stored.length > 0 && !(await deps.jira.project(project))) return;
  const listed = await listIds(deps, project, stored);
  const unlisted = new Set(stored.filter(({ id }) => !id || !listed.has(id)).map(({ id, key }) => id ?? key));
  let isAnyMarked = false;
  try {
    for await (const state of statesOf(deps.jira, [...unlisted]))
      isAnyMarked = (await markIfHidden(deps, state)) || isAnyMarked;
  } finally {
    if (isAnyMarked) await eraseForgotten(deps);
  }
  if (isFull) await recordFullCheck(deps, project);
}
