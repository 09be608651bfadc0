// Finds a Markdown runbook's title.
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';

const TITLE_WITHIN = 4000;
/** YAML between dashes, or TOML between plus signs. */
const FRONT_MATTER = /^(---|\+\+\+)\n([\s\S]{0,4000}?)\n\1\n/;
const CODE_OR_COMMENT = /^(```|~~~)[\s\S]*?^\1|<!--[\s\S]*?-->/gm;
/** A heading of the first level, or a lower one that opens the text. Further down, that is only a section's. */
const HEADINGS = [/^# +(\S.*)/m, /^(\S.*)\n=+$/m, /^\s*#{2,3} +(\S.*)/];

function titleInFrontMatter(fence: string, fields: string): string | undefined {
  try {
    const { title } = (fence === '+++' ? parseToml(fields) : parseYaml(fields, { logLevel: 'error' })) ?? {};
    return typeof title === 'string' ? title : undefined;
  } catch {
    // A runbook with broken front matter is still worth finding.
    return undefined;
  }
}

function withoutMarkup(heading: string): string {
  return heading.replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1').replace(/\*\*|`| \{#[\w-]+\}| #+$/g, '');
}

/** The title is the front matter's, or else the heading's. `text` has no front matter. */
export function parseMarkdown(markdown: string): { title?: string; text: string } {
  const [front = '', fence = '', fields = ''] = FRONT_MATTER.exec(markdown) ?? [];
  const text = markdown.slice(front.length);
  const prose = text.slice(0, TITLE_WITHIN).replace(CODE_OR_COMMENT, '');
  const heading = HEADINGS.map((form) => form.exec(prose)?.[1]).find(Boolean);
  return { title: titleInFrontMatter(fence, fields) || (heading && withoutMarkup(heading)), text };
}
