// `backtest --model N`.
import type { AdviseDeps } from '../analysis/advise.js';
import { chatAnalyzer } from '../analysis/models/chat.js';
import type { ReplayDeps } from '../backtest/replay.js';
import type { TicketSet } from '../backtest/ticket-set.js';
import { compareModel, type ModelComparison } from '../backtest/with-model.js';
import { readEnvironment } from '../config/environment.js';
import { parseModelSettings } from '../config/settings.js';
import type { Usage } from '../note/advice.js';
import { UsageError } from '../support/errors.js';
import { plural } from '../support/text.js';
import { showProgress, sideBySide } from './output.js';

const MAX_TICKETS = 1000;

/** Checks the count and the model's settings at once, before any ticket is read. */
export function modelBacktest(typed: string): (deps: ReplayDeps, source: TicketSet) => Promise<ModelComparison> {
  const count = Number(typed);
  if (!Number.isInteger(count) || count < 1 || count > MAX_TICKETS)
    throw new UsageError(`--model must be a number of tickets, from 1 to ${MAX_TICKETS}.`);
  const settings = parseModelSettings(readEnvironment());
  return (deps, source) => {
    const projects = [...new Set(source.tickets.map(({ projectKey }) => projectKey))];
    const model: AdviseDeps = {
      analyzer: chatAnalyzer(settings),
      log: deps.log,
      settings: { ...settings, AUTO_ONCALL_PROJECTS: projects },
    };
    return compareModel(deps, model, source, { count, onProgress: (share) => showProgress('asking the model', share) });
  };
}

function tokensText(tokens: Usage['tokens']): string {
  return tokens
    ? `${plural(tokens.input, 'token')} in and ${tokens.output.toLocaleString('en')} out`
    : 'no tokens counted';
}

export function comparisonText({ notes, tokens }: ModelComparison): string {
  if (notes.length === 0) return 'No ticket of that period would get a note. Try more --days.';
  const pairs = notes.map((note) =>
    [
      `${note.issueKey} "${note.summary}"`,
      sideBySide(`Without a model\n${note.without}`, `With it (${tokensText(note.tokens)})\n${note.withModel}`),
    ].join('\n'),
  );
  const failed = notes.filter(({ problem }) => problem).length;
  const total = `${plural(notes.length, 'ticket')}, ${tokensText(tokens)}${failed > 0 ? `; the model failed on ${failed}` : ''}.`;
  return [...pairs, `${total} Nothing was written, and no source was asked.`].join('\n\n');
}
