// Changes a note by what people said of it, and of the notes on tickets like it.

import type { SearchDeps } from '../history/deps.js';
import { describe } from '../history/describe.js';
import { Recheck } from '../history/recheck.js';
import type { Pool } from '../history/search/pool.js';
import { MAX_SHOWN } from '../history/similar.js';
import { thresholdOf } from '../history/threshold.js';
import { JiraRefused } from '../jira/errors.js';
import type { AnalyzerResult } from '../note/advice.js';
import type { Findings, Lesson, SimilarTicket } from '../note/findings.js';
import { projectOf } from '../ticket/key.js';
import type { Reading } from '../ticket/read.js';
import { isSureLink, linesBeforeFeedback, linesOf, withoutLine } from './lines.js';
import { type Correction, type Feedback, verdictOf } from './store.js';

/** Feedback on an earlier ticket counts from this score on. */
const ALIKE = 0.3;

/** Feedback on the ticket itself outranks any score. */
const OWN = 2;

export type FeedbackSource = (issueIds: string[]) => Promise<Feedback[]>;

/** A lesson, with the score of the ticket that it comes from. */
type Taught = Lesson & Partial<Pick<Correction, 'targetId' | 'title'>> & { score: number };

function lessonsIn(feedback: Feedback, from: string | undefined, score: number): Taught[] {
  const { findings, corrections } = feedback;
  const wrong = findings && verdictOf(feedback) === 'wrong' ? linesBeforeFeedback(findings).filter(isSureLink) : [];
  return [...wrong.map(({ target }) => ({ kind: 'wrong' as const, target })), ...corrections].map((lesson) => ({
    ...lesson,
    from,
    score,
  }));
}

/** One lesson for each line. The most similar ticket wins, or the newest of equals, and a correction beats a mark. */
async function lessonsFor(source: FeedbackSource, id: string, pool?: Pool): Promise<Taught[]> {
  const alike = pool?.candidates.filter(({ score }) => score >= ALIKE) ?? [];
  const scores = new Map([...alike.map(({ id, score }): [string, number] => [id, score]), [id, OWN]]);
  const lessons = (await source([...scores.keys()]))
    .toSorted((a, b) => Number(a.issueId) - Number(b.issueId))
    .flatMap((one) => lessonsIn(one, one.issueId === id ? undefined : one.issueKey, scores.get(one.issueId) ?? 0))
    .sort((a, b) => a.score - b.score);
  return [...new Map(lessons.map((lesson) => [lesson.target, lesson])).values()];
}

/** Moves a sure ticket to "Perhaps related", without its quote. */
function withDoubt(findings: Findings, key: string): Findings {
  const { similar, fromReporter = [], related = [] } = findings;
  const sure = [...similar, ...fromReporter].find((ticket) => ticket.key === key);
  if (!sure) return findings;
  return { ...withoutLine(findings, key), related: [...related, { ...sure, lastAgentComment: undefined }] };
}

function withArticle(findings: Findings, article: { title: string; url: string }): Findings {
  const { evidence } = findings;
  const source = evidence.find(({ articles }) => articles) ?? { source: 'Articles', lines: [] };
  const others = evidence.filter((one) => one !== source);
  return { ...findings, evidence: [...others, { ...source, articles: [article, ...(source.articles ?? [])] }] };
}

function withTicket(findings: Findings, ticket: SimilarTicket, isSure: boolean): Findings {
  const { similar, related = [] } = withoutLine(findings, ticket.key);
  const sure = isSure ? [ticket, ...similar] : similar;
  const resolved = sure.filter((one) => one.resolved).slice(0, MAX_SHOWN.resolved);
  const kept = [...resolved, ...sure.filter((one) => !one.resolved)];
  const perhaps = (isSure ? related : [ticket, ...related]).slice(0, MAX_SHOWN.resolved - resolved.length);
  const isLastKept = kept.some(({ key }) => key === findings.recurring?.last?.key);
  return { ...findings, similar: kept, related: perhaps, recurring: isLastKept ? findings.recurring : undefined };
}

/** Jira confirms a named ticket like any other, and its quote comes from there. */
async function withNamed(deps: SearchDeps, reading: Reading, findings: Findings, lesson: Taught): Promise<Findings> {
  const { target, targetId, title, score } = lesson;
  const isSure = score >= thresholdOf(deps.policy);
  const shown = linesOf(findings).find((line) => line.target === target);
  if (targetId === reading.ticket.id || (shown && (shown.kind !== 'related' || !isSure))) return findings;
  if (!targetId) return title && isSure ? withArticle(findings, { title, url: target }) : findings;

  const named = [{ id: targetId, projectKey: projectOf(target), score: Math.min(1, score), isSure }];
  if (![reading.ticket.projectKey, ...(deps.policy.similar?.projects ?? [])].includes(projectOf(target)))
    return findings;
  try {
    const [hit] = await (await Recheck.of(deps.jira, named)).take(named, 1);
    return hit ? withTicket(findings, await describe(deps, reading, hit), isSure) : findings;
  } catch (error) {
    // Jira may refuse the query for a ticket that has been deleted.
    if (error instanceof JiraRefused) return findings;
    throw error;
  }
}

/** A struck line leaves its own note. On others, a struck ticket is only doubted, and a struck article is dropped. */
function withCriticism(findings: Findings, { kind, target, from }: Taught): Findings {
  const line = linesOf(findings).find((one) => one.target === target);
  const leaves = kind === 'struck' && (!from || line?.kind === 'article');
  return line && leaves ? withoutLine(findings, target) : withDoubt(findings, target);
}

export async function withLessons(
  deps: SearchDeps,
  reading: Reading,
  given: Findings,
  { source, pool }: { source: FeedbackSource; pool?: Pool },
): Promise<Findings> {
  let findings = given;
  for (const lesson of await lessonsFor(source, reading.ticket.id, pool)) {
    const { kind, target, from } = lesson;
    const changed =
      kind === 'named' ? await withNamed(deps, reading, findings, lesson) : withCriticism(findings, lesson);
    if (changed !== findings) findings = { ...changed, lessons: [...(findings.lessons ?? []), { kind, target, from }] };
  }
  return findings;
}

/** An analyser's advice rests on what it was shown, so it goes if people have rejected one of its picks. */
export function adviceAfter({ lessons = [] }: Findings, advice: AnalyzerResult): AnalyzerResult {
  const relied = [
    ...(advice.picks ?? []).map((pick) => (pick.kind === 'article' ? pick.url : pick.key)),
    ...(advice.causes ?? []).flatMap(({ tickets = [] }) => tickets),
  ];
  const isRejected = lessons.some(({ kind, target }) => kind !== 'named' && relied.includes(target));
  const withheld = {
    summary: undefined,
    firstStep: undefined,
    question: undefined,
    causes: undefined,
    nextSteps: undefined,
    draftReply: undefined,
  };
  return isRejected ? { ...advice, ...withheld } : advice;
}

/** Says what a lesson did to the note. */
export function describeLesson({ kind, target, from }: Lesson): string {
  const note = from ? `the note on ${from}, a ticket like this one` : 'this note';
  if (kind === 'named') return `${target} is shown, because it was named as missing from ${note}.`;
  if (kind === 'wrong') return `${target} is no longer sure, because it was on ${note}, which was marked wrong.`;
  return `The line "${target}" ${from ? 'is held back' : 'is left out'}, because it was struck from ${note}.`;
}
