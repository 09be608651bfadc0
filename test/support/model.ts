// A world whose analyser is `model`, with a stand-in for the server on loopback.
import { startService } from './service.js';
import { afterwards } from './suite.js';
import { createWorld } from './world.js';

export const KEY = 'plain-model-key';
export const JSON_TYPE = { 'content-type': 'application/json' };

export function completion(
  content,
  { usage = { prompt_tokens: 100, completion_tokens: 20 }, finish_reason = 'stop', ...message } = {},
) {
  const text = typeof content === 'object' && content && !Array.isArray(content) ? JSON.stringify(content) : content;
  return [
    200,
    { choices: [{ finish_reason, message: { role: 'assistant', content: text, ...message } }], usage },
    JSON_TYPE,
  ];
}

export const WORDS = completion({ words: ['gateway'] });

/** `noteAfter` makes a ticket's note, with `reply` as the answer to the second call. */
export async function worldWithModel(usual, { env, ...options } = {}) {
  const server = await startService(usual);
  afterwards(server.close);
  const settings = {
    AUTO_ONCALL_ANALYZER: 'model',
    AUTO_ONCALL_MODEL_BASE_URL: `${server.url}/v1/`,
    AUTO_ONCALL_MODEL_NAME: 'stand-in',
    AUTO_ONCALL_MODEL_API_KEY: KEY,
  };
  const w = await createWorld({ env: { ...settings, ...env }, ...options });
  const noteAfter = async (reply, details, words = WORDS) => {
    server.answers = reply ? [words, reply] : [];
    const issue = w.ticket(details);
    await w.poll();
    await w.run(issue);
    return w.noteText(issue);
  };
  return { w, server, noteAfter };
}
