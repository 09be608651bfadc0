import type { Settings } from '../config/settings.js';
import type { HistoryDeps } from '../history/deps.js';
import type { Policy } from '../policy/schema.js';
import type { Metrics } from '../support/metrics.js';

type PollSetting =
  | 'lookUp'
  | 'AUTO_ONCALL_PROJECTS'
  | 'AUTO_ONCALL_JQL'
  | 'AUTO_ONCALL_START_AT'
  | 'AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES'
  | 'AUTO_ONCALL_POLL_BATCH_SIZE'
  | 'AUTO_ONCALL_POLL_OVERLAP_MINUTES'
  | 'AUTO_ONCALL_TRIGGER_VERSION';

/** The dependencies of a poll. They include the history's, since a poll adds new tickets to it. */
export type PollDeps = HistoryDeps & { policy: Policy; metrics: Metrics; settings: Pick<Settings, PollSetting> };
