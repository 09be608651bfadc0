// How soon a note follows, under the default rate limit and with Jira at 50 ms.

import { setTimeout as sleep } from 'node:timers/promises';
import { pollNow } from '../../tasks/poll.js';
import { until } from '../support/suite.js';
import { sendWebhook } from '../support/webhook.js';
import { median, report, withRig } from './rig.js';
import { ticketTexts } from './texts.js';

const TICKETS = 10;
const DEFAULT_LIMIT = { AUTO_ONCALL_JIRA_REQUESTS_PER_SECOND: '' };

function reportDelays(name, delays) {
  report(`${name}, worst of ${delays.length}, ms`, Math.max(...delays), {
    atMost: 1000,
    digits: 0,
    note: `median ${median(delays)} ms`,
  });
}

export function comingOfAge(cluster) {
  const MIN_AGE = 3000;
  return withRig(
    cluster,
    { latency: 50, env: { ...DEFAULT_LIMIT, AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: String(MIN_AGE / 60_000) } },
    async (rig) => {
      const nextText = ticketTexts(2);
      const issues = Array.from({ length: TICKETS }, (_, i) =>
        rig.site.addIssue({ project: 'SUP', created: Date.now() + 1000 + i * 1537, searchableAt: 0, ...nextText() }),
      );
      rig.start();
      await until(() => rig.posts === TICKETS);
      reportDelays(
        'From coming of age to the note',
        issues.map((issue) => issue.comments[0].created - issue.created - MIN_AGE),
      );

      await sleep(500);
      await rig.context.jira.myself();
      const before = rig.requests;
      await pollNow(rig.context);
      report('Jira requests for an idle poll', rig.requests - before, { atMost: 2, digits: 0 });
    },
  );
}

export function webhook(cluster) {
  const env = { ...DEFAULT_LIMIT, AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '0', AUTO_ONCALL_WEBHOOK_SECRET: 'secret' };
  return withRig(cluster, { latency: 50, env }, async (rig) => {
    const worker = rig.start();
    const url = await until(() => /Listening on (\S+)\./.exec(worker.stderr)?.[1]);
    const nextText = ticketTexts(2);
    const delays = [];
    await sleep(2000);
    for (let i = 0; i < TICKETS; i++) {
      const issue = rig.site.addIssue({ project: 'SUP', ...nextText() });
      await sendWebhook(url, 'secret');
      delays.push((await until(() => issue.comments[0])).created - issue.created);
    }
    reportDelays('From a webhook to the note', delays);
  });
}
