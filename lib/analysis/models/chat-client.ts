// One call to any server that speaks OpenAI's chat completions. Servers differ in everything that is optional, so it
// sends no tools, temperature, response format or system message.
import type OpenAI from 'openai';
import { fetch } from 'undici';
import { z } from 'zod';
import type { ModelSettings } from '../../config/settings.js';
import type { Usage } from '../../note/advice.js';
import { SECOND } from '../../support/clock.js';
import { messageOf } from '../../support/errors.js';
import { dispatcherFor, MAX_BYTES } from '../../support/http.js';
import { hideSecret } from '../../support/text.js';
import { AnalyzerFailure } from '../failure.js';

/** An answer takes a few hundred tokens. The rest is for a model that thinks first. */
const MAX_TOKENS = 4000;
/** The ways to bound an answer's length. A server that refuses one is sent the next from then on. */
const BOUNDS = [{ max_tokens: MAX_TOKENS }, { max_completion_tokens: MAX_TOKENS }, {}];

const UNREACHED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];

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

export interface Reply {
  text: string;
  tokens: Usage['tokens'];
}

/** Sends only our own headers. The SDK would add some from OPENAI_* variables, which may be set for another program. */
async function createClient(settings: ModelSettings): Promise<OpenAI> {
  // Imported lazily, because it is slow to load.
  const { default: Client } = await import('openai');
  const { AUTO_ONCALL_MODEL_BASE_URL: address = '', AUTO_ONCALL_MODEL_API_KEY: key } = settings;
  const { origin, pathname, searchParams } = new URL(address);
  // A local model may think for longer than undici would wait.
  const dispatcher = dispatcherFor(settings, { maxResponseSize: MAX_BYTES, headersTimeout: 0, bodyTimeout: 0 });
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'auto-oncall',
    ...(key && { authorization: `Bearer ${key}` }),
    // Azure, which alone asks for a version, has its own header for a key.
    ...(key && searchParams.has('api-version') && { 'api-key': key }),
  };
  return new Client({
    baseURL: origin + pathname.replace(/\/chat\/completions$/, ''),
    defaultQuery: Object.fromEntries(searchParams),
    apiKey: 'in the headers',
    logLevel: 'off',
    // The job retries, with the built-in note in place meanwhile. `advise` enforces the time limit.
    maxRetries: 0,
    timeout: (settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS + 1) * SECOND,
    fetch: (url, init) =>
      fetch(url as string, { ...(init as object), headers, dispatcher, redirect: 'manual' }) as Promise<Response>,
  });
}

/** The server's error text may contain anything, so it goes to the log and not to the note. */
function failureOf(error: unknown, key: string | undefined): AnalyzerFailure {
  const { status = 0, headers, cause } = error as { status?: number; headers?: Headers; cause?: { cause?: unknown } };
  const isAway = UNREACHED.includes((cause?.cause as { code?: string } | undefined)?.code ?? '');
  const isBusy = isAway || status === 429 || status >= 500;
  return new AnalyzerFailure(`the model's server ${status ? `answered ${status}` : 'gave no usable answer'}`, {
    detail: hideSecret(messageOf(cause?.cause ?? cause ?? error), key),
    retryInMs: isBusy ? (Number(headers?.get('retry-after')) || 0) * SECOND : undefined,
    wasRefused: isAway || status > 0,
  });
}

function refusesBound(error: unknown): boolean {
  const { status, error: body } = error as { status?: number; error?: unknown };
  return (
    (status === 400 || status === 422) && /max_(?:completion_)?tokens/.test(messageOf(error) + JSON.stringify(body))
  );
}

export class ChatClient {
  private client?: Promise<OpenAI>;
  private bound = 0;

  constructor(private readonly settings: ModelSettings) {}

  /** Throws an AnalyzerFailure, with the tokens that the call took if it took any. */
  async ask(prompt: string, signal: AbortSignal): Promise<Reply> {
    const key = this.settings.AUTO_ONCALL_MODEL_API_KEY;
    const { choices, usage } = await this.complete(prompt, signal).catch((error) =>
      Promise.reject(failureOf(error, key)),
    );
    const [choice] = choices;
    const tokens = usage && { input: usage.prompt_tokens, output: usage.completion_tokens };
    if (choice?.finish_reason === 'length') throw new AnalyzerFailure('its answer was cut off', { usage: { tokens } });
    if (choice?.finish_reason === 'content_filter' || choice?.message.refusal)
      throw new AnalyzerFailure('the model refused', { usage: { tokens } });
    const content = choice?.message.content ?? '';
    const text =
      typeof content === 'string' ? content : content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    return { text: hideSecret(text, key), tokens };
  }

  private async complete(prompt: string, signal: AbortSignal): Promise<z.output<typeof completionSchema>> {
    this.client ??= createClient(this.settings);
    const { bound } = this;
    const model = this.settings.AUTO_ONCALL_MODEL_NAME ?? '';
    const messages = [{ role: 'user' as const, content: prompt }];
    try {
      // Some gateways stream unless they are told not to.
      const answer = await (await this.client).chat.completions.create(
        { model, messages, stream: false, ...BOUNDS[bound] },
        { signal },
      );
      // Some servers label their JSON as text.
      return completionSchema.parse(typeof answer === 'string' ? JSON.parse(answer) : answer);
    } catch (error) {
      if (bound === BOUNDS.length - 1 || !refusesBound(error)) throw error;
      this.bound = bound + 1;
      return this.complete(prompt, signal);
    }
  }
}
