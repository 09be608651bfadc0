// What kind of news a ticket is, whatever it is about. Bursts count each kind by itself.

import { anyWord, wordPattern } from '../language/match.js';
import { allClearIn } from './all-clear.js';
import { anyOf, pattern } from './patterns.js';
import { statusCodesIn } from './status-codes.js';
import type { Person, TicketContent } from './ticket.js';

export type Tone = 'alert' | 'all-clear' | 'outage' | 'failure' | 'request';

const OPENING = 300;

const ALERT = anyOf(
  wordPattern(({ tone }) => tone.alert),
  /^\[(?:sentry|grafana|datadog|prometheus|nagios|zabbix)/,
);

/** Monitoring tools, as a sender's name or address has them. */
const MONITOR =
  /alert|monitor|prometheus|nagios|icinga|zabbix|datadog|sentry|grafana|cloudwatch|newrelic|pagerduty|opsgenie/i;

const OUTAGE = anyOf(
  wordPattern(({ tone }) => tone.outage),
  pattern`${anyWord(({ tone }) => tone.manyPeople)}.{0,40}${anyWord(({ tone }) => tone.cannot)}`,
);

const FAILURE = wordPattern(({ failure }) => failure.complaint);

const REQUEST = wordPattern(({ tone }) => tone.request);

export function toneOf(ticket: TicketContent, { displayName, emailAddress, name }: Person = {}): Tone | undefined {
  if (allClearIn(ticket)) return 'all-clear';
  const { summary, description } = ticket;
  const opening = `${summary}\n${description.slice(0, OPENING)}`;
  if (ALERT.test(summary) || MONITOR.test([displayName, emailAddress?.split('@')[0], name].join(' '))) return 'alert';
  if (OUTAGE.test(opening) || statusCodesIn(opening).some(({ code }) => code.startsWith('5'))) return 'outage';
  if (FAILURE.test(summary)) return 'failure';
  return REQUEST.test(summary) ? 'request' : undefined;
}
