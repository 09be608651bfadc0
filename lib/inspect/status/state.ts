import type { Mode } from '../../db/installation.js';

export interface ProjectStatus {
  key: string;
  /** The last poll that succeeded. */
  polledAt: Date | null;
  lastError: string | null;
  cursorAt: Date | null;
  /** The age of the newest decided ticket. It also grows on a quiet day. */
  cursorLagSeconds: number | null;
  historyLoaded: boolean;
}

/** What the database says of the installation now. */
export interface State {
  mode: Mode;
  workers: { host: string; pid: number; startedAt: Date; seenAt: Date; policyProblem: string | null }[];
  projects: ProjectStatus[];
  pending: Record<'queued' | 'waiting' | 'failed' | 'stale' | 'error' | 'openClaims' | 'publicComments', number>;
}
