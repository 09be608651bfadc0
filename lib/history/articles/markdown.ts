// Finds a Markdown runbook's title.

const TITLE_WITHIN = 4000;
/** YAML between dashes, or TOML between plus signs. */
const FRONT_MATTER = /^(---|\+\+\+)\n([\s\S]{0,4000}?)\n\1\n/;
/** No parser reads this line, since what people type there is often invalid: "title: VPN: reset a token". */
const TITLE_LINE = /^title *[:=] *(?:[>|]-?\n +)?(["']?)(.*?)\1$/im;
const CODE_OR_COMMENT = /^(```|~~~)[\s\S]*?^\1|<!--[\s\S]*?-->/gm;
/** A line that begins with a link or a picture: a logo, a breadcrumb or a table of contents. */
const NAVIGATION = /^!?\[.*/gm;
/** A heading of the first level, or a lower one that opens the text. Further down, that is only a section's. */
const HEADINGS = [/^# +(\S.*)|^(\S.*)\n=+$/m, /^\s*#{2,3} +(\S.*)/];

function withoutMarkup(heading: string): string {
  return heading.replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1').replace(/\*\*|`| \{#[\w-]+\}| #+$/g, '');
}

/** The title is the front matter's, or else the heading's. `text` has no front matter. */
export function parseMarkdown(markdown: string): { title?: string; text: string } {
  const [front = '', , fields = ''] = FRONT_MATTER.exec(markdown) ?? [];
  const text = markdown.slice(front.length);
  const prose = text.slice(0, TITLE_WITHIN).replace(CODE_OR_COMMENT, '').replace(NAVIGATION, '');
  const heading = HEADINGS.map((form) => form.exec(prose)?.slice(1).join('')).find(Boolean);
  return { title: TITLE_LINE.exec(fields)?.[2] || (heading && withoutMarkup(heading)), text };
}
