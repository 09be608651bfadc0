// A service account's login, by OAuth client credentials. There is no refresh token: it requests a new access token.
import { z } from 'zod';
import type { Settings } from '../config/settings.js';
import { type Clock, MINUTE, SECOND } from '../support/clock.js';
import { Http, ServiceError } from '../support/http.js';
import { JiraUnavailable } from './errors.js';
import type { Login } from './login.js';

const ATLASSIAN = 'https://auth.atlassian.com/oauth/token';
/** How early a token is renewed: far longer than a request may wait for the rate limiter and for its response. */
const RENEW_AHEAD = 5 * MINUTE;
/** No renewal is tried for this long after a failed one, or one forced by a 401: a missing scope is a 401 too. */
const COOLDOWN = 5 * SECOND;

const grantSchema = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(3600),
});

export class OAuthLogin implements Login {
  readonly advice =
    'Check JIRA_OAUTH_CLIENT_ID and JIRA_OAUTH_CLIENT_SECRET, and that the service account may use this site. Restart the worker after a change.';
  #token?: { value: string; renewAt: number; endsAt: number };
  #previous?: string;
  private readonly http: Http;
  private asking?: Promise<void>;
  private failure?: unknown;
  private cooldownUntil = 0;

  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {
    this.http = new Http(settings);
  }

  async header(): Promise<string> {
    const isDue = !this.#token || this.clock() >= this.#token.renewAt;
    if (isDue && !(this.failure && this.clock() < this.cooldownUntil)) await this.ask();
    // If an early renewal has failed, the old token is still good.
    if (this.#token && (!this.failure || this.clock() < this.#token.endsAt)) return `Bearer ${this.#token.value}`;
    throw this.failure;
  }

  async renew(rejected: string): Promise<boolean> {
    const isCurrent = (): boolean => rejected === `Bearer ${this.#token?.value}`;
    if (isCurrent() && this.clock() >= this.cooldownUntil) {
      await this.ask();
      this.cooldownUntil = this.clock() + COOLDOWN;
    }
    return !isCurrent();
  }

  hide(text: string): string {
    const secrets = [this.#token?.value, this.#previous].flatMap((secret) => secret ?? []);
    return secrets.reduce((hidden, secret) => hidden.replaceAll(secret, '[token]'), text);
  }

  /** Fetches a token. Concurrent callers share one request. */
  private ask(): Promise<void> {
    this.asking ??= this.fetchToken()
      .catch((error: unknown) => {
        this.failure = error instanceof ServiceError ? this.describe(error) : error;
        this.cooldownUntil = this.clock() + COOLDOWN;
      })
      .finally(() => (this.asking = undefined));
    return this.asking;
  }

  private async fetchToken(): Promise<void> {
    const {
      JIRA_OAUTH_CLIENT_ID: id = '',
      JIRA_OAUTH_CLIENT_SECRET: secret = '',
      JIRA_OAUTH_TOKEN_URL,
    } = this.settings;
    const askedAt = this.clock();
    const form = { grant_type: 'client_credentials', client_id: id, client_secret: secret };
    const { data } = grantSchema.safeParse(await this.http.send({ url: JIRA_OAUTH_TOKEN_URL ?? ATLASSIAN, form }));
    if (!data) throw new ServiceError('its answer has no token', true);
    const life = data.expires_in * SECOND;
    const endsAt = askedAt + life;
    this.#previous = this.#token?.value;
    this.#token = { value: data.access_token, endsAt, renewAt: endsAt - Math.min(RENEW_AHEAD, life / 2) };
    this.failure = undefined;
  }

  private describe({ message, isTransient }: ServiceError): JiraUnavailable {
    return isTransient
      ? new JiraUnavailable('jira_unavailable', `The OAuth server is unavailable: ${message}.`)
      : new JiraUnavailable('login_rejected', `The OAuth server rejected the login: ${message}. ${this.advice}`);
  }
}
