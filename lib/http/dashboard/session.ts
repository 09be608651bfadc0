// A pass lets its holder read the dashboard until it expires. The API does not take it, and it does not reveal the token.
import { createHmac } from 'node:crypto';
import { timingSafeEqual } from 'hono/utils/buffer';
import { HOUR } from '../../support/clock.js';

export const PASS_LIFETIME = 12 * HOUR;

function sign(token: string, expires: number): string {
  return `${expires}.${createHmac('sha256', token).update(`dashboard until ${expires}`).digest('base64url')}`;
}

export function createPass(token: string, now: number): string {
  return sign(token, now + PASS_LIFETIME);
}

export async function isValidPass(token: string, now: number, pass = ''): Promise<boolean> {
  const expires = Number.parseInt(pass, 10);
  return expires > now && timingSafeEqual(sign(token, expires), pass);
}
