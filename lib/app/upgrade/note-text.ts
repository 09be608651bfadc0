// Re-masks the text of a note that an older version stored.

import { type Block, type Document, type Span, textOf, toText } from '../../note/document.js';
import type { Findings } from '../../note/findings.js';
import { quotable, sentencesOf } from '../../ticket/quote.js';
import { kindAskedFor } from '../../ticket/secrets/labels.js';
import { mask } from '../../ticket/secrets/mask.js';
import { asksForPersonalData, maskPersonalData } from '../../ticket/secrets/personal.js';
import { MASK } from '../../ticket/secrets/secret.js';
import { findSettings } from '../../ticket/secrets/settings.js';

/** Matches the paragraphs whose text comes from the policy or from auto-oncall, and so needs no masking. */
const FROM_POLICY = /^(?:Missing:|Runbook|Escalate to:|Burst:|Automated, )/;

function maskFact(fact: string): string {
  const [, name] = /^([^:]{1,41}): /.exec(fact) ?? [];
  return name && (kindAskedFor(name.trim()) || asksForPersonalData(name.trim())) ? `${name}: ${MASK}` : mask(fact);
}

function maskWithQuote(text: string): string {
  const [, before, comment] = /^(.*) Last agent comment: "(.*)"$/s.exec(text) ?? [];
  if (before === undefined || comment === undefined) return mask(text);
  const quote = quotable(comment, { mask, summary: before }).join(' ');
  return mask(before) + (quote ? ` Last agent comment: "${quote}"` : '');
}

function maskSpans(spans: Span[], maskText: (text: string) => string): Span[] {
  return spans.map((span) => (typeof span === 'string' ? maskText(span) : span));
}

/** Re-masks a note of version 0.1.0, which stored no findings. No other code takes a note's text apart. */
export function remask(note: Document): Document {
  const isByModel = toText(note).includes('partly written by a model');
  return note.map((block): Block => {
    if (block.type === 'code') return { ...block, text: mask(block.text) };
    // Numbered steps come from the policy and need no masking, unless a model added some.
    if (block.type === 'list') {
      return block.ordered && !isByModel
        ? block
        : { ...block, items: block.items.map((item) => maskSpans(item, maskWithQuote)) };
    }
    const label = textOf(block.spans[0] ?? '');
    if (FROM_POLICY.test(label)) return block;
    const maskFacts = (text: string): string => text.split(' · ').map(maskFact).join(' · ');
    return { ...block, spans: maskSpans(block.spans, label === 'Facts:' ? maskFacts : mask) };
  });
}

/**
 * Masks only text that shows a secret setting or personal data: masking all text would also hide request ids that were
 * rightly kept.
 */
function maskIfNeeded(text: string): string {
  const hasSetting = findSettings(text).some(({ start, end }) => text.slice(start, end) !== MASK);
  return hasSetting || maskPersonalData(text) !== text ? mask(text) : text;
}

function requote(quote: string, summary: string): string | undefined {
  const fit = quotable(quote, { mask: maskIfNeeded, summary });
  return fit.length === sentencesOf(quote).length ? maskIfNeeded(quote) : fit.join(' ') || undefined;
}

export function remaskFindings(findings: Findings): Findings {
  const { facts, stackHead, similar, evidence } = findings;
  return {
    ...findings,
    facts: facts.map(maskIfNeeded),
    stackHead: stackHead && maskIfNeeded(stackHead),
    similar: similar.map((past) => ({
      ...past,
      summary: maskIfNeeded(past.summary),
      lastAgentComment: past.lastAgentComment && requote(past.lastAgentComment, past.summary),
    })),
    evidence: evidence.map((one) => ({ ...one, lines: one.lines.map(maskIfNeeded) })),
  };
}
