// The Codex analyser: a model that may also read a workspace.

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { Settings } from '../../config/settings.js';
import type { Analyzer } from '../../note/advice.js';
import { parseJson } from '../../support/json.js';
import { hideSecret } from '../../support/text.js';
import { AnalyzerFailure } from '../failure.js';
import { readAnswer } from './answer.js';
import { checked } from './checks.js';
import { findCodex, runCodex } from './codex-process.js';
import { codexPrompt, codexSchema } from './prompt.js';

const eventSchema = z.object({
  type: z.string(),
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  usage: z.object({ input_tokens: z.int(), output_tokens: z.int() }).optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** Whether a cited file, and its line number if one is given, exists in the workspace. */
function isInWorkspace(workspace: string, cited: string): boolean {
  const [, name = '', line = 0] = /^(.*?)(?:(?::|#L)(\d+).*)?$/s.exec(cited) ?? [];
  const path = resolve(workspace, name);
  if (!existsSync(path) || !realpathSync(path).startsWith(`${workspace}/`)) return false;
  // A huge file is not read, and is assumed to have the line.
  const stats = statSync(path);
  return (
    !line || (stats.isFile() && (stats.size > 2 ** 22 || readFileSync(path, 'utf8').split('\n').length >= Number(line)))
  );
}

export function codexAnalyzer(settings: Settings): Analyzer {
  const model = settings.AUTO_ONCALL_CODEX_MODEL ?? "Codex's default model";
  const hide = (text: string): string => hideSecret(text, settings.CODEX_API_KEY);
  return async (input) => {
    const paths = findCodex(settings);
    const run = await runCodex(settings, paths, codexPrompt(input), z.toJSONSchema(codexSchema), input.signal);
    const events = hide(run.stdout)
      .split('\n')
      .flatMap((line) => eventSchema.safeParse(parseJson(line)).data ?? []);
    const spent = events.findLast((event) => event.usage)?.usage;
    const usage = { model, tokens: spent && { input: spent.input_tokens, output: spent.output_tokens } };
    if (run.exitCode !== 0) {
      const detail = events.findLast((event) => event.error)?.error?.message ?? hide(run.stderr).slice(-400);
      throw new AnalyzerFailure('Codex failed', { usage, detail });
    }
    // Codex does not enforce the schema that it is given.
    const reply = events.findLast((event) => event.item?.type === 'agent_message')?.item?.text ?? '';
    const answer = readAnswer(reply.replaceAll(`${paths.workspace}/`, ''), usage);
    return { ...checked(answer, input, (cited) => isInWorkspace(paths.workspace, cited)), ...usage };
  };
}
