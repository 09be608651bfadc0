// Where a message goes. A channel may be renamed, or named twice, and its address stays the same.
import { createHash } from 'node:crypto';
import type { Settings } from '../config/settings.js';
import type { Policy } from '../policy/schema.js';
import { type Channel, withSecrets } from '../policy/services.js';

export interface ChannelDeps {
  policy: Policy;
  settings: Pick<Settings, 'lookUp'>;
}

/** A hash, since the address is a secret. Only PagerDuty's token says where a message goes. */
export function addressOf({ kind, url, token }: Channel): string {
  const address = kind === 'pagerduty' ? [url, token] : [url];
  return createHash('sha256').update(JSON.stringify(address)).digest('base64url').slice(0, 16);
}

/** By its address, or else by its name. Its secrets are filled in. */
export function findChannel(
  { policy, settings }: ChannelDeps,
  { name, address }: { name: string; address?: string | null },
): Channel | undefined {
  const channels = new Map([...policy.channels].map(([key, channel]) => [key, withSecrets(channel, settings.lookUp)]));
  return [...channels.values()].find((channel) => addressOf(channel) === address) ?? channels.get(name);
}

export function addressNamed(deps: ChannelDeps, name: string): string | undefined {
  const channel = findChannel(deps, { name });
  return channel && addressOf(channel);
}
