import { type Queryable, sql } from '../../db/database.js';

/** Counts a call against the day's cap, before it is made. False if the cap is spent. */
export async function takeCall(db: Queryable, limit: number): Promise<boolean> {
  const taken = await db.query(sql`
    insert into auto_oncall_model_calls as today (day, calls)
    select (now() at time zone 'UTC')::date, 1 where ${limit} > 0
    on conflict (day) do update set calls = today.calls + 1 where today.calls < ${limit}
    returning calls`);
  return taken.length > 0;
}
