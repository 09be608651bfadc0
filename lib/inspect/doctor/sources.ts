// Checks the policy's sources by asking each one about a made-up ticket.

import { askSource, type SourceQuestion } from '../../analysis/sources/ask.js';
import { sourcesOf } from '../../analysis/sources/evidence.js';
import type { BaseContext } from '../../app/context.js';
import { listArticles, shelfOf } from '../../history/articles/sync.js';
import { GENERAL } from '../../policy/schema.js';
import { isIndexed, requestOf, type SourceConfig } from '../../policy/sources.js';
import { Failure, messageOf } from '../../support/errors.js';
import { createLogger } from '../../support/log.js';
import { plural } from '../../support/text.js';
import { readPastedTicket } from '../../ticket/inline.js';
import { contentOf, readTicket } from '../../ticket/read.js';
import { type Check, fault, ok, warning } from './check.js';

function madeUpQuestion({ settings, clock }: BaseContext): SourceQuestion {
  const masked = readTicket(readPastedTicket('Password reset'));
  const now = new Date(clock());
  const identifiers = { requestId: 'req_0doctor0', errorCode: '500', endpoint: '/v1/doctor' };
  return {
    ticket: { ...contentOf(masked), key: `${settings.AUTO_ONCALL_PROJECTS[0]}-0` },
    facts: { ...identifiers, scenario: GENERAL, createdAt: now, lastWrittenAt: now },
    mask: masked.mask,
  };
}

async function checkArticles(base: BaseContext, config: SourceConfig, topic: string): Promise<Check> {
  const fix = config.spaces
    ? 'Check the keys, that the account may view the spaces, and that a scoped token has read:space:confluence and read:page:confluence.'
    : 'Check its path, which counts from the policy file.';
  try {
    const problems: string[] = [];
    const { size } = await listArticles(shelfOf(base, config, (problem) => problems.push(problem)));
    if (problems[0])
      return config.spaces ? fault(topic, problems[0], fix) : warning(topic, problems[0], 'Mend or move the file.');
    return size > 0
      ? ok(topic, `It has ${plural(size, 'article')} to index.`)
      : warning(topic, 'It has no article.', fix);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return fault(topic, `It cannot be indexed: ${error.message.replace(/\.$/, '')}.`, fix);
  }
}

export async function* checkSources(base: BaseContext): AsyncGenerator<Check> {
  const lookups = sourcesOf(base);
  for (const [index, config] of base.policy.sources.entries()) {
    const topic = `source ${config.name}`;
    if (isIndexed(config)) {
      yield await checkArticles(base, config, topic);
      continue;
    }
    try {
      if (config.url) requestOf(config, base.settings.lookUp);
    } catch (error) {
      yield fault(topic, `${messageOf(error)}.`);
      continue;
    }
    const { lookup } = lookups[index] as (typeof lookups)[number];
    const { lines, problem, skipped } = await askSource(
      config.name,
      lookup,
      madeUpQuestion(base),
      createLogger('silent'),
    );
    const fix =
      config.kind === 'http'
        ? 'Check its url, headers and lines.'
        : 'Check that the desk has a knowledge base, and that a scoped token has read:servicedesk-request and read:knowledgebase:jira-service-management.';
    if (problem) yield fault(topic, `Asked about a made-up ticket, ${problem}.`, fix);
    else if (skipped) yield warning(topic, `It is never asked: ${skipped}.`, 'Take it out of the policy.');
    else
      yield ok(
        topic,
        config.url ? `It answers, with ${plural(lines.length, 'line')} for a made-up ticket.` : 'It answers.',
      );
  }
}
