// Dashboard sessions. The cookie is random, and only its hash is stored. The API does not accept it.
import { createHmac, randomBytes } from 'node:crypto';
import type { Context } from '../../app/context.js';
import { sql } from '../../db/database.js';
import { HOUR } from '../../support/clock.js';

export const SESSION_LIFETIME = 12 * HOUR;

type SessionDeps = Pick<Context, 'db' | 'clock' | 'settings'>;

function hash({ settings }: Pick<SessionDeps, 'settings'>, text: string): string {
  return createHmac('sha256', settings.AUTO_ONCALL_API_TOKEN ?? '')
    .update(text)
    .digest('base64url');
}

/** Starts a session, and returns the cookie's value. */
export async function startSession(deps: SessionDeps): Promise<string> {
  const cookie = randomBytes(32).toString('base64url');
  const now = deps.clock();
  await deps.db.query(sql`
    with expired as (delete from auto_oncall_sessions where expires_at <= ${new Date(now)})
    insert into auto_oncall_sessions (cookie_hash, expires_at) values (${hash(deps, cookie)}, ${new Date(now + SESSION_LIFETIME)})`);
  return cookie;
}

export async function isSession(deps: SessionDeps, cookie: string | undefined): Promise<boolean> {
  if (!cookie) return false;
  const found = await deps.db.query(sql`
    select from auto_oncall_sessions where cookie_hash = ${hash(deps, cookie)} and expires_at > ${new Date(deps.clock())}`);
  return found.length > 0;
}

export async function endSession(deps: SessionDeps, cookie: string): Promise<void> {
  await deps.db.query(sql`delete from auto_oncall_sessions where cookie_hash = ${hash(deps, cookie)}`);
}

/**
 * The CSRF token for forms that change something. Another site can make the browser send the cookie, but cannot know
 * this token.
 */
export function formKeyOf(deps: Pick<SessionDeps, 'settings'>, cookie: string): string {
  return hash(deps, `form ${cookie}`);
}
