import { Failure, messageOf } from '../support/errors.js';
import { clean } from '../support/text.js';
import type { PollDeps } from './deps.js';
import { DECISIONS, type Decision } from './ledger.js';
import { recordPoll } from './projects.js';

type Counted = Decision | 'too_young';

/** The result of polling one or more projects. */
export class PollReport {
  readonly counts = Object.fromEntries([...DECISIONS, 'too_young'].map((name) => [name, 0])) as Record<Counted, number>;
  /** Why a project's poll failed, by its key. */
  readonly errors: Record<string, string> = {};

  count(decisions: Counted[]): void {
    for (const decision of decisions) this.counts[decision]++;
  }

  /** Records that these projects could not be polled: in the report, in the log, and in the database for `status`. */
  async fail({ db, log }: Pick<PollDeps, 'db' | 'log'>, projects: string[], error: unknown): Promise<void> {
    const reason = clean(messageOf(error));
    for (const key of projects) this.errors[key] = reason;
    const err = error instanceof Failure ? undefined : error;
    log.error({ project: projects.join(), err }, `The poll of ${projects.join(', ')} failed. ${reason}`);
    await recordPoll(db, projects, reason);
  }
}
