// Parses a model's answer leniently, as models often stray from the format asked for.
import { z } from 'zod';
import type { Usage } from '../../note/findings.js';
import { parseJson } from '../../support/json.js';
import { AnalyzerFailure } from '../advise.js';
import type { ModelAnswer } from './prompt.js';

/** How many braces at each end of a reply are tried as the start or end of the JSON. */
const MAX_BRACES = 10;

/** A lenient list: a single item counts as a list of one, and malformed items are dropped. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .unknown()
    .optional()
    .transform((value) => [value].flat().flatMap((one) => item.safeParse(one).data ?? []));
}

const texts = listOf(z.string());
const lenientSchema: z.ZodType<ModelAnswer> = z.object({
  summary: z.string(),
  causes: listOf(
    z.object({ cause: z.string(), evidence: texts.transform((all) => all.join(' ')), files: texts, tickets: texts }),
  ),
  nextSteps: texts,
  draftReply: z.string().catch(''),
});

/** Extracts the JSON, which may follow the model's thinking, or sit in a code fence or in prose. */
export function readAnswer(reply: string, usage: Usage): ModelAnswer {
  const said = (reply.split(/<\/think(?:ing)?>/).at(-1) ?? '').replace(/^\s*<think.*/s, '');
  const placesOf = (pattern: RegExp): number[] => [...said.matchAll(pattern)].map(({ index }) => index);
  const ends = placesOf(/\}/g).slice(-MAX_BRACES).reverse();
  for (const start of placesOf(/\{\s*"/g).slice(0, MAX_BRACES)) {
    for (const end of ends) {
      const { data } = lenientSchema.safeParse(parseJson(said.slice(start, end + 1)));
      if (data) return data;
    }
  }
  throw new AnalyzerFailure('its answer was not in the form asked for', usage);
}
