// Parses a model's answers leniently, as models often stray from the format asked for.
import { z } from 'zod';
import type { Usage } from '../../note/advice.js';
import { parseJson } from '../../support/json.js';
import { AnalyzerFailure } from '../failure.js';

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
/** Models fill a key that they were told to leave out. */
const optionalText = z
  .string()
  .refine((text) => !/^\W*(?:n\/?a|none|null|no)?\W*$/i.test(text) || /\P{ASCII}/u.test(text))
  .optional()
  .catch(undefined);
/** Sentences' numbers may come as text: several in one, or one with the model's copy of the sentence after it. */
const numbers = listOf<number | number[]>(
  z.union([
    z.int(),
    z.string().transform((text) => (/^\d+(?:\s*,\s*\d+)*/.exec(text)?.[0].split(',') ?? []).map(Number)),
  ]),
).transform((all) => all.flat());
const pick = z.union([z.object({ key: z.string(), sentences: numbers }), z.string().transform((key) => ({ key }))]);
/** A list with nothing readable in it is no judgement, where an empty one rejects the whole pool. */
const picks = z
  .unknown()
  .transform((given) => {
    const read = listOf<{ key: string; sentences?: number[] }>(pick).parse(given);
    return read.length === 0 && [given ?? []].flat().length > 0 ? undefined : read;
  })
  .optional();

const answerSchema = z
  .looseObject({})
  .refine((answer) => 'picks' in answer || typeof answer.summary === 'string')
  .pipe(
    z.object({
      picks,
      urgency: optionalText,
      translation: optionalText,
      summary: optionalText,
      firstStep: optionalText,
      question: optionalText,
      causes: listOf(
        z.object({
          cause: z.string(),
          evidence: texts.transform((all) => all.join(' ')),
          files: texts,
          tickets: texts,
        }),
      ),
      nextSteps: texts,
      draftReply: z.string().catch(''),
    }),
  );
export type ModelAnswer = z.output<typeof answerSchema>;

const wordsSchema = z.object({ words: texts.refine((words) => words.length > 0) });

/** Extracts the JSON, which may follow the model's thinking, or sit in a code fence or in prose. */
function extract<T>(reply: string, schema: z.ZodType<T>): T | undefined {
  // JSON allows no raw line break inside a string, and outside one a space is as good.
  const said = (reply.split(/<\/think(?:ing)?>/).at(-1) ?? '').replace(/^\s*<think.*/s, '').replace(/[\t\r\n]/g, ' ');
  const placesOf = (pattern: RegExp): number[] => [...said.matchAll(pattern)].map(({ index }) => index);
  const ends = placesOf(/\}/g).slice(-MAX_BRACES).reverse();
  for (const start of placesOf(/\{\s*"/g).slice(0, MAX_BRACES)) {
    for (const end of ends) {
      const { data } = schema.safeParse(parseJson(said.slice(start, end + 1)));
      if (data) return data;
    }
  }
  return undefined;
}

export function readAnswer(reply: string, usage: Usage): ModelAnswer {
  const answer = extract(reply, answerSchema);
  if (!answer) throw new AnalyzerFailure('its answer was not in the form asked for', { usage });
  return answer;
}

/** Returns none if the reply holds no search words. */
export function readWords(reply: string): string[] {
  return extract(reply, wordsSchema)?.words ?? [];
}
