import type { Settings } from '../../config/settings.js';
import { type Queryable, sql } from '../../db/database.js';
import type { Analyzer } from '../../note/advice.js';
import { AnalyzerFailure } from '../failure.js';

const DEFAULT_MODEL_LIMIT = 200;
const TODAY = sql`(now() at time zone 'UTC')::date`;

/** Counts calls per UTC day, over all workers. Without a database they are not counted. */
export class DailyCap {
  constructor(
    private readonly limit: number,
    private readonly db?: Queryable,
  ) {}

  /** Counts calls before they are made: all of them or, with an AnalyzerFailure, none. */
  async take(calls: number): Promise<void> {
    const { db, limit } = this;
    const taken = await db?.query(sql`
      insert into auto_oncall_model_calls as today (day, calls)
      select ${TODAY}, ${calls}::int where ${calls}::int <= ${limit}
      on conflict (day) do update set calls = today.calls + excluded.calls where today.calls + excluded.calls <= ${limit}
      returning calls`);
    if (calls > limit || taken?.length === 0) throw new AnalyzerFailure(`the daily cap of ${limit} calls is spent`);
  }

  /** Uncounts a call that was refused, or never made. */
  async giveBack(): Promise<void> {
    await this.db?.query(sql`update auto_oncall_model_calls set calls = calls - 1 where day = ${TODAY} and calls > 0`);
  }
}

/** Wraps an analyser that makes one call. */
export function capped(analyzer: Analyzer, cap: DailyCap): Analyzer {
  const ask: Analyzer = async (input) => {
    await cap.take(1);
    return analyzer(input);
  };
  return Object.assign(ask, { searches: analyzer.searches });
}

/** The analyser's daily call limit. Undefined for a custom analyser with no limit set. */
export function dailyLimitOf({ AUTO_ONCALL_ANALYZER: kind, ...settings }: Settings): number | undefined {
  if (kind === 'codex') return settings.AUTO_ONCALL_CODEX_DAILY_LIMIT;
  return settings.AUTO_ONCALL_MODEL_DAILY_LIMIT ?? (kind === 'model' ? DEFAULT_MODEL_LIMIT : undefined);
}
