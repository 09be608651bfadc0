import assert from 'node:assert/strict';
import fc from 'fast-check';
import { HOUR, MINUTE } from '../../lib/support/clock.js';
import { answer, drop, SEARCH } from '../support/faults.js';
import { onBoth, test } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const zone = fc.constantFrom(
  'UTC',
  'Asia/Shanghai',
  'Europe/Berlin',
  'America/New_York',
  'Australia/Lord_Howe',
  'Pacific/Kiritimati',
  'Pacific/Pago_Pago',
);

const story = fc.record({
  // Each is an hour before one of those zones changes its clocks.
  start: fc
    .constantFrom(
      '2026-03-08T06:00Z',
      '2026-03-29T00:00Z',
      '2026-04-04T14:00Z',
      '2026-10-25T00:00Z',
      '2026-11-01T05:00Z',
    )
    .map(Date.parse),
  accountZone: zone,
  settingZone: zone,
  batchSize: fc.integer({ min: 1, max: 8 }),
  pageSize: fc.integer({ min: 2, max: 9 }),
  minAge: fc.constantFrom(0, 0.5, 5, 30),
  arrivals: fc.array(
    fc.record({
      // Whole minutes collide, as tickets from one import do.
      at: fc.oneof(
        fc.integer({ min: 1, max: 3 * HOUR }),
        fc.integer({ min: 1, max: 6 }).map((n) => n * 25 * MINUTE),
      ),
      isUrgent: fc.oneof({ weight: 3, arbitrary: fc.constant(false) }, fc.constant(true)),
      lag: fc.oneof({ weight: 3, arbitrary: fc.constant(0) }, fc.nat(10 * MINUTE), fc.nat(4 * HOUR)),
    }),
    { minLength: 5, maxLength: 30, size: 'max' },
  ),
  polls: fc.array(
    fc.record({
      after: fc.nat(40 * MINUTE),
      twice: fc.boolean(),
      failAtPage: fc.option(fc.nat(3), { freq: 2 }),
      fault: fc.constantFrom(answer(500), drop),
    }),
    { minLength: 4, maxLength: 12 },
  ),
});

onBoth(
  'whatever the arrivals, lag, zones, batches and failures, every ticket is decided once, none but the urgent early, and the cursor passes none that is too young',
  async (deployment) => {
    const w = await createWorld({
      deployment,
      policy: 'flags: { name: P1, match: { priority: Highest }, urgent: true }',
    });
    const property = fc.asyncProperty(story, async ({ start, minAge, arrivals, polls, ...rest }) => {
      await w.rows('truncate auto_oncall_tickets, auto_oncall_ticket_jobs, auto_oncall_poll_state');
      for (const issue of [...w.site.issues]) w.site.remove(issue);
      Object.assign(w.site, { timeZone: rest.accountZone, pageSize: rest.pageSize });
      Object.assign(w.context.settings, {
        AUTO_ONCALL_START_AT: start,
        AUTO_ONCALL_JIRA_JQL_TIMEZONE: rest.settingZone,
        AUTO_ONCALL_POLL_BATCH_SIZE: rest.batchSize,
        AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: minAge,
      });
      w.now = start;
      const issues = arrivals.map(({ at, lag, isUrgent }) =>
        w.ticket({ created: start + at, searchableAt: start + at + lag, priority: isUrgent ? 'Highest' : 'Low' }),
      );
      const isOfAge = (issue) => issue.created + minAge * MINUTE <= w.now;
      const ledger = async () =>
        new Set((await w.rows('select issue_id from auto_oncall_tickets')).map((row) => row.issue_id));
      let enqueued = 0;
      const poll = async (options) => {
        const { counts, errors } = await w.poll(options);
        enqueued += counts.enqueued;
        return !errors.SUP;
      };

      let cursor = start;
      for (const { after, twice, failAtPage, fault } of polls) {
        w.now += after;
        const faults =
          failAtPage === null ? [] : [w.fault(SEARCH, (_, next) => next(), failAtPage), w.fault(SEARCH, fault)];
        const succeeded = (await Promise.all(twice ? [poll(), poll()] : [poll()])).includes(true);
        for (const unused of faults) unused.times = 0;

        const decided = await ledger();
        for (const issue of issues) {
          const isDue = isOfAge(issue) || issue.priority === 'Highest';
          if (!isDue) assert.ok(!decided.has(issue.id), 'decided early');
          if (!isOfAge(issue)) assert.ok((await w.cursor()) < issue.created, 'the cursor passed a young ticket');
          // An ordinary poll owes us everything that search shows from the overlap on.
          const isOwed = isDue && issue.searchableAt <= w.now && issue.created >= cursor - 15 * MINUTE;
          if (succeeded && isOwed && !twice) assert.ok(decided.has(issue.id), 'passed over');
        }
        assert.ok((await w.cursor()) >= cursor, 'the cursor went back');
        cursor = await w.cursor();
      }

      w.now = start + 12 * HOUR;
      assert.ok(await poll({ wide: true }));
      const jobs = await w.rows('select issue_id from auto_oncall_ticket_jobs');
      assert.deepEqual([enqueued, (await ledger()).size, jobs.length], [issues.length, issues.length, issues.length]);
    });
    await fc.assert(property, { seed: deployment === 'cloud' ? 1 : 2, numRuns: 20 });
  },
);

test.run();
