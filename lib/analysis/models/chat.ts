// The analyser `model`, in two calls: the model gives search words, and then judges the pool that those find.
import type { ModelSettings } from '../../config/settings.js';
import { type Advice, type Analyzer, type AnalyzerInput, addTokens, type Usage } from '../../note/advice.js';
import { SECOND } from '../../support/clock.js';
import { TimedOut, withTimeLimit } from '../../support/time-limit.js';
import { AnalyzerFailure } from '../failure.js';
import { readAnswer, readWords } from './answer.js';
import { ChatClient, type Reply } from './chat-client.js';
import { checked } from './checks.js';
import type { DailyCap } from './daily-cap.js';
import { judgePrompt, searchPrompt } from './prompt.js';

export const CALLS_PER_TICKET = 2;
/** The search words may take this share of the time limit, so that the second call still has the rest. */
const SHARE_FOR_WORDS = 1 / 3;
/** No text has more characters to a token than this. A server that counts fewer tokens has not read it all. */
const MAX_CHARACTERS_PER_TOKEN = 6;
/** The contexts that local servers have by default. A prompt that fills one exactly was cut to fit. */
const SMALL_CONTEXTS = [2048, 4096];

function wasCut(prompt: string, { tokens }: Reply): boolean {
  const read = tokens?.input ?? 0;
  const fillsContext = SMALL_CONTEXTS.some((size) => read <= size && read > size - 4);
  // Some servers report a token or two, and count no others.
  return fillsContext || (read > 500 && read < prompt.length / MAX_CHARACTERS_PER_TOKEN);
}

export function chatAnalyzer(settings: ModelSettings, cap?: DailyCap): Analyzer {
  const client = new ChatClient(settings);
  const timeForWords = SHARE_FOR_WORDS * settings.AUTO_ONCALL_ANALYZER_TIMEOUT_SECONDS * SECOND;

  async function analyze(input: AnalyzerInput): Promise<Advice> {
    const usage: Usage = { model: settings.AUTO_ONCALL_MODEL_NAME };
    const ask = async (prompt: string, signal: AbortSignal): Promise<Reply> => {
      try {
        const reply = await client.ask(prompt, signal);
        usage.tokens = addTokens(usage.tokens, reply.tokens);
        return reply;
      } catch (error) {
        const { message, details } = error as AnalyzerFailure;
        usage.tokens = addTokens(usage.tokens, details.usage?.tokens);
        if (details.wasRefused) await cap?.giveBack();
        throw new AnalyzerFailure(message, { ...details, usage });
      }
    };

    const askForWords = (): Promise<string[]> =>
      withTimeLimit(timeForWords, (signal) => ask(searchPrompt(input), signal), input.signal).then(
        ({ text }) => readWords(text),
        (error: unknown) => {
          if (input.signal.aborted || !(error instanceof AnalyzerFailure || error instanceof TimedOut)) throw error;
          // The ticket's own words still find a pool.
          return [];
        },
      );

    await cap?.take(input.lastWords ? 1 : CALLS_PER_TICKET);
    const words = input.lastWords ?? (await askForWords());
    const pool = await input.search(words).catch(async (error: unknown) => {
      await cap?.giveBack();
      throw error instanceof AnalyzerFailure ? new AnalyzerFailure(error.message, { ...error.details, usage }) : error;
    });
    const given = { ...input, pool };
    const prompt = judgePrompt(given);
    const reply = await ask(prompt, input.signal);
    return { ...checked(readAnswer(reply.text, usage), given), ...usage, wasCut: wasCut(prompt, reply) || undefined };
  }
  return Object.assign(analyze, { searches: true });
}
