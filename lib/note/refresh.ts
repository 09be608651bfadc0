// Merges in earlier findings, so that a temporary failure during a refresh never removes content from a note.
import { GENERAL } from '../policy/schema.js';
import type { Evidence, Findings } from './findings.js';

function union<T>(now: T[], earlier: T[]): T[] {
  return [...now, ...earlier.filter((old) => !now.some((item) => JSON.stringify(item) === JSON.stringify(old)))];
}

function withEarlierLines(evidence: Evidence, earlier: Findings): Evidence {
  const old = earlier.evidence.find(({ source }) => source === evidence.source);
  return evidence.problem && old && old.lines.length + (old.articles?.length ?? 0) > 0 ? old : evidence;
}

/**
 * We cannot tell which findings came from the file or form that failed to load, so all earlier ones from the ticket
 * stay.
 */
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
    pictures: union(now.pictures ?? [], earlier.pictures ?? []),
    missing: now.missing.filter(({ name }) => wasMissing(name)),
    attachments: now.attachments.map(
      (file) => earlier.attachments.find(({ name, isRead }) => isRead && name === file.name) ?? file,
    ),
  };
}

/** Restores what the earlier note had from a source, or a part of the ticket, that has now failed to load. */
export function withEarlier(
  now: Findings,
  earlier: Findings | null,
  { isPartMissing }: { isPartMissing: boolean },
): Findings {
  if (!earlier) return now;
  const evidence = now.evidence.map((one) => withEarlierLines(one, earlier));
  return { ...(isPartMissing ? withEarlierReading(now, earlier) : now), evidence };
}
