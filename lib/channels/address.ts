// A channel's address identifies where its messages go, even if the channel is renamed or listed under two names.

import { createHash } from 'node:crypto';
import type { Settings } from '../config/settings.js';
import type { Policy } from '../policy/schema.js';
import { type Channel, withSecrets } from '../policy/services.js';
import { Failure } from '../support/errors.js';
import type { Action } from './store.js';

export interface ChannelDeps {
  policy: Policy;
  settings: Pick<Settings, 'lookUp'>;
}

/** Returns a hash, since the address is a secret. The token is part of it only for PagerDuty, which routes by token. */
export function addressOf({ kind, url, token }: Channel): string {
  const address = kind === 'pagerduty' ? [url, token] : [url];
  return createHash('sha256').update(JSON.stringify(address)).digest('base64url').slice(0, 16);
}

/** Returns undefined if the channel is unknown or its secret cannot be read, which must not stop other channels. */
export function addressNamed({ policy, settings }: ChannelDeps, name: string): string | undefined {
  const channel = policy.channels.get(name);
  try {
    return channel && addressOf(withSecrets(channel, settings.lookUp));
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/**
 * Finds an action's channel by address, or else by name, and fills in its secrets. Returns undefined if no such channel
 * is usable now.
 */
export function findChannel(
  deps: ChannelDeps,
  { name, address }: Pick<Action, 'name' | 'address'>,
): Channel | undefined {
  const { channels } = deps.policy;
  const current = [...channels.keys()].find((other) => address && addressNamed(deps, other) === address) ?? name;
  const channel = addressNamed(deps, current) ? channels.get(current) : undefined;
  return channel && withSecrets(channel, deps.settings.lookUp);
}
