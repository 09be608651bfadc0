// The channels and schedules that a policy names. Their addresses and tokens are secrets, so no error repeats one.
import { z } from 'zod';
import { UsageError } from '../support/errors.js';
import { fold } from '../support/text.js';
import { choice, word } from './values.js';

export const channel = z
  .strictObject({
    kind: choice(['slack', 'teams', 'lark', 'pagerduty', 'webhook']),
    url: word.optional().describe("The webhook's address. PagerDuty needs one only outside the US."),
    token: word
      .optional()
      .describe("PagerDuty's routing key, Lark's signing secret, or a plain webhook's Bearer token."),
  })
  .refine(({ kind, url }) => url || kind === 'pagerduty', 'needs a url')
  .refine(({ kind, token }) => token || kind !== 'pagerduty', "needs the integration's routing key as its token");
export type Channel = z.output<typeof channel>;

export const schedule = z
  .strictObject({
    kind: choice(['pagerduty', 'jsm']),
    id: word,
    url: word.optional().describe("Another base than the service's own."),
    token: word.optional().describe("PagerDuty's API key. JSM takes Jira's login without one."),
  })
  .refine(({ kind, token }) => token || kind !== 'pagerduty', "needs PagerDuty's API key as its token");
export type Schedule = z.output<typeof schedule>;

/** The name of a channel or a schedule. */
export const nameOf = word.transform(fold);

export function byName<T extends z.ZodType>(item: T): z.ZodType<Map<string, z.output<T>>> {
  return z
    .record(z.string(), item, 'must be names, each with its keys')
    .default({})
    .transform((items) => new Map(Object.entries(items).map(([name, value]) => [fold(name), value])));
}

export type SecretReader = (name: string) => string | undefined;

/** Fills in each `${NAME}`. Throws if one is not set. */
export function fillSecrets(text: string, lookUp: SecretReader): string {
  if (/^\$\w+$|\$\{(?!\s*\w+\s*\})/.test(text)) throw new UsageError('write a variable as $' + '{NAME}');
  return text.replace(/\$\{\s*(\w+)\s*\}/g, (_, name: string) => {
    const value = lookUp(name);
    if (!value) throw new UsageError(`${name} is not set, in the environment or in .env`);
    return value;
  });
}

/** Returns the channel or schedule with its secrets filled in. Throws if one is unset, or the url or token is invalid. */
export function withSecrets<T extends Channel | Schedule>(service: T, lookUp: SecretReader): T {
  const filled = Object.fromEntries(
    Object.entries(service).map(([key, text]) => [key, fillSecrets(text, lookUp)]),
  ) as T;
  if (filled.url && !z.url({ protocol: /^https?$/ }).safeParse(filled.url).success) {
    throw new UsageError('its url is not an http or https address');
  }
  if (/[^!-~]/.test(filled.token ?? ''))
    throw new UsageError('its token has a space, or a character that is not printable ASCII');
  return filled;
}
