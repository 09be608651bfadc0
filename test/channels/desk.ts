// A desk whose P1s and bursts go to a pager.
import { writeFileSync } from 'node:fs';
import { DAY, MINUTE } from '../../lib/support/clock.js';
import { startService } from '../support/service.js';
import { afterwards } from '../support/suite.js';
import { createWorld } from '../support/world.js';

export const customer = (id) => ({ id: `c${id}`, name: 'C', isCustomer: true });
export const P1 = 'name: P1, match: { priority: Highest }, urgent: true, labels: paged';

export async function desk({ kind = 'pagerduty', more = '', flag = P1, env: moreEnv, ...options } = {}) {
  const service = await startService([202]);
  afterwards(service.close);
  const policyWith = ({ channel = 'pager', flags = flag } = {}) => `
refresh: { days: 7 }
qa: { match: { label: question } }
flags: [{ ${flags}, notify: ${channel} }]
bursts: { notify: ${channel} }
channels: { ${channel}: { kind: ${kind}, url: '${service.url}', token: key } }
${more}`;
  const env = { AUTO_ONCALL_START_AT: new Date(Date.now() - 6 * DAY).toISOString(), ...moreEnv };
  const w = await createWorld({ policy: policyWith(), env, ...options });
  /** Lets the worker finish all that is due, messages that wait for another included. */
  const work = async () => {
    await w.cycle();
    await w.drain();
  };
  return {
    w,
    service,
    work,
    p1: (details) => w.ticket({ priority: 'Highest', ...details }),
    /** Tickets of one incident, a second apart, the last of them `agoMs` old. */
    incident: (count, details, agoMs = 10 * MINUTE) =>
      Array.from({ length: count }, (_, n) =>
        w.ticket({
          summary: 'Checkout returns 502',
          reporter: customer(w.site.issues.length),
          created: w.now - agoMs - (count - n) * 1000,
          ...details,
        }),
      ),
    sent: () =>
      service.calls.map(({ json }) =>
        `${json.event_action ?? 'message'} ${json.dedup_key ?? json.id}`.replace('auto-oncall:', ''),
      ),
    async later(ms, act) {
      w.now += ms;
      await act?.();
      await work();
    },
    editPolicy: (changes) => writeFileSync(w.env.AUTO_ONCALL_POLICY, policyWith(changes)),
    /** `w.poll` goes by the policy that the process started with. */
    async restartWith(changes) {
      writeFileSync(w.env.AUTO_ONCALL_POLICY, policyWith(changes));
      await w.restart();
    },
  };
}
