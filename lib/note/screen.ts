// Shortens a note to fit one screen, dropping the least urgent parts first. The policy's own words are never cut.
import { cut, widthOf } from '../support/text.js';
import type { AnalyzerResult } from './advice.js';
import { type Document, type Span, textOf } from './document.js';
import type { Findings } from './findings.js';

const ROWS = 28;
const COLUMNS = 120;

export interface NoteContent {
  findings: Findings;
  advice?: AnalyzerResult;
}

type Cut = (content: NoteContent) => NoteContent;

export function rowsOf(document: Document): number {
  const join = (spans: Span[]): string => spans.map(textOf).join('');
  const lines = document.flatMap((block) => {
    if (block.type === 'code') return block.text.split('\n');
    return block.type === 'list' ? block.items.map(join) : join(block.spans);
  });
  return lines.reduce((rows, line) => rows + Math.ceil(widthOf(line) / COLUMNS), 0);
}

export function fitsScreen(document: Document): boolean {
  return rowsOf(document) <= ROWS;
}

function ofFindings(change: (findings: Findings) => Partial<Findings>): Cut {
  return ({ findings, advice }) => ({ findings: { ...findings, ...change(findings) }, advice });
}

function ofAdvice(change: (advice: AnalyzerResult) => AnalyzerResult): Cut {
  return ({ findings, advice }) => ({ findings, advice: advice && { ...advice, ...change(advice) } });
}

/** Keeps `count` resolved tickets and `count` open ones, preferring those with a fix to quote. */
function similarTickets(count: number): Cut {
  return ofFindings(({ similar }) => ({
    similar: [true, false].flatMap((isResolved) =>
      similar
        .filter(({ resolved }) => resolved === isResolved)
        .sort((a, b) => Number(!a.lastAgentComment) - Number(!b.lastAgentComment))
        .slice(0, count),
    ),
  }));
}

function linesPerSource(count: number, length = Infinity): Cut {
  return ofFindings(({ evidence }) => ({
    evidence: evidence.map((one) => ({ ...one, lines: one.lines.slice(0, count).map((line) => cut(line, length)) })),
  }));
}

const traceLines = (count: number): Cut =>
  ofFindings(({ stackHead, stackHeadFile }) => ({
    stackHead: stackHead?.split('\n').slice(0, count).join('\n'),
    stackHeadFile: count > 0 ? stackHeadFile : undefined,
  }));
const nextSteps = (count: number): Cut => ofAdvice((advice) => ({ nextSteps: advice.nextSteps?.slice(0, count) }));
const causes = (count: number): Cut => ofAdvice((advice) => ({ causes: advice.causes?.slice(0, count) }));

/**
 * Applied in order. What the ticket already shows is cut before what only the note has, and a model's guess before a
 * fact.
 */
export const CUTS: Cut[] = [
  ofFindings(() => ({ attachments: [] })),
  traceLines(2),
  nextSteps(3),
  ofFindings(({ related }) => ({ related: related?.slice(0, 1) })),
  similarTickets(2),
  linesPerSource(2),
  causes(2),
  traceLines(0),
  ofFindings(() => ({ related: [] })),
  nextSteps(2),
  ofFindings(({ pictures }) => ({ pictures: pictures?.slice(-1) })),
  similarTickets(1),
  linesPerSource(1),
  causes(1),
  nextSteps(0),
  ofAdvice(() => ({ draftReply: undefined })),
  ofAdvice(() => ({ summary: undefined })),
  ofAdvice(() => ({ firstStep: undefined, question: undefined })),
  linesPerSource(1, 90),
  causes(0),
  ofFindings(({ facts }) => ({ facts: facts.slice(0, 3) })),
];
