// Formats a message for each kind of channel, and posts it.
import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { Channel } from '../policy/services.js';
import { SECOND } from '../support/clock.js';
import { type Call, type Http, ServiceError } from '../support/http.js';
import { cut, oneLine } from '../support/text.js';

const PAGERDUTY_EVENTS = 'https://events.pagerduty.com/v2/enqueue';
/** Lark's code for too many messages. */
const LARK_BUSY = 11232;

export interface Message {
  /** Identical for every message about one ticket, or one burst. */
  id: string;
  event: 'ticket' | 'burst';
  issueKey: string;
  url: string;
  /** Text from auto-oncall and the policy, never from the ticket. */
  headline: string;
  /** The ticket's masked title, if it may be copied. */
  summary?: string;
}

/** Replaces the characters that would make a mention, a tag or a link in any of the services. */
export function inert(text: string): string {
  const LOOK_ALIKES: Record<string, string> = {
    '<': '‹',
    '>': '›',
    '@': '＠',
    '[': '(',
    ']': ')',
    '`': "'",
    '*': '∗',
    '\\': '∖',
  };
  return oneLine(text)
    .replace(/[<>@[\]`*\\]/g, (sign) => LOOK_ALIKES[sign] as string)
    .replace(/:\/\//g, ': //')
    .replace(/(?<=[\p{L}\d])\.(?=\p{L}{2}|\d+[/:])/gu, '․');
}

function linesOf({ headline, summary, url }: Message): string[] {
  return [headline, ...(summary ? [`"${inert(summary)}"`] : []), url];
}

function larkSignature(secret: string, now: number): { timestamp: string; sign: string } {
  const timestamp = String(Math.floor(now / SECOND));
  return { timestamp, sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64') };
}

function teamsCard(message: Message): object {
  const body = linesOf(message)
    .slice(0, -1)
    .map((text) => ({ type: 'TextBlock', text, wrap: true }));
  const actions = [{ type: 'Action.OpenUrl', title: `Open ${message.issueKey}`, url: message.url }];
  const content = { type: 'AdaptiveCard', version: '1.4', body, actions };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

function pagerDutyEvent(message: Message, routingKey?: string): object {
  const summary = cut(linesOf(message).slice(0, -1).join(' '), 1000);
  return {
    routing_key: routingKey,
    event_action: 'trigger',
    dedup_key: message.id,
    payload: { summary, source: 'auto-oncall', severity: 'critical' },
    links: [{ href: message.url, text: message.issueKey }],
  };
}

function callFor({ kind, url = PAGERDUTY_EVENTS, token }: Channel, message: Message, now: number): Call {
  const text = linesOf(message).join('\n');
  switch (kind) {
    case 'slack': {
      const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
      return { url, json: { text: escaped, unfurl_links: false } };
    }
    case 'teams':
      return { url, json: teamsCard(message) };
    case 'lark':
      return { url, json: { msg_type: 'text', content: { text }, ...(token && larkSignature(token, now)) } };
    case 'pagerduty':
      return { url, json: pagerDutyEvent(message, token) };
    case 'webhook': {
      const { id, event, issueKey, summary } = message;
      const json = { id, event, issueKey, url: message.url, summary: summary && inert(summary), text };
      return { url, json, headers: token ? { authorization: `Bearer ${token}` } : {} };
    }
  }
}

/** Posts a message to a channel whose secrets are already filled in. Throws ServiceError. */
export async function post(http: Http, channel: Channel, message: Message, now: number): Promise<void> {
  const answer = await http.send(callFor(channel, message, now));
  if (channel.kind !== 'lark') return;
  // Lark answers 200 to a failure too.
  const { code = 0 } = z.object({ code: z.number() }).safeParse(answer).data ?? {};
  if (code !== 0) throw new ServiceError(`it answered with the code ${code}`, code === LARK_BUSY);
}

/** Resolves the PagerDuty alert that the message with this id opened. Throws ServiceError. */
export async function postResolution(
  http: Http,
  { url = PAGERDUTY_EVENTS, token }: Channel,
  id: string,
): Promise<void> {
  await http.send({ url, json: { routing_key: token, event_action: 'resolve', dedup_key: id } });
}
