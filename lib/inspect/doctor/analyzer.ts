// Checks the configured analyser. A model is asked one small question, and Codex none.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { AnalyzerFailure } from '../../analysis/failure.js';
import { readWords } from '../../analysis/models/answer.js';
import { ChatClient } from '../../analysis/models/chat-client.js';
import { findCodex } from '../../analysis/models/codex-process.js';
import type { BaseContext } from '../../app/context.js';
import { SECOND } from '../../support/clock.js';
import { Failure, messageOf } from '../../support/errors.js';
import { clean, cut, oneLine } from '../../support/text.js';
import { type Check, fault, ok, warning } from './check.js';

async function* checkCodex({ settings }: Pick<BaseContext, 'settings'>): AsyncGenerator<Check> {
  const { binary, workspace } = findCodex(settings);
  const { stdout } = await promisify(execFile)(binary, ['--version'], {
    env: { PATH: settings.PATH },
    timeout: 20 * SECOND,
  }).catch((error: unknown) => {
    throw new Failure(
      `${binary} does not run (${messageOf(error).trim()}). Install it again, or correct AUTO_ONCALL_CODEX_BIN.`,
    );
  });
  yield ok(
    'Codex',
    `${stdout.trim()}, reading ${workspace}, ${settings.AUTO_ONCALL_CODEX_DAILY_LIMIT} calls a day at most.`,
  );
  if (!settings.CODEX_API_KEY) {
    const level = settings.AUTO_ONCALL_CODEX_BASE_URL.includes('//api.openai.com') ? fault : warning;
    yield level('Codex', "It has no API key, and does not share your own Codex's login.", 'Set CODEX_API_KEY.');
  }
  if (!settings.AUTO_ONCALL_CODEX_MODEL)
    yield warning('Codex', 'No model is named, so runs cannot record which was used.', 'Set AUTO_ONCALL_CODEX_MODEL.');
}

const SMALL_QUESTION =
  'Give two search words for "the printer jams". Answer with one JSON object and nothing else: {"words": ["…"]}';

async function checkModel({ settings }: Pick<BaseContext, 'settings'>): Promise<Check> {
  const name = settings.AUTO_ONCALL_MODEL_NAME;
  const signal = AbortSignal.timeout(settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS * SECOND);
  try {
    const { text } = await new ChatClient(settings).ask(SMALL_QUESTION, signal);
    if (readWords(text).length > 0)
      return ok('model', `${name} answers. To see what it adds, run \`auto-oncall backtest --model 5\`.`);
    return warning('model', `${name} answers, but not in the JSON that it was asked for.`, 'Try a larger model.');
  } catch (error) {
    if (!(error instanceof AnalyzerFailure)) throw error;
    const { detail, retryInMs } = error.details;
    const problem = `Asked a small question, ${error.message}${detail ? ` (${cut(oneLine(clean(detail)), 200)})` : ''}.`;
    return retryInMs === undefined
      ? fault('model', problem, 'Check AUTO_ONCALL_MODEL_BASE_URL, _NAME and _API_KEY.')
      : warning('model', problem, 'Try again later.');
  }
}

export async function* checkAnalyzer(base: BaseContext): AsyncGenerator<Check> {
  const kind = base.settings.AUTO_ONCALL_ANALYZER;
  if (kind === 'codex') yield* checkCodex(base);
  else yield kind === 'model' ? await checkModel(base) : ok('analyser', 'Built in; no model is used.');
}
