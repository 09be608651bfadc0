// Every call that the pager got, and every event that it should have heard of, checked against the rules.
import { HOUR, MINUTE } from '../../lib/support/clock.js';

const STALE_AFTER = 3 * HOUR;
/** An event this long before a gap, or before it goes stale, has had time to be told through any fault of the storm. */
const TIME_TO_TELL = 3 * MINUTE;
/** An event's time may be taken from a later update of its ticket, by up to this much. */
const PRECISION = 30 * MINUTE;
/** A burst opens at its third ticket. Until then they cannot be known to be one. */
const BEFORE_A_BURST = 2;

/** `repeats`: a worker that is killed, or loses Postgres, just as it has sent a message sends it again. */
export async function checkMessages({ site, query, events, gaps, calls, repeats }) {
  const accepted = calls
    .filter(({ status }) => status === 202)
    .map(({ at, json }) => ({ at, action: json.event_action, id: json.dedup_key.replace('auto-oncall:', '') }));
  const triggers = accepted.filter(({ action }) => action === 'trigger');
  const triggered = new Set(triggers.map(({ id }) => id));
  const lastAction = (id) => accepted.findLast((call) => call.id === id)?.action;
  const idOf = ({ key }) => `ticket:${key}`;

  const rows = await query(`select first_issue_key as key, open_until, array_agg(issue_id::text) as ids
    from auto_oncall_bursts join auto_oncall_burst_tickets using (first_issue_id) group by first_issue_key, open_until`);
  const bursts = rows.map(({ key, open_until, ids }) => {
    const during = events.filter(({ issue, at }) => ids.includes(issue.id) && at <= open_until);
    const pages = [`burst:${key}`, ...during.map(({ issue }) => idOf(issue))].filter((id) => triggered.has(id));
    return { id: `burst:${key}`, times: ids.map((id) => site.find(id).created), during, pages };
  });

  const timesOf = (id) =>
    bursts.find((burst) => burst.id === id)?.times ??
    events.filter(({ issue }) => idOf(issue) === id).map(({ at }) => at);
  const isOwed = (at) => {
    const seenFrom =
      gaps
        .filter((start) => start < at)
        .map((start) => start + 5 * HOUR)
        .at(-1) ?? at;
    const nextGap = gaps.find((start) => start >= at) ?? Infinity;
    return seenFrom + TIME_TO_TELL < at + STALE_AFTER && Math.max(at, seenFrom) + TIME_TO_TELL < nextGap;
  };
  const isTold = (event) =>
    triggered.has(idOf(event.issue)) || bursts.some(({ during, pages }) => during.includes(event) && pages.length > 0);
  const owed = events.filter(({ issue, at }) => !issue.resolution && isOwed(at));
  const repeated = triggers.length - triggered.size;
  const done = site.issues.filter(({ resolution }) => resolution);

  return {
    seen: {
      'bursts (not injected)': bursts.length,
      'pages owed (not injected)': owed.length,
      'pages sent (not injected)': triggered.size,
      'pages sent again (not injected)': repeated,
      'alerts resolved (not injected)': [...triggered].filter((id) => lastAction(id) === 'resolve').length,
    },
    found: {
      'pages lost': owed.filter((event) => !isTold(event)).map(({ issue }) => issue),
      'bursts not told': bursts.filter(({ times, pages }) => times.some(isOwed) && pages.length === 0).length,
      'pages with no event in the three hours before': triggers.filter(
        ({ id, at }) => !timesOf(id).some((time) => time <= at && at - time <= STALE_AFTER + PRECISION),
      ).length,
      'bursts that paged again once they were known': bursts.filter(({ pages }) => pages.length > BEFORE_A_BURST)
        .length,
      'pages repeated with no kill or crash to blame': Math.max(0, repeated - repeats),
      'alerts left open, or opened again, for a done ticket': done.filter(
        (issue) => lastAction(idOf(issue)) === 'trigger',
      ),
      'alerts resolved for an open ticket': accepted.filter(
        ({ action, id, at }) =>
          action === 'resolve' && !done.some((issue) => idOf(issue) === id && issue.resolved <= at),
      ).length,
      'labels missing': events
        .filter(({ issue }) => !issue.resolution && !issue.labels.includes('paged'))
        .map(({ issue }) => issue),
      'storms with no burst, or no page owed': Number(bursts.length === 0 || owed.length === 0),
    },
  };
}
