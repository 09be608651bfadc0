// Judges the stored notes by how their tickets ended, as far as the history has seen that.
import type { Context } from '../../app/context.js';
import { type Queryable, sql } from '../../db/database.js';
import { type Ending, type Judged, judge } from '../../feedback/hindsight.js';
import { type Line, linesBeforeFeedback } from '../../feedback/lines.js';
import { type Feedback, namedIn, storedFindings } from '../../feedback/store.js';
import { fieldInUse } from '../../history/calibration/teams.js';
import type { Digest } from '../../history/digest.js';
import type { Findings } from '../../note/findings.js';
import { nextTurn } from '../../support/event-loop.js';
import { groupBy } from '../../support/lists.js';

interface Row extends Ending {
  id: string;
  project: string;
  created: number;
  teams: Digest['teams'];
  findings: Findings | null;
}

const ENDING = sql`terms_json -> 'replies' as replies, terms_json -> 'hasFix' as "hasFix", coalesce(terms_json -> 'cites', '[]') as cites`;

function readResolved(db: Queryable, ids: string[]): Promise<Row[]> {
  return db.query<Row>(sql`
    select issue_id as id, project_key as project, (extract(epoch from created_at) * 1000)::float8 as created, ${ENDING},
      coalesce(terms_json -> 'teams', '{}') as teams, ${storedFindings(sql`past.issue_id::text`)} as findings
    from auto_oncall_history as past where issue_id = any (${ids.filter((id) => /^\d{1,18}$/.test(id))}) and is_resolved
    order by created_at desc, issue_id desc`);
}

async function readEndings(db: Queryable, project: string, keys: string[]): Promise<Map<string, Ending>> {
  const rows = await db.query<Ending & { key: string }>(sql`
    select issue_key as key, ${ENDING} from auto_oncall_history where project_key = ${project} and issue_key = any (${keys})`);
  return new Map(rows.map((row) => [row.key, row]));
}

/** `noted` has every ticket that is to be judged, by its id. Where its runs give no lines, its stored note does. */
export async function judgeStored(
  { db, past }: Pick<Context, 'db' | 'past'>,
  noted: Map<string, { lines: Line[] | null; suggestedTeam: string | null }>,
  feedback: Map<string, Feedback>,
): Promise<Judged[]> {
  const judged: Judged[] = [];
  const resolved = await readResolved(db.withoutTimeout(), [...noted.keys()]);
  for (const rows of groupBy(resolved, ({ project }) => project)) {
    const [{ project, teams = {} }] = rows;
    const field = fieldInUse(rows, Object.keys(teams)) ?? '';
    const tickets = rows.map((row) => ({
      ...row,
      lines: noted.get(row.id)?.lines ?? (row.findings ? linesBeforeFeedback(row.findings) : []),
      named: namedIn(feedback.get(row.id)),
      suggestedTeam: noted.get(row.id)?.suggestedTeam,
      team: row.teams?.[field],
    }));
    const targets = new Set(tickets.flatMap(({ lines }) => lines.map(({ target }) => target)));
    const [endings, { corpus }] = await Promise.all([readEndings(db, project, [...targets]), past.stats(project)]);
    for (const ticket of tickets) {
      await nextTurn();
      judged.push(judge(corpus, ticket, (key) => endings.get(key)));
    }
  }
  return judged;
}
