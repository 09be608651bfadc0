import type { Settings } from '../config/settings.js';
import { UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';

/** How requests to Jira are authenticated. */
export interface Login {
  /** What to do about a rejected login. */
  readonly advice: string;
  /** The Authorization header. */
  header(): Promise<string>;
  /** Call when Jira has rejected a header. Returns whether there is a different one to try. */
  renew(rejected: string): Promise<boolean>;
  /** Masks the token in text from Jira or a proxy, which may echo the request. */
  hide(text: string): string;
}

/** An API token: Basic with an email (Cloud), else Bearer (Data Center). */
export class TokenLogin implements Login {
  #token: string;

  constructor(private readonly settings: Settings) {
    this.#token = this.read();
  }

  get advice(): string {
    return this.settings.JIRA_API_TOKEN_FILE
      ? 'Check JIRA_EMAIL, and put a valid token in JIRA_API_TOKEN_FILE; no restart is needed.'
      : 'Check JIRA_EMAIL (Cloud needs it, Data Center must not have it) and JIRA_API_TOKEN, which may have expired. Restart the worker after a change.';
  }

  async header(): Promise<string> {
    return this.current();
  }

  async renew(rejected: string): Promise<boolean> {
    try {
      this.#token = this.read();
    } catch {
      // The file may be in the middle of being replaced. The next rejected login reads it again.
    }
    return this.current() !== rejected;
  }

  hide(text: string): string {
    return text.replaceAll(this.current(), '[token]').replaceAll(this.#token, '[token]');
  }

  private current(): string {
    const email = this.settings.JIRA_EMAIL;
    return email ? `Basic ${Buffer.from(`${email}:${this.#token}`).toString('base64')}` : `Bearer ${this.#token}`;
  }

  private read(): string {
    const file = this.settings.JIRA_API_TOKEN_FILE;
    const token = file ? readText(file, 'JIRA_API_TOKEN_FILE').trim() : (this.settings.JIRA_API_TOKEN ?? '');
    if (!/^[!-~]+$/.test(token))
      throw new UsageError(`JIRA_API_TOKEN_FILE (${file}) must hold the token and nothing else.`);
    return token;
  }
}
