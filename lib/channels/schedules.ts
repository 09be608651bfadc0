// Looks up who is on call, in PagerDuty or in JSM Operations.
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Settings } from '../config/settings.js';
import type { Jira } from '../jira/client.js';
import { type Schedule, withSecrets } from '../policy/services.js';
import { type Clock, MINUTE, SECOND } from '../support/clock.js';
import { Failure } from '../support/errors.js';
import type { Http } from '../support/http.js';
import { shortText } from '../ticket/rich-text.js';
import type { Person } from '../ticket/ticket.js';

const PAGERDUTY = 'https://api.pagerduty.com';
const MAX_PAGES = 5;
const MAX_PEOPLE = 30;
/** A failure is cached, so that a backlog waits once for a schedule that hangs, and not once per ticket. */
const FAILURE_KEPT_FOR = 20 * SECOND;

/** The schedule cannot be read. A job that gets this error waits and tries again. */
export class ScheduleUnavailable extends Failure {}

const text = z.string().transform(shortText).nullish();
const pagerDutySchema = z.object({
  more: z.boolean().nullish(),
  oncalls: z.array(
    z.object({
      escalation_level: z.number().catch(1),
      user: z.object({ id: z.string(), name: text, summary: text, email: text }),
    }),
  ),
});

/** A team or an escalation may hold further participants. */
const participantSchema = z.object({
  id: z.string().nullish(),
  type: z.string(),
  get onCallParticipants() {
    return z.array(participantSchema).nullish();
  },
});
const operationsSchema = z
  .object({ onCallParticipants: z.array(participantSchema) })
  .or(z.strictObject({ onCallParticipants: z.null().optional() }));

const flatSchema = z.object({ onCallUsers: z.array(z.string()) });

type Group = Pick<z.output<typeof participantSchema>, 'onCallParticipants'>;

/** Whether the answer names a team or an escalation without listing its members. */
function hasBareGroup({ onCallParticipants }: Group): boolean {
  const groups = (onCallParticipants ?? []).filter(({ type }) => type !== 'user' && type !== 'noone');
  return groups.some((group) => !group.onCallParticipants?.length || hasBareGroup(group));
}

function userIds({ onCallParticipants }: Group): string[] {
  return (onCallParticipants ?? []).flatMap((one) => (one.type === 'user' ? (one.id ?? []) : userIds(one)));
}

function parsed<T>(schema: z.ZodType<T>, answer: unknown): T {
  const { data } = schema.safeParse(answer);
  if (!data) throw new Failure('its answer cannot be read');
  return data;
}

export class OnCall {
  private readonly answers: LRUCache<string, Person[] | Failure, Schedule>;

  constructor(private readonly deps: { jira: Jira; http: Http; clock: Clock; settings: Pick<Settings, 'lookUp'> }) {
    this.answers = new LRUCache({
      max: 1000,
      ttl: MINUTE,
      ttlResolution: 0,
      perf: { now: deps.clock },
      fetchMethod: (_key, _stale, { context, options }) =>
        this.ask(withSecrets(context, deps.settings.lookUp)).catch((error: unknown) => {
          if (!(error instanceof Failure)) throw error;
          options.ttl = FAILURE_KEPT_FOR;
          return error;
        }),
    });
  }

  /** Returns the people on call, with names and, where Jira knows them, accounts. Throws ScheduleUnavailable. */
  async peopleOn(name: string, schedule: Schedule): Promise<Person[]> {
    const answer = await this.answers.forceFetch(JSON.stringify(schedule), { context: schedule });
    if (!(answer instanceof Failure)) return answer;
    throw new ScheduleUnavailable(`The schedule "${name}" cannot be read: ${answer.message.replace(/\.$/, '')}.`);
  }

  private ask(schedule: Schedule): Promise<Person[]> {
    return schedule.kind === 'pagerduty' ? this.askPagerDuty(schedule) : this.askOperations(schedule);
  }

  /** PagerDuty lists an entry per escalation policy and level. Returns the lowest level, which is called first. */
  private async askPagerDuty({ id, token, url = PAGERDUTY }: Schedule): Promise<Person[]> {
    const { http, jira } = this.deps;
    const headers = { authorization: `Token token=${token}`, accept: 'application/vnd.pagerduty+json;version=2' };
    const entries: z.output<typeof pagerDutySchema>['oncalls'] = [];
    for (let page = 0; page < MAX_PAGES; page++) {
      const query = new URLSearchParams({
        'schedule_ids[]': id,
        'include[]': 'users',
        limit: '100',
        offset: String(entries.length),
      });
      const { oncalls, more } = parsed(
        pagerDutySchema,
        await http.send({ url: `${url.replace(/\/+$/, '')}/oncalls?${query}`, headers }),
      );
      entries.push(...oncalls);
      if (!more || oncalls.length === 0) break;
    }
    const lowest = Math.min(...entries.map((entry) => entry.escalation_level));
    const users = new Map(
      entries.filter((entry) => entry.escalation_level === lowest).map(({ user }) => [user.id, user]),
    );
    return Promise.all(
      [...users.values()].slice(0, MAX_PEOPLE).map(async ({ name, summary, email }) => ({
        ...(email && (await jira.people.withEmail(email))),
        emailAddress: email ?? undefined,
        displayName: name ?? summary ?? undefined,
      })),
    );
  }

  /** JSM Operations returns only account ids. A schedule with no token of its own uses Jira's credentials. */
  private async askOperations({ id, token, url }: Schedule): Promise<Person[]> {
    const { http, jira } = this.deps;
    const base = url ?? (await jira.operationsUrl());
    if (!base)
      throw new Failure(
        'JSM Operations is on Cloud only; for a site with an address of its own, give the schedule a url',
      );
    const headers = {
      authorization: token ? `Bearer ${token}` : await jira.authorization(),
      accept: 'application/json',
    };
    const address = `${base.replace(/\/+$/, '')}/schedules/${encodeURIComponent(id)}/on-calls`;
    const rota = parsed(operationsSchema, await http.send({ url: `${address}?flat=false`, headers }));
    // Only the flat answer lists a team's people.
    const flat = hasBareGroup(rota) ? await http.send({ url: `${address}?flat=true`, headers }) : undefined;
    const members = flat === undefined ? [] : parsed(flatSchema, flat).onCallUsers;
    const ids = [...new Set([...userIds(rota), ...members])].slice(0, MAX_PEOPLE);
    return Promise.all(ids.map(async (accountId) => ({ ...(await jira.people.withId(accountId)), accountId })));
  }
}
