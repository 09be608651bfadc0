// A lead's marks and corrections. A correction is stored, and has the note made again.

import type { Settings } from '../config/settings.js';
import { type Database, type Queryable, sql } from '../db/database.js';
import { linesOf } from '../feedback/lines.js';
import { type Correction, deleteCorrection, readFindings, saveCorrection, saveMark } from '../feedback/store.js';
import { readTitles } from '../history/articles/store.js';
import { hashAddress } from '../history/citations.js';
import type { Jira } from '../jira/client.js';
import type { Mark } from '../note/feedback.js';
import type { Policy } from '../policy/schema.js';
import { UsageError } from '../support/errors.js';
import { groupBy } from '../support/lists.js';
import { clean, cut, fold } from '../support/text.js';
import { parseIssueKey, projectOf } from '../ticket/key.js';
import { isReadable } from '../ticket/ticket.js';
import { PRIORITY } from '../worker/enqueue.js';
import { readForgotten } from './forget.js';
import { requestJobs } from './request.js';

interface CorrectDeps {
  db: Database;
  jira: Jira;
  policy: Policy;
  settings: Pick<Settings, 'AUTO_ONCALL_TRIGGER_VERSION' | 'JIRA_BASE_URL'>;
}

/** A ticket that has no stored note gets none by being corrected. */
function change({ db, settings }: CorrectDeps, issueId: string, save: (tx: Queryable) => Promise<void>): Promise<void> {
  const triggerVersion = settings.AUTO_ONCALL_TRIGGER_VERSION;
  return db.transaction(async (tx) => {
    await save(tx);
    const tickets = await tx.query<{ id: string; key: string }>(sql`
      select issue_id as id, issue_key as key from auto_oncall_ticket_jobs as job join auto_oncall_notes on job_id = job.id
      where (issue_id, trigger_version) = (${issueId}, ${triggerVersion})`);
    await requestJobs(tx, { cause: 'correction', triggerVersion, tickets, priority: PRIORITY.firstAnalysis });
  });
}

/** Requests the corrections of sent notes that shadow mode has held back. */
export async function resendCorrections(tx: Queryable): Promise<void> {
  const held = await tx.query<{ id: string; key: string; triggerVersion: string }>(sql`
    select issue_id as id, job.issue_key as key, trigger_version as "triggerVersion"
    from auto_oncall_ticket_jobs as job join auto_oncall_comment_claims using (issue_id, trigger_version)
    where error_code = 'shadow' and (cause = 'correction' or issue_id in (select issue_id from auto_oncall_corrections))`);
  for (const tickets of groupBy(held, ({ triggerVersion }) => triggerVersion))
    await requestJobs(tx, { cause: 'correction', triggerVersion: tickets[0].triggerVersion, tickets });
}

/** A mark leaves its note as it is. But if an earlier mark has changed the note, that is undone. */
export async function markNote(deps: CorrectDeps, issueId: string, mark?: Mark): Promise<void> {
  const lessons = (await readFindings(deps.db, issueId))?.lessons ?? [];
  const save = (tx: Queryable): Promise<void> => saveMark(tx, issueId, mark);
  await (lessons.some(({ kind, from }) => kind === 'wrong' && !from) ? change(deps, issueId, save) : save(deps.db));
}

/** Does nothing if the note no longer has the line, as after a double click. */
export async function strikeLine(deps: CorrectDeps, issueId: string, target: string): Promise<void> {
  const findings = await readFindings(deps.db, issueId);
  const line = findings && linesOf(findings).find((one) => one.target === target);
  if (line)
    await change(deps, issueId, (tx) => saveCorrection(tx, issueId, { ...line, kind: 'struck', line: line.kind }));
}

export function undoCorrection(deps: CorrectDeps, issueId: string, target: string): Promise<void> {
  return change(deps, issueId, (tx) => deleteCorrection(tx, issueId, target));
}

/** An indexed article by its address or title, or else a page of the site's own Confluence. No other address is linked. */
async function articleNamed({ db, settings }: CorrectDeps, typed: string): Promise<Correction | undefined> {
  const articles = await readTitles(db);
  const titled = articles.filter(({ title }) => fold(title) === fold(typed));
  if (titled.length > 1) throw new UsageError(`${titled.length} articles have that title. Give the address instead.`);
  const indexed = titled[0] ?? articles.find(({ url }) => hashAddress(url) === hashAddress(typed));
  if (indexed) return { kind: 'named', line: 'article', target: indexed.url, title: indexed.title };
  const wiki = `${new URL(settings.JIRA_BASE_URL).origin}/wiki/`;
  const [, page, words = ''] = /^(spaces\/[\w~-]+\/pages\/\d+)(?:\/([^/?#]*))?/.exec(typed.replace(wiki, '')) ?? [];
  if (!page || !typed.startsWith(wiki)) return undefined;
  const title = cut(clean(new URLSearchParams(`title=${words}`).get('title') || 'An article'), 100);
  return { kind: 'named', line: 'article', target: wiki + page, title };
}

async function ticketNamed({ db, jira, policy }: CorrectDeps, issueId: string, typed: string): Promise<Correction> {
  const key = parseIssueKey(typed);
  const [own, named, forgotten] = await Promise.all([jira.ticket(issueId), jira.ticket(key), readForgotten(db)]);
  if (!named || !isReadable(named) || named.restricted || forgotten.some(({ id }) => id === named.id))
    throw new UsageError(`${key} cannot be linked: Jira does not show it to every agent, or it was forgotten.`);
  if (named.id === issueId) throw new UsageError(`${key} is this ticket itself.`);
  if (![own && projectOf(own.key), ...(policy.similar?.projects ?? [])].includes(named.projectKey))
    throw new UsageError(
      `${key} is in another project. Add ${named.projectKey} to the policy's similar.projects first.`,
    );
  return { kind: 'named', line: 'fix', target: named.key, targetId: named.id };
}

/** Records the ticket or article that would have helped. `typed` is its key, address or title. */
export async function nameWhatHelps(deps: CorrectDeps, issueId: string, typed: string): Promise<void> {
  const article = await articleNamed(deps, typed.trim());
  if (!article && !/[a-z\d]-\d/i.test(typed.normalize('NFKC')))
    throw new UsageError("Give a ticket's key, or the address or title of one of the desk's articles.");
  const correction = article ?? (await ticketNamed(deps, issueId, typed));
  await change(deps, issueId, (tx) => saveCorrection(tx, issueId, correction));
}
