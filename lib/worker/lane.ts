import type { TaskList } from 'graphile-worker';

/** Tasks with slots of their own, so that no other work can hold them back. Each lane has its own runner. */
export interface Lane {
  taskList: TaskList;
  slots: number;
  /** The longest that one of these jobs takes, unless it hangs. Omitted if that is not known. */
  longestJobMs?: number;
}
