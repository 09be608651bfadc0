// `backtest --model`: the newest tickets' notes, with and without a model.
import { type AdviseDeps, advise } from '../analysis/advise.js';
import { byAge } from '../history/past.js';
import { addTokens, type Usage } from '../note/advice.js';
import { toText } from '../note/document.js';
import { applyGates } from '../poll/decide.js';
import { oneLine } from '../support/text.js';
import { readingOf } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { type ReplayDeps, replay } from './replay.js';
import type { TicketSet } from './ticket-set.js';

export interface ModelComparison {
  notes: {
    issueKey: string;
    summary: string;
    without: string;
    withModel: string;
    tokens?: Usage['tokens'];
    problem?: string;
  }[];
  /** Absent if the server counts none. */
  tokens?: Usage['tokens'];
}

/** The newest tickets that would get a note. A restricted one is not printed, so it is left out. */
function newestWithNote({ policy }: ReplayDeps, { tickets, isJudged }: TicketSet, count: number): Set<Ticket> {
  const chosen = new Set<Ticket>();
  for (const ticket of tickets.filter(isJudged).sort(byAge).reverse()) {
    if (chosen.size === count) break;
    const { decision } = applyGates(policy, readingOf({ ...ticket, done: false }), false);
    if (decision === 'enqueued' && !ticket.restricted) chosen.add(ticket);
  }
  return chosen;
}

export async function compareModel(
  deps: ReplayDeps,
  model: AdviseDeps,
  source: TicketSet,
  { count, onProgress }: { count: number; onProgress(share: number): void },
): Promise<ModelComparison> {
  const chosen = newestWithNote(deps, source, count);
  const notes: ModelComparison['notes'] = [];
  for await (const { ticket, masked, note, withAnalyzer } of replay(deps, {
    ...source,
    isJudged: (one) => chosen.has(one),
  })) {
    if (!withAnalyzer) continue;
    onProgress(notes.length / chosen.size);
    const { advice, note: withModel } = await withAnalyzer((question) => advise(model, question));
    const { tokens, problem } = advice ?? {};
    notes.push({
      issueKey: ticket.key,
      summary: oneLine(masked.summary),
      without: await note(),
      withModel: toText(withModel),
      tokens,
      problem,
    });
  }
  return { notes, tokens: notes.map(({ tokens }) => tokens).reduce(addTokens, undefined) };
}
