// A few ADF nodes, to build descriptions and comments from.
export const text = (words, marks) => ({ type: 'text', text: words, marks });
export const paragraph = (...parts) => ({
  type: 'paragraph',
  content: parts.map((part) => (typeof part === 'string' ? text(part) : part)),
});
export const doc = (...content) => ({ type: 'doc', version: 1, content });
export const row = (type, ...cells) => ({
  type: 'tableRow',
  content: cells.map((cell) => ({ type, content: [paragraph(cell)] })),
});
export const table = (...content) => ({ type: 'table', content });
