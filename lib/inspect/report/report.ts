// Reports whether the notes help: their number, speed and marks, for the tickets created in a period.

import type { Context } from '../../app/context.js';
import { type Queryable, sql } from '../../db/database.js';
import { fieldInUse } from '../../history/calibration.js';
import type { Digest } from '../../history/digest.js';
import { readMarks } from '../../jobs/marks.js';
import type { Mark } from '../../note/feedback.js';
import { GENERAL } from '../../policy/schema.js';
import { DAY } from '../../support/clock.js';
import { Failure } from '../../support/errors.js';
import { groupBy } from '../../support/lists.js';
import { projectOf } from '../../ticket/key.js';
import { askJira } from '../in-jira.js';
import { readLabels } from './labels.js';

type Tally = Record<'notes' | Mark, number>;

export interface Report extends Tally {
  days: number;
  asOf: Date;
  tickets: number;
  /** How many of `notes` were stored but not sent to Jira. */
  shadowNotes: number;
  /** From a ticket's creation to its first note. */
  timeToNote: { medianSeconds: number; p95Seconds: number } | null;
  bursts: number;
  /** What the analyser took for these tickets, and how many of them it took any for. */
  tokens: { input: number; output: number; tickets: number };
  scenarios: (Tally & { scenario: string })[];
  /** `resolved` counts the tickets with a suggested team that some team has since resolved. */
  team: { suggested: number; resolved: number; right: number };
  /** The rules behind the notes that were marked wrong. */
  worstRules: (Tally & { scenario: string; rule: string; wrongKeys: string[] })[];
  /** Why the labels in Jira are not counted, if they are not. */
  labelsProblem?: string;
}

interface Row {
  id: string;
  key: string;
  scenario: string;
  rule: string;
  isWritten: boolean;
  isStored: boolean;
  seconds: number | null;
  suggestedTeam: string | null;
  tokens: { input: number; output: number } | null;
  /** Null unless the ticket is resolved. */
  teams: Digest['teams'] | null;
  mark?: Mark;
}

const MAX_RULES = 5;
const MAX_EXAMPLES = 5;

function readRows(db: Queryable, since: Date): Promise<Row[]> {
  const columns = sql`issue_id, issue_key, created_at, scenario, reason, comment_id, runs`;
  return db.query<Row>(sql`
    with ticket as materialized (
      select ${columns} from auto_oncall_ticket_status where created_at >= ${since}
      union all
      -- Tickets that were retried without being polled.
      select ${columns} from auto_oncall_ticket_status where decision is null and job_updated_at >= ${since}
      union all
      -- Tickets whose only note came from a dry-run write.
      select issue_id, coalesce(claim.issue_key, issue_id), null, null, null, comment_id, '[]'
      from auto_oncall_comment_claims as claim join auto_oncall_jira_internal_comments using (idempotency_key)
      where claimed_at >= ${since} and not exists (select from auto_oncall_ticket_jobs where issue_id = claim.issue_id)
        and not exists (select from auto_oncall_tickets where issue_id = claim.issue_id)
    )
    select issue_id as id, issue_key as key, coalesce(noted.scenario, ticket.scenario, ${GENERAL}) as scenario,
      -- Version 0.1.0's runs do not name the rule, but its decisions do.
      coalesce(rule, substring(reason from ', by (rule .*)$'), '') as rule,
      comment_id is not null or is_written is true as "isWritten", first_at is not null as "isStored",
      extract(epoch from first_at - created_at)::float8 as seconds, team as "suggestedTeam",
      (select json_build_object('input', sum((run -> 'tokens' ->> 'input')::bigint), 'output', sum((run -> 'tokens' ->> 'output')::bigint))
        from jsonb_array_elements(runs) as run where run -> 'tokens' ? 'input' having count(*) > 0) as tokens,
      (select terms_json -> 'teams' from auto_oncall_history
        where issue_id = substring(ticket.issue_id from '^[0-9]{1,18}$')::bigint and is_resolved) as teams
    from ticket, lateral (
      select min((run ->> 'createdAt')::timestamptz) as first_at, bool_or(run ->> 'status' = 'succeeded') as is_written,
        (array_agg(run ->> 'scenario' order by place desc))[1] as scenario,
        (array_agg(coalesce(run ->> 'rule', case when run ? 'cause' then '' end) order by place desc))[1] as rule,
        -- Take the first suggestion: a later note does not suggest a team that already has the ticket.
        (array_agg(run ->> 'suggestedTeam' order by place) filter (where run ? 'suggestedTeam'))[1] as team
      from jsonb_array_elements(runs) with ordinality as each (run, place)
      where run ->> 'status' = 'succeeded' or run ->> 'code' = 'shadow'
    ) as noted`);
}

async function countBursts(db: Queryable, since: Date): Promise<number> {
  return (await db.query(sql`select from auto_oncall_bursts where started_at >= ${since}`)).length;
}

function tally(rows: Row[]): Tally {
  const marked = (wanted: Mark): number => rows.filter(({ mark }) => mark === wanted).length;
  return { notes: rows.length, helpful: marked('helpful'), wrong: marked('wrong') };
}

function tokensOf(rows: Row[]): Report['tokens'] {
  const spent = rows.flatMap(({ tokens }) => tokens ?? []);
  const total = (kind: 'input' | 'output'): number => spent.reduce((sum, tokens) => sum + tokens[kind], 0);
  return { input: total('input'), output: total('output'), tickets: spent.length };
}

function timeToNote(notes: Row[]): Report['timeToNote'] {
  const times = notes.flatMap(({ seconds }) => seconds ?? []).sort((a, b) => a - b);
  const at = (part: number): number => Math.max(0, Math.round(times[Math.ceil(part * times.length) - 1] ?? 0));
  return times.length > 0 ? { medianSeconds: at(0.5), p95Seconds: at(0.95) } : null;
}

function teamAccuracy(rows: Row[], notes: Row[]): Report['team'] {
  const fields = new Map(
    groupBy(
      rows.filter(({ teams }) => teams),
      ({ key }) => projectOf(key),
    ).map((resolved) => [
      projectOf(resolved[0].key),
      fieldInUse(
        resolved.map(({ teams }) => ({ teams: teams ?? {} })),
        Object.keys(resolved[0].teams ?? {}),
      ),
    ]),
  );
  const resolvedBy = ({ key, teams }: Row): string | null | undefined => teams?.[fields.get(projectOf(key)) ?? ''];
  const suggested = notes.filter(({ suggestedTeam }) => suggestedTeam);
  return {
    suggested: suggested.length,
    resolved: suggested.filter(resolvedBy).length,
    right: suggested.filter((row) => row.suggestedTeam === resolvedBy(row)).length,
  };
}

function worstRules(notes: Row[]): Report['worstRules'] {
  return groupBy(notes, ({ scenario, rule }) => `${scenario}\n${rule}`)
    .map((rows) => ({
      scenario: rows[0].scenario,
      rule: rows[0].rule || 'no rule matched',
      ...tally(rows),
      wrongKeys: rows.flatMap(({ key, mark }) => (mark === 'wrong' ? key : [])).slice(-MAX_EXAMPLES),
    }))
    .filter(({ wrong }) => wrong > 0)
    .sort((a, b) => b.wrong - a.wrong || a.helpful - b.helpful)
    .slice(0, MAX_RULES);
}

/** A mark on the dashboard overrides a label in Jira. `labelsTimeLimitMs` limits the search for labels. */
export async function report(
  deps: Pick<Context, 'db' | 'jira' | 'settings' | 'clock'>,
  days: number,
  labelsTimeLimitMs?: number,
): Promise<Report> {
  const asOf = new Date(deps.clock());
  const since = new Date(asOf.getTime() - days * DAY);
  const [rows, bursts, marks, labels] = await Promise.all([
    readRows(deps.db.withoutTimeout(), since),
    countBursts(deps.db, since),
    readMarks(deps.db),
    askJira(readLabels(deps, since.getTime()), labelsTimeLimitMs),
  ]);
  const notes = rows
    .filter(({ isWritten, isStored }) => isWritten || isStored)
    .map((row) => ({
      ...row,
      mark: marks.get(row.id) ?? (labels instanceof Failure ? undefined : labels.get(row.id)),
    }));
  return {
    days,
    asOf,
    tickets: rows.length,
    ...tally(notes),
    shadowNotes: notes.filter(({ isWritten }) => !isWritten).length,
    timeToNote: timeToNote(notes),
    bursts,
    tokens: tokensOf(rows),
    scenarios: groupBy(notes, ({ scenario }) => scenario)
      .map((group) => ({ scenario: group[0].scenario, ...tally(group) }))
      .sort((a, b) => b.notes - a.notes),
    team: teamAccuracy(rows, notes),
    worstRules: worstRules(notes),
    labelsProblem:
      labels instanceof Failure
        ? `Labels in Jira are not counted, as Jira could not be asked. ${labels.message}`
        : undefined,
  };
}
