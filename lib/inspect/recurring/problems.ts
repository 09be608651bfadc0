// Names the problems that keep coming back. The groups come from the history, and all that is quoted comes from Jira.
import { gatherArticles } from '../../analysis/sources/evidence.js';
import type { Context } from '../../app/context.js';
import { fieldInUse } from '../../history/calibration/teams.js';
import type { Corpus } from '../../history/corpus.js';
import { describe } from '../../history/describe.js';
import { groupProblems, typicalOf } from '../../history/problems.js';
import { Recheck } from '../../history/recheck.js';
import { findPool } from '../../history/search/pool.js';
import { readSince, type TitledTicket } from '../../history/store.js';
import { JiraRefused } from '../../jira/errors.js';
import { teamFieldsOf } from '../../policy/schema.js';
import { DAY, HOUR } from '../../support/clock.js';
import { groupBy } from '../../support/lists.js';
import { readingOf } from '../../ticket/read.js';
import { phrasesOf, scenarioFor } from './scenario.js';

export const PROBLEM_DAYS = 90;
/** Of each project, only the newest tickets are grouped. */
const MAX_TICKETS = 10_000;
const MAX_PROBLEMS = 30;
/** So many of a problem's typical tickets are tried for its fix. */
const EXAMPLES = 3;

export interface Problem {
  /** The title of its most typical ticket. */
  title: string;
  project: string;
  count: number;
  /** How many of its tickets came in each half of the period, or of as much of it as the history has. */
  trend: { earlier: number; later: number };
  /** Newest first. */
  issueKeys: string[];
  /** From creation to resolution, over its resolved tickets. */
  hours?: { total: number; median: number };
  /** What staff wrote on the most typical ticket that tells a fix. */
  fix?: { text: string; issueKey: string };
  /** The team that resolved most of them. */
  team?: string;
  /** Null if none covers it. Absent if no source of articles could be asked. */
  article?: { title: string; url: string } | null;
  /** An entry for the policy's `scenarios`, in YAML. */
  scenario: string;
}

export interface Problems {
  days: number;
  /** How many tickets were grouped. */
  tickets: number;
  problems: Problem[];
}

interface Group {
  project: string;
  corpus: Corpus;
  tickets: TitledTicket[];
  teamField?: string;
  /** Halfway between the oldest of the project's tickets that was read, and now. */
  midpoint: number;
}

function hoursOf(tickets: TitledTicket[]): Problem['hours'] {
  const hours = tickets
    .flatMap(({ isResolved, created, digest }) =>
      isResolved && digest.resolvedAt ? Math.max(0, digest.resolvedAt - created) / HOUR : [],
    )
    .sort((a, b) => a - b);
  const rounded = (value = 0): number => Number(value.toFixed(1));
  const total = hours.reduce((sum, value) => sum + value, 0);
  return hours.length > 0 ? { total: rounded(total), median: rounded(hours[Math.floor(hours.length / 2)]) } : undefined;
}

function teamOf({ tickets, teamField = '' }: Group): string | undefined {
  const teams = tickets.flatMap(({ isResolved, digest }) => (isResolved && digest.teams?.[teamField]) || []);
  return groupBy(teams, (team) => team).sort((a, b) => b.length - a.length)[0]?.[0];
}

type Words = Pick<Problem, 'title' | 'fix' | 'article'> & {
  /** The titles that Jira has confirmed, and that may be quoted. */
  titles: string[];
};

/** Returns undefined if Jira confirms none of the group's typical tickets. */
async function wordsFor(context: Context, group: Group): Promise<Words | undefined> {
  const examples = typicalOf(group.corpus, group.tickets)
    .sort((a, b) => Number(b.digest.hasFix ?? false) - Number(a.digest.hasFix ?? false))
    .map(({ id }) => ({ id, projectKey: group.project, score: 1 }));
  const hits = await (await Recheck.of(context.jira, examples)).take(examples, examples.length);
  const described = await Promise.all(
    hits.map((hit, index) => describe(context, readingOf(hit.ticket), { ...hit, isSure: index < EXAMPLES })),
  );
  const titles = described.flatMap(({ summary }) => summary || []);
  const typical = hits[0]?.ticket;
  if (!typical) return undefined;

  const told = described.find(({ lastAgentComment }) => lastAgentComment);
  // As if it came in now, so that the answers of its own group speak for an article.
  const reading = readingOf({ ...typical, created: context.clock() });
  const asked = await gatherArticles(context, reading, await findPool(context, reading));
  const answers = asked.filter(({ problem, skipped }) => !problem && !skipped);
  return {
    title: titles[0] ?? typical.key,
    titles,
    fix: told?.lastAgentComment ? { text: told.lastAgentComment, issueKey: told.key } : undefined,
    article: answers.length > 0 ? (answers.flatMap(({ articles = [] }) => articles)[0] ?? null) : undefined,
  };
}

export async function findProblems(context: Context, days: number): Promise<Problems> {
  const { db, past, policy, settings, clock } = context;
  const [groups, titlesWith] = [[] as Group[], new Map<string, number>()];
  let count = 0;
  for (const project of settings.AUTO_ONCALL_PROJECTS) {
    const all = await readSince(db.withoutTimeout(), project, new Date(clock() - days * DAY), MAX_TICKETS);
    const { corpus } = await past.stats(project);
    const teamField = fieldInUse(
      all.filter(({ isResolved }) => isResolved).map(({ digest }) => digest),
      teamFieldsOf(policy),
    );
    const midpoint = ((all.at(-1)?.created ?? 0) + clock()) / 2;
    for (const tickets of await groupProblems(corpus, all))
      groups.push({ project, corpus, tickets, teamField, midpoint });
    for (const { summary } of all)
      for (const phrase of phrasesOf(summary)) titlesWith.set(phrase, (titlesWith.get(phrase) ?? 0) + 1);
    count += all.length;
  }

  const problems: Problem[] = [];
  for (const group of groups.sort((a, b) => b.tickets.length - a.tickets.length).slice(0, MAX_PROBLEMS)) {
    const words = await wordsFor(context, group).catch((error: unknown) => {
      // Jira may refuse the query for a ticket that has been deleted since the last load.
      if (!(error instanceof JiraRefused)) throw error;
    });
    if (!words) continue;
    const tickets = group.tickets.toSorted((a, b) => b.created - a.created);
    const later = tickets.filter(({ created }) => created >= group.midpoint).length;
    const team = teamOf(group);
    const { titles, ...shown } = words;
    const own = tickets.map(({ summary }) => summary);
    problems.push({
      ...shown,
      project: group.project,
      count: tickets.length,
      trend: { earlier: tickets.length - later, later },
      issueKeys: tickets.map(({ key }) => key),
      hours: hoursOf(tickets),
      team,
      scenario: scenarioFor(
        { title: words.title, fix: words.fix?.text, team },
        { confirmed: titles, own, counts: titlesWith },
      ),
    });
  }
  return { days, tickets: count, problems };
}
