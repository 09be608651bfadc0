// Checks the policy's channels and schedules, without posting anything.
import type { BaseContext } from '../../app/context.js';
import { type Channel, withSecrets } from '../../policy/services.js';
import { messageOf } from '../../support/errors.js';
import { personId } from '../../ticket/ticket.js';
import { type Check, fault, ok, warning } from './check.js';

/** The host names that each service uses for its webhooks. */
const HOSTS: Partial<Record<Channel['kind'], RegExp>> = {
  slack: /^hooks\.slack(?:-gov)?\.com$/,
  teams: /\.(?:logic\.azure|powerplatform)\.com$/,
  lark: /^open\.(?:larksuite\.com|feishu\.cn)$/,
  pagerduty: /^events\.(?:eu\.)?pagerduty\.com$/,
};

function checkChannel(topic: string, { kind, url }: Channel): Check {
  const { hostname = '', protocol } = url ? new URL(url) : {};
  const isLocal = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  if (/webhook\.office\.com$/.test(hostname)) {
    return fault(
      topic,
      'Teams has retired that kind of connector.',
      'Make a webhook in Workflows, and use its address.',
    );
  }
  if (url && !isLocal && protocol !== 'https:')
    return warning(topic, 'Its address is not https, so the secret in it travels in the clear.', 'Use https.');
  if (url && !isLocal && HOSTS[kind]?.test(hostname) === false) {
    return warning(
      topic,
      `Its address is not on a host of ${kind}.`,
      'Check its kind and its url, unless that is a relay.',
    );
  }
  return ok(topic, `The settings for ${kind} are complete. Nothing was posted.`);
}

export async function* checkServices({ policy, settings, onCall }: BaseContext): AsyncGenerator<Check> {
  for (const [name, channel] of policy.channels) {
    try {
      yield checkChannel(`channel ${name}`, withSecrets(channel, settings.lookUp));
    } catch (error) {
      yield fault(`channel ${name}`, `${messageOf(error)}.`);
    }
  }
  for (const [name, schedule] of policy.schedules) {
    const topic = `schedule ${name}`;
    try {
      const people = await onCall.peopleOn(name, schedule);
      if (policy.l1?.schedule === name && people.some((person) => !personId(person))) {
        yield warning(
          topic,
          'Jira cannot find everyone on call by email, so the L1 gate may skip their tickets.',
          'Grant the account "Browse users and groups".',
        );
      }
      const names = people.map(({ displayName, accountId }) => displayName ?? accountId).join(', ');
      yield names
        ? ok(topic, `On call now: ${names}.`)
        : warning(topic, 'Nobody is on call now.', 'Check its id, and that the account may see it.');
    } catch (error) {
      yield fault(topic, messageOf(error), 'Check its id, token and url.');
    }
  }
}
