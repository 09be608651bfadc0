import { DEFAULT_DAILY_LIMIT, type Settings } from '../../config/settings.js';
import { type Queryable, sql } from '../../db/database.js';
import type { Analyzer } from '../../note/findings.js';
import { AnalyzerFailure } from '../advise.js';

/** Counts a call against the day's cap, before it is made. False if the cap is spent. */
async function takeCall(db: Queryable, limit: number): Promise<boolean> {
  const taken = await db.query(sql`
    insert into auto_oncall_model_calls as today (day, calls)
    select (now() at time zone 'UTC')::date, 1 where ${limit} > 0
    on conflict (day) do update set calls = today.calls + 1 where today.calls < ${limit}
    returning calls`);
  return taken.length > 0;
}

/** Calls are counted per UTC day, over all workers. Without a database they are not counted. */
export function capped(analyzer: Analyzer, limit: number, db?: Queryable): Analyzer {
  return async (input) => {
    const isAllowed = db ? await takeCall(db, limit) : limit > 0;
    if (!isAllowed) throw new AnalyzerFailure(`the daily cap of ${limit} calls is spent`);
    return analyzer(input);
  };
}

/** The analyser's daily call limit. Undefined for a custom analyser with no limit set. */
export function dailyLimitOf({ AUTO_ONCALL_ANALYZER: kind, ...settings }: Settings): number | undefined {
  if (kind === 'codex') return settings.AUTO_ONCALL_CODEX_DAILY_LIMIT;
  return settings.AUTO_ONCALL_MODEL_DAILY_LIMIT ?? (kind === 'model' ? DEFAULT_DAILY_LIMIT : undefined);
}
