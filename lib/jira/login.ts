import type { Settings } from '../config/settings.js';
import { UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';

/** The Authorization header: Basic with an email (Cloud), else Bearer (Data Center). */
export class Login {
  #token: string;

  constructor(private readonly settings: Settings) {
    this.#token = this.read();
  }

  get header(): string {
    const email = this.settings.JIRA_EMAIL;
    return email ? `Basic ${Buffer.from(`${email}:${this.#token}`).toString('base64')}` : `Bearer ${this.#token}`;
  }

  /** What to do about a rejected login. */
  get advice(): string {
    return this.settings.JIRA_API_TOKEN_FILE
      ? 'Check JIRA_EMAIL, and put a valid token in JIRA_API_TOKEN_FILE; no restart is needed.'
      : 'Check JIRA_EMAIL (Cloud needs it, Data Center must not have it) and JIRA_API_TOKEN, which may have expired. Restart the worker after a change.';
  }

  reread(): void {
    try {
      this.#token = this.read();
    } catch {
      // The file may be in the middle of being replaced. The next rejected login reads it again.
    }
  }

  /** For text from Jira or a proxy, which may echo the request. */
  hide(text: string): string {
    return text.replaceAll(this.header, '[token]').replaceAll(this.#token, '[token]');
  }

  private read(): string {
    const file = this.settings.JIRA_API_TOKEN_FILE;
    const token = file ? readText(file, 'JIRA_API_TOKEN_FILE').trim() : (this.settings.JIRA_API_TOKEN ?? '');
    if (!/^[!-~]+$/.test(token))
      throw new UsageError(`JIRA_API_TOKEN_FILE (${file}) must hold the token and nothing else.`);
    return token;
  }
}
