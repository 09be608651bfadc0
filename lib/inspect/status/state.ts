import type { Mode } from '../../db/installation.js';

export interface ProjectStatus {
  key: string;
  /** The time of the last successful poll. */
  polledAt: Date | null;
  lastError: string | null;
  cursorAt: Date | null;
  /** The age of the newest decided ticket. It also grows on a quiet day. */
  cursorLagSeconds: number | null;
  historyLoaded: boolean;
}

/** The installation's current state, as read from the database. */
export interface State {
  mode: Mode;
  workers: { host: string; pid: number; startedAt: Date; seenAt: Date; policyProblem: string | null }[];
  projects: ProjectStatus[];
  pending: Record<'queued' | 'waiting' | 'failed' | 'stale' | 'error' | 'openClaims' | 'publicComments', number>;
}
