import { parseDays } from '../inspect/period.js';
import { findProblems, PROBLEM_DAYS, type Problem } from '../inspect/recurring/problems.js';
import { figuresOf, introduction, NO_ARTICLE, NO_FIX } from '../inspect/recurring/wording.js';
import { indent, type OutputOptions, print } from './output.js';
import { withWorkersContext } from './session.js';

const KEYS_SHOWN = 8;

function problemText(problem: Problem, index: number): string {
  const { title, issueKeys, fix, article, scenario } = problem;
  const more = issueKeys.length > KEYS_SHOWN ? ` and ${issueKeys.length - KEYS_SHOWN} more, which --json lists` : '';
  const lines = [
    figuresOf(problem),
    issueKeys.slice(0, KEYS_SHOWN).join(' ') + more,
    fix ? `Usual fix, from ${fix.issueKey}: "${fix.text}"` : NO_FIX,
    article ? `Article: ${article.title} (${article.url})` : article === null && NO_ARTICLE,
    `To paste under \`scenarios:\`\n${indent(scenario)}`,
  ];
  return `${index + 1}. ${title}\n${indent(lines.filter(Boolean).join('\n'))}`;
}

export async function problemsCommand(options: OutputOptions & { days?: string }): Promise<void> {
  const days = parseDays(options.days) ?? PROBLEM_DAYS;
  const result = await withWorkersContext((context) => findProblems(context, days), { needsPolicy: true });
  print(options, result, [introduction(result), ...result.problems.map(problemText)].join('\n\n'));
}
