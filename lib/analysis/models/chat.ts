// The analyser `model`: one call to any server that speaks OpenAI's chat completions. Servers differ in everything that
// is optional, so it sends nothing optional: no tools, temperature, token limit, response format or system message.
import type OpenAI from 'openai';
import { fetch } from 'undici';
import { z } from 'zod';
import type { Settings } from '../../config/settings.js';
import type { Analyzer } from '../../note/findings.js';
import { SECOND } from '../../support/clock.js';
import { messageOf } from '../../support/errors.js';
import { dispatcherFor, MAX_BYTES } from '../../support/http.js';
import { hideSecret } from '../../support/text.js';
import { AnalyzerFailure } from '../advise.js';
import { readAnswer } from './answer.js';
import { checked } from './checks.js';
import { answerSchema, promptFor } from './prompt.js';

const TASK = `You have no tools, and no files but the ticket's. Answer with one JSON object and nothing else, by this schema:

${JSON.stringify(z.toJSONSchema(answerSchema))}`;

const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().or(parts).nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).optional().catch(undefined),
});

/** Sends only our own headers. The SDK would add some from OPENAI_* variables, which may be set for another program. */
export async function createClient(settings: Settings): Promise<OpenAI> {
  // Imported lazily, because it is slow to load.
  const { default: Client } = await import('openai');
  const { AUTO_ONCALL_MODEL_BASE_URL: url = '', AUTO_ONCALL_MODEL_API_KEY: key } = settings;
  // A local model may think for longer than undici would wait.
  const dispatcher = dispatcherFor(settings, { maxResponseSize: MAX_BYTES, headersTimeout: 0, bodyTimeout: 0 });
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'auto-oncall',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return new Client({
    baseURL: url.replace(/\/chat\/completions$/, ''),
    apiKey: 'in the headers',
    logLevel: 'off',
    // No retries: each may be billed, and the daily cap counts only one call. `advise` enforces the time limit.
    maxRetries: 0,
    timeout: (settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS + 1) * SECOND,
    fetch: (address, init) =>
      fetch(address as string, { ...(init as object), headers, dispatcher, redirect: 'manual' }) as Promise<Response>,
  });
}

/** The server's error text may contain anything, so it goes to the log and not to the note. */
export function failureOf(error: unknown, settings: Settings): AnalyzerFailure {
  const { status, cause } = error as { status?: number; cause?: { cause?: unknown } };
  const detail = hideSecret(messageOf(cause?.cause ?? cause ?? error), settings.AUTO_ONCALL_MODEL_API_KEY);
  const usage = { model: settings.AUTO_ONCALL_MODEL_NAME };
  return new AnalyzerFailure(
    `the model's server ${status ? `answered ${status}` : 'gave no usable answer'}`,
    usage,
    detail,
  );
}

export function chatAnalyzer(settings: Settings): Analyzer {
  const { AUTO_ONCALL_MODEL_NAME: model = '', AUTO_ONCALL_MODEL_API_KEY: key } = settings;
  let client: Promise<OpenAI> | undefined;
  return async (input) => {
    client ??= createClient(settings);
    const body = { model, messages: [{ role: 'user' as const, content: promptFor(input, TASK) }] };
    const completion = await (await client).chat.completions
      .create(body, { signal: input.signal })
      // Some servers label their JSON as text.
      .then((answer) => completionSchema.parse(typeof answer === 'string' ? JSON.parse(answer) : answer))
      .catch((error: unknown) => Promise.reject(failureOf(error, settings)));

    const {
      choices: [choice],
      usage: spent,
    } = completion;
    const usage = { model, tokens: spent && { input: spent.prompt_tokens, output: spent.completion_tokens } };
    if (choice?.finish_reason === 'length') throw new AnalyzerFailure('its answer was cut off', usage);
    if (choice?.finish_reason === 'content_filter' || choice?.message.refusal)
      throw new AnalyzerFailure('the model refused', usage);
    const content = choice?.message.content ?? '';
    const reply =
      typeof content === 'string' ? content : content.map(({ type, text }) => (type === 'text' ? text : '')).join('');
    return { ...checked(readAnswer(hideSecret(reply, key), usage), input), ...usage };
  };
}
