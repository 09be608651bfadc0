// Reports whether the notes help, for the tickets created in a period: by hindsight, and by their number, speed and marks.

import type { Context } from '../../app/context.js';
import { type Queryable, sql } from '../../db/database.js';
import { type Hindsight, hindsightOf } from '../../feedback/hindsight.js';
import type { Line } from '../../feedback/lines.js';
import { readFeedback, verdictOf } from '../../feedback/store.js';
import type { Mark } from '../../note/feedback.js';
import { GENERAL } from '../../policy/schema.js';
import { DAY } from '../../support/clock.js';
import { groupBy } from '../../support/lists.js';
import { blamedLines, MAX_BLAMED, type WorstLine, worstLines } from './blame.js';
import { judgeStored } from './hindsight.js';

type Tally = Record<'notes' | Mark, number>;

export interface Report extends Tally {
  days: number;
  asOf: Date;
  hindsight: Hindsight;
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
  /** The lines that were struck, or that led a note that was marked wrong. */
  worstLines: WorstLine[];
  /** The same for the scenarios' lines, by the rule that chose the scenario. */
  worstRules: (Tally & { scenario: string; rule: string; wrongKeys: string[] })[];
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
  /** The lines of its last note before any rewrite. Version 0.2.0's runs lack them. */
  lines: Line[] | null;
  tokens: { input: number; output: number } | null;
}

type Note = Row & { mark?: Mark; blamed: Line[] };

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
      extract(epoch from first_at - created_at)::float8 as seconds, team as "suggestedTeam", lines,
      (select json_build_object('input', sum((run -> 'tokens' ->> 'input')::bigint), 'output', sum((run -> 'tokens' ->> 'output')::bigint))
        from jsonb_array_elements(runs) as run where run -> 'tokens' ? 'input' having count(*) > 0) as tokens
    from ticket, lateral (
      select min((run ->> 'createdAt')::timestamptz) as first_at, bool_or(run ->> 'status' = 'succeeded') as is_written,
        (array_agg(run ->> 'scenario' order by place desc))[1] as scenario,
        (array_agg(coalesce(run ->> 'rule', case when run ? 'cause' then '' end) order by place desc))[1] as rule,
        (array_agg(run -> 'lines' order by place desc) filter (where run ? 'lines'))[1] as lines,
        -- Take the first suggestion: a later note does not suggest a team that already has the ticket.
        (array_agg(run ->> 'suggestedTeam' order by place) filter (where run ? 'suggestedTeam' and run ->> 'cause' is distinct from 'correction'))[1] as team
      from jsonb_array_elements(runs) with ordinality as each (run, place)
      where run ->> 'status' = 'succeeded' or run ->> 'code' = 'shadow'
    ) as noted
    order by created_at nulls first, issue_id`);
}

async function countBursts(db: Queryable, since: Date): Promise<number> {
  return (await db.query(sql`select from auto_oncall_bursts where started_at >= ${since}`)).length;
}

function tally(rows: Note[]): Tally {
  const marked = (wanted: Mark): number => rows.filter(({ mark }) => mark === wanted).length;
  return { notes: rows.length, helpful: marked('helpful'), useless: marked('useless'), wrong: marked('wrong') };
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

function worstRules(notes: Note[]): Report['worstRules'] {
  return groupBy(notes, ({ scenario, rule }) => `${scenario}\n${rule}`)
    .map((rows) => {
      const wrong = rows.filter(({ blamed }) => blamed.some(({ kind }) => kind === 'scenario'));
      return {
        scenario: rows[0].scenario,
        rule: rows[0].rule || 'no rule matched',
        ...tally(rows),
        wrong: wrong.length,
        wrongKeys: wrong.map(({ key }) => key).slice(-MAX_BLAMED),
      };
    })
    .filter(({ wrong }) => wrong > 0)
    .sort((a, b) => b.wrong - a.wrong || a.helpful - b.helpful)
    .slice(0, MAX_BLAMED);
}

/** Asks Jira nothing. */
export async function report(deps: Pick<Context, 'db' | 'past' | 'clock'>, days: number): Promise<Report> {
  const asOf = new Date(deps.clock());
  const since = new Date(asOf.getTime() - days * DAY);
  const [rows, bursts, given] = await Promise.all([
    readRows(deps.db.withoutTimeout(), since),
    countBursts(deps.db, since),
    readFeedback(deps.db),
  ]);
  const feedback = new Map(given.map((one) => [one.issueId, one]));
  const notes = rows
    .filter(({ isWritten, isStored }) => isWritten || isStored)
    .map((row) => ({ ...row, mark: verdictOf(feedback.get(row.id)), blamed: blamedLines(feedback.get(row.id)) }));
  const hindsight = hindsightOf(await judgeStored(deps, new Map(rows.map((row) => [row.id, row])), feedback));
  return {
    days,
    asOf,
    hindsight,
    tickets: rows.length,
    ...tally(notes),
    shadowNotes: notes.filter(({ isWritten }) => !isWritten).length,
    timeToNote: timeToNote(notes),
    bursts,
    tokens: tokensOf(rows),
    scenarios: groupBy(notes, ({ scenario }) => scenario)
      .map((group) => ({ scenario: group[0].scenario, ...tally(group) }))
      .sort((a, b) => b.notes - a.notes),
    team: {
      suggested: notes.filter(({ suggestedTeam }) => suggestedTeam).length,
      resolved: hindsight.teamSuggested,
      right: hindsight.teamRight,
    },
    worstLines: worstLines(notes),
    worstRules: worstRules(notes),
  };
}
