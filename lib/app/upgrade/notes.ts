// Re-masks the notes that an older version stored.
import { json, type Queryable, sql } from '../../db/database.js';
import { composeNote } from '../../note/compose.js';
import { type Document, toText } from '../../note/document.js';
import type { Findings } from '../../note/findings.js';
import { remask, remaskFindings } from './note-text.js';

interface StoredNote {
  id: string;
  note: Document;
  /** Null for a note of version 0.1.0, which stored no findings. */
  findings: Findings | null;
}

/** Deletes every stored analyser answer. A job that needs one calls the analyser again. */
export async function dropAdvice(db: Queryable): Promise<void> {
  await db.query(sql`update auto_oncall_ticket_jobs set advice_json = null where advice_json is not null`);
}

const DATE = /\d+ \w+ \d{4}/g;
const ZONES = ['UTC', ...Array.from({ length: 27 }, (_, index) => `Etc/GMT${index < 14 ? '' : '+'}${index - 14}`)];

/** The Jira account's time zone was not stored, so this takes one that gives the note the dates that it had. */
function composeLike(note: Document, findings: Findings): Document {
  const datesOf = (document: Document): string[] => toText(document).match(DATE) ?? [];
  const dates = datesOf(note);
  // Only an analyser's causes need `link`.
  const composeIn = (timeZone?: string): Document => composeNote(findings, undefined, { timeZone, link: () => '' });
  return composeIn(ZONES.find((zone) => datesOf(composeIn(zone)).every((date) => dates.includes(date))));
}

/** If masking changes the findings, the note is composed again without the analyser's answer, which may repeat them. */
function masked({ id, note, findings }: StoredNote): StoredNote {
  if (!findings) return { id, note: remask(note), findings };
  const clean = remaskFindings(findings);
  return JSON.stringify(clean) === JSON.stringify(findings)
    ? { id, note, findings }
    : { id, note: composeLike(note, clean), findings: clean };
}

export async function remaskNotes(db: Queryable): Promise<void> {
  for (let after: string | undefined = '0'; after; ) {
    const notes: StoredNote[] = await db.query(sql`
      select job_id as id, document_json as note, findings_json as findings from auto_oncall_notes
      where job_id > ${after} order by job_id limit 500`);
    const changed = notes.map(masked).filter((row, index) => JSON.stringify(row) !== JSON.stringify(notes[index]));
    await db.query(sql`
      with changed as (
        update auto_oncall_notes set text = masked.text, document_json = masked.note, findings_json = masked.findings
        from jsonb_to_recordset(${json(changed.map((row) => ({ ...row, text: toText(row.note) })))})
          as masked (id bigint, note jsonb, findings jsonb, text text)
        where job_id = masked.id
        returning job_id
      )
      update auto_oncall_ticket_jobs set advice_json = null where id in (select job_id from changed)`);
    after = notes.at(-1)?.id;
  }
}
