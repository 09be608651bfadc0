// Reading an answer as models really give it.

import { z } from 'zod';
import type { Usage } from '../../note/findings.js';
import { parseJson } from '../../support/json.js';
import { AnalyzerFailure } from '../advise.js';
import type { ModelAnswer } from './prompt.js';

/** A part that is null, or left out, is empty. */
const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');
const texts = z
  .union([z.array(z.string()), z.string()])
  .nullish()
  .transform((value) => [value || []].flat());
const lenientSchema: z.ZodType<ModelAnswer> = z.object({
  summary: z.string(),
  causes: z
    .array(
      z
        .object({ cause: z.string(), evidence: texts.transform((all) => all.join(' ')), files: texts, tickets: texts })
        .or(z.string()),
    )
    .nullish()
    // A bare text cites nothing.
    .transform((causes) => causes?.filter((cause) => typeof cause === 'object') ?? []),
  nextSteps: texts,
  draftReply: text,
});

/** The JSON may follow the model's thinking, and stand in a code fence or among words. */
export function readAnswer(reply: string, usage: Usage): ModelAnswer {
  const said = reply.split(/<\/think(?:ing)?>/).at(-1) ?? '';
  const start = said.search(/\{\s*"/);
  const fenceEnd = said.lastIndexOf('\n```');
  const end = said.lastIndexOf('}', fenceEnd > start ? fenceEnd : undefined);
  const answer = /^\s*<think/.test(said)
    ? undefined
    : lenientSchema.safeParse(parseJson(said.slice(start, end + 1))).data;
  if (!answer) throw new AnalyzerFailure('its answer was not in the form asked for', usage);
  return answer;
}
