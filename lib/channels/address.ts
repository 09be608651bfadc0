// Where a message goes. A channel may be renamed, or named twice, and its address stays the same.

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

/** A hash, since the address is a secret. Only PagerDuty's token says where a message goes. */
export function addressOf({ kind, url, token }: Channel): string {
  const address = kind === 'pagerduty' ? [url, token] : [url];
  return createHash('sha256').update(JSON.stringify(address)).digest('base64url').slice(0, 16);
}

/** Nothing if the channel is unknown, or its secret cannot be read just now. That must not stop another channel. */
export function addressNamed({ policy, settings }: ChannelDeps, name: string): string | undefined {
  const channel = policy.channels.get(name);
  try {
    return channel && addressOf(withSecrets(channel, settings.lookUp));
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** By its address, or else by its name, with its secrets filled in. Nothing if there is none that can be used just now. */
export function findChannel(
  deps: ChannelDeps,
  { name, address }: Pick<Action, 'name' | 'address'>,
): Channel | undefined {
  const { channels } = deps.policy;
  const current = [...channels.keys()].find((other) => address && addressNamed(deps, other) === address) ?? name;
  const channel = addressNamed(deps, current) ? channels.get(current) : undefined;
  return channel && withSecrets(channel, deps.settings.lookUp);
}
