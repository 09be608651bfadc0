// Checks the configured analyser. No prompt is sent, so the check costs nothing.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createClient, failureOf } from '../../analysis/models/chat.js';
import { findCodex } from '../../analysis/models/codex-process.js';
import type { BaseContext } from '../../app/context.js';
import { SECOND } from '../../support/clock.js';
import { Failure, messageOf } from '../../support/errors.js';
import { TIME_LIMIT } from '../../support/http.js';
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

async function checkModel({ settings }: Pick<BaseContext, 'settings'>): Promise<Check> {
  const name = settings.AUTO_ONCALL_MODEL_NAME;
  const tryIt = 'To try it, run `auto-oncall analyze KEY`.';
  try {
    const { data } = await (await createClient(settings)).models.list({ timeout: TIME_LIMIT });
    if (data.some(({ id }) => id === name || id === `${name}:latest`))
      return ok('model', `Its server lists ${name}. ${tryIt}`);
    return warning('model', `Its server does not list ${name}.`, `Check AUTO_ONCALL_MODEL_NAME. ${tryIt}`);
  } catch (error) {
    const { status } = error as { status?: number };
    const { message, detail } = failureOf(error, settings);
    // Not every server lists its models.
    const level = !status || status === 401 ? fault : warning;
    const why = status ? message : `${message} (${detail})`;
    return level('model', `Asked for its models, ${why}.`, `Check AUTO_ONCALL_MODEL_BASE_URL and _API_KEY. ${tryIt}`);
  }
}

export async function* checkAnalyzer(base: BaseContext): AsyncGenerator<Check> {
  const kind = base.settings.AUTO_ONCALL_ANALYZER;
  if (kind === 'codex') yield* checkCodex(base);
  else yield kind === 'model' ? await checkModel(base) : ok('analyser', 'Built in; no model is used.');
}
