import type { TaskList } from 'graphile-worker';

/** Tasks with slots of their own, so that no other work can hold them back. Each lane has its own runner. */
export interface Lane {
  taskList: TaskList;
  slots: number;
  /** No job of these tasks takes longer, unless it hangs. Left out where that is not known. */
  longestJobMs?: number;
}
