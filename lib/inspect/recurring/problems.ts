// Names the problems that keep coming back. The groups come from the history, and all that is quoted comes from Jira.
import { gatherArticles } from '../../analysis/sources/evidence.js';
import type { Context } from '../../app/context.js';
import { fieldInUse } from '../../history/calibration.js';
import type { Corpus } from '../../history/corpus.js';
import { describe } from '../../history/present.js';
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
/** So many of a problem's tickets are read from Jira, for its title and its fix. */
const EXAMPLES = 3;

export interface Problem {
  /** The title of its most typical ticket. */
  title: string;
  project: string;
  count: number;
  /** How many of its tickets came in each half of the period. */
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

/** Returns undefined if Jira confirms none of the group's typical tickets. */
async function wordsFor(
  context: Context,
  group: Group,
): Promise<Pick<Problem, 'title' | 'fix' | 'article'> | undefined> {
  const examples = typicalOf(group.corpus, group.tickets)
    .sort((a, b) => Number(b.digest.hasFix ?? false) - Number(a.digest.hasFix ?? false))
    .slice(0, EXAMPLES)
    .map(({ id }) => ({ id, projectKey: group.project, score: 1, isSure: true }));
  const hits = await (await Recheck.of(context.jira, examples)).take(examples, EXAMPLES);
  const described = await Promise.all(hits.map((hit) => describe(context, readingOf(hit.past), hit)));
  const [typical, titled] = [hits[0]?.past, described.find(({ summary }) => summary) ?? described[0]];
  if (!typical || !titled) return undefined;

  const told = described.find(({ lastAgentComment }) => lastAgentComment);
  // As if it came in now, so that the answers of its own group speak for an article.
  const reading = readingOf({ ...typical, created: context.clock() });
  const asked = await gatherArticles(context, reading, await findPool(context, reading));
  const answers = asked.filter(({ problem, skipped }) => !problem && !skipped);
  return {
    title: titled.summary || titled.key,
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
    groups.push(...(await groupProblems(corpus, all)).map((tickets) => ({ project, corpus, tickets, teamField })));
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
    const later = tickets.filter(({ created }) => created >= clock() - (days * DAY) / 2).length;
    const team = teamOf(group);
    // Where the policy forbids quoting, the title is a key, and the other titles give no words either.
    const titles = tickets.some(({ key }) => key === words.title) ? [] : tickets.map(({ summary }) => summary);
    problems.push({
      ...words,
      project: group.project,
      count: tickets.length,
      trend: { earlier: tickets.length - later, later },
      issueKeys: tickets.map(({ key }) => key),
      hours: hoursOf(tickets),
      team,
      scenario: scenarioFor({ title: words.title, fix: words.fix?.text, team }, titles, titlesWith),
    });
  }
  return { days, tickets: count, problems };
}
