// A refresh never makes a note poorer because something fails just then.
import { GENERAL } from '../policy/schema.js';
import type { Evidence, Findings } from './findings.js';

function union<T>(now: T[], earlier: T[]): T[] {
  return [...now, ...earlier.filter((old) => !now.some((item) => JSON.stringify(item) === JSON.stringify(old)))];
}

function withEarlierLines(evidence: Evidence, earlier: Findings): Evidence {
  const old = earlier.evidence.find(({ source }) => source === evidence.source);
  return evidence.problem && old && old.lines.length + (old.articles?.length ?? 0) > 0 ? old : evidence;
}

/** There is no telling which findings came from the file or form that is missing now, so all of the ticket's own stay. */
function withEarlierReading(now: Findings, earlier: Findings): Findings {
  const { scenario, matched, rule, steps, runbook, escalate, onCall } = now.scenario === GENERAL ? earlier : now;
  const { stackHead, stackHeadFile } = now.stackHead ? now : earlier;
  const wasMissing = (name: string): boolean => earlier.missing.some((need) => need.name === name);
  return {
    ...now,
    ...{ scenario, matched, rule, steps, runbook, escalate, onCall, stackHead, stackHeadFile },
    flags: union(now.flags, earlier.flags),
    secrets: union(now.secrets, earlier.secrets),
    facts: union(now.facts, earlier.facts),
    missing: now.missing.filter(({ name }) => wasMissing(name)),
    attachments: now.attachments.map(
      (file) => earlier.attachments.find(({ name, isRead }) => isRead && name === file.name) ?? file,
    ),
  };
}

/** Fills in what the earlier note had from a source that has failed now, or from a part of the ticket that has. */
export function withEarlier(
  now: Findings,
  earlier: Findings | null,
  { isPartMissing }: { isPartMissing: boolean },
): Findings {
  if (!earlier) return now;
  const evidence = now.evidence.map((one) => withEarlierLines(one, earlier));
  return { ...(isPartMissing ? withEarlierReading(now, earlier) : now), evidence };
}
