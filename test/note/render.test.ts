import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { toAdf } from '../../lib/note/adf.js';
import { CUT_NOTICE, fit, textOf, tidy } from '../../lib/note/document.js';
import { toWiki } from '../../lib/note/wiki.js';
import { adfText } from '../../lib/ticket/markup/adf-text.js';
import { richText } from '../../lib/ticket/rich-text.js';
import { assertValidAdf } from '../support/adf.js';
import { onBoth, test, withSpecs } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const { WikiMarkupTransformer } = createRequire(import.meta.url)('@atlaskit/editor-wikimarkup-transformer');
/** As Atlassian's own parser reads it. */
const parseWiki = (wiki) => new WikiMarkupTransformer().parse(wiki).toJSON();

const HREF = 'https://example.com/browse/SUP-1';
const AS_TYPED = ['find_user_by_id', '*.py', '{code}', 'List<String>', '[~name]', 'C:\\\\tmp', 'C:\\tmp\\'];
const TRICKY = [
  ...AS_TYPED,
  ...'{noformat} {NOFORMAT} {noformat:x} {panel} {color:red} {quote} {{ }} [a|http://e.com] http://e.com mailto:a@e.com !a.png! \\\\[~name] \\ :) :D :P ;) (y) (*) (!) :smile: h1. bq. ---- -- ?? || | # * - + ^ ~ _ % @ &amp; &#91; SUP-2 鉴权 👩‍💻 a'.split(
    ' ',
  ),
  ' ',
  '\n',
  '\n\n',
  '\r',
  '\t',
  '\0',
  '\ud83d',
];

const text = fc
  .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...TRICKY) }, fc.string({ maxLength: 4 })), { maxLength: 7 })
  .map((parts) => parts.join(''));
const link = fc.constant({ link: 'SUP-1', href: HREF });
// As in a note: a label or a link has a space beside it.
const spans = fc.oneof(
  text.map((words) => [words]),
  fc.tuple(text, text).map(([label, words]) => [{ strong: `A${label}:` }, ` ${words}`]),
  fc.tuple(text, link, text).map(([before, key, after]) => [`${before} `, key, ` ${after}`]),
);
const documents = fc.array(
  fc.oneof(
    fc.record({ type: fc.constant('paragraph'), spans }),
    fc.record({ type: fc.constant('code'), text }),
    fc.record({ type: fc.constant('list'), ordered: fc.boolean(), items: fc.array(spans, { maxLength: 3 }) }),
  ),
  { maxLength: 4 },
);

const INERT = new Set(['doc', 'paragraph', 'text', 'codeBlock', 'bulletList', 'orderedList', 'listItem']);

function assertInert(node) {
  assert.ok(INERT.has(node.type), `a live ${node.type}`);
  for (const mark of node.marks ?? [])
    assert.ok(mark.type === 'strong' || (mark.attrs?.href === HREF && node.text === 'SUP-1'), `a live ${mark.type}`);
  node.content?.forEach(assertInert);
}

function assertSaysTheSame(adf, document) {
  const typed = document.flatMap((block) => block.text ?? (block.spans ?? block.items.flat()).map(textOf));
  // Spacing aside, and the markers of a list that had to be written as paragraphs.
  const bare = (words) => words.replace(/[\s•1-3.]/g, '');
  assert.equal(bare(adfText(adf, Infinity)), bare(typed.join('')));
  assertInert(adf);
}

const check = (property, numRuns) =>
  fc.assert(
    fc.property(
      documents.map((document) => tidy(document)),
      property,
    ),
    { seed: 1, numRuns },
  );

test('in ADF, any text arrives as typed and inert', () => {
  check((document) => assertSaysTheSame(toAdf(document), document), 500);
});

withSpecs("any document, with its empty lists and code blocks, makes ADF that fits Atlassian's schema", () => {
  check((document) => assertValidAdf(toAdf(document)), 300);
  assert.deepEqual(
    tidy([
      { type: 'list', items: [[], ['', { strong: ' ' }]] },
      { type: 'code', text: ' \n' },
      { type: 'paragraph', spans: [] },
    ]),
    [],
  );
});

test("in wiki markup, by Atlassian's parser, any text arrives as typed and inert", () => {
  check((document) => assertSaysTheSame(parseWiki(toWiki(document)), document), Number(process.env.RUNS ?? 2000));
});

async function posted(deployment, document) {
  const w = await createWorld({ deployment, empty: true });
  const issue = w.ticket();
  await w.context.jira.comments.create(issue.id, { document, properties: [] }, async () => {});
  const { body } = issue.comments[0];
  return deployment === 'cloud' ? body : parseWiki(body);
}

onBoth('what engineers paste arrives as typed', async (deployment) => {
  const adf = await posted(
    deployment,
    AS_TYPED.map((typed) => ({ type: 'paragraph', spans: [`See ${typed} here`] })),
  );
  assertInert(adf);
  assert.deepEqual(
    richText(adf).split('\n'),
    AS_TYPED.map((typed) => `See ${typed} here`),
  );
});

onBoth('200 kB of Chinese and emoji is cut cleanly, keeps every section, and says so', async (deployment) => {
  const huge = '鉴权失败👩‍💻🇨🇳'.repeat(7000);
  const arrived = richText(
    await posted(deployment, [
      { type: 'paragraph', spans: [huge] },
      { type: 'code', text: huge },
      { type: 'paragraph', spans: ['The end.'] },
    ]),
  );
  assert.match(arrived, new RegExp(`^(?:(?:[鉴权失败]|👩‍💻|🇨🇳){500,}…\\n){2}The end\\.\\n${CUT_NOTICE}$`, 'u'));
});

test('however many blocks and items there are, a document is made to fit', () => {
  const many = (item) => Array(5000).fill(item);
  const fits = (document) => JSON.stringify(toAdf(document)).length <= 32_000;
  for (const document of [
    many({ type: 'paragraph', spans: ['x'] }),
    [{ type: 'list', ordered: true, items: many(['x']) }],
  ]) {
    const fitted = fit(document, fits);
    assert.ok(fits(fitted) && JSON.stringify(fitted).includes('"x"'));
    assert.deepEqual(fitted.at(-1).spans, [CUT_NOTICE]);
  }
});

test('the words of a description are found in tables, panels, code and nodes of the future', () => {
  const node = (type, ...content) => ({
    type,
    content: content.map((child) => (typeof child === 'string' ? { type: 'text', text: child } : child)),
  });
  const adf = node(
    'doc',
    node(
      'table',
      node('tableRow', node('tableCell', node('paragraph', 'a')), node('tableCell', node('paragraph', 'b', 'c'))),
    ),
    node('panel', node('codeBlock', 'd\ne')),
    node('new', 'f', { type: 'hardBreak' }, { type: 'inlineCard', attrs: { url: 'g' } }),
  );
  assert.equal(richText(adf), 'a: bc\nd\ne\nf\ng');
});

test.run();
