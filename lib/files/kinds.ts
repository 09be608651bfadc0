// Tells what kind of file an attachment is. The MIME type comes from the uploader, and is often application/octet-stream.

export type DocumentKind = 'eml' | 'msg' | 'gz' | 'zip' | 'pdf';
export type FileKind = 'text' | 'picture' | DocumentKind;

/** By name, and then by MIME type. */
const KINDS: [kind: FileKind, name: RegExp, mimeType?: RegExp][] = [
  ['picture', /\.(?:png|jpe?g|jfif|gif|webp|tiff?)$/i, /^image\/(?:png|jpeg|gif|webp|tiff)\b/i],
  ['eml', /\.eml$/i, /^message\/rfc822\b/i],
  ['msg', /\.msg$/i, /^application\/vnd\.ms-outlook\b/i],
  ['gz', /(?<!\.tar)\.gz$/i],
  ['zip', /\.zip$/i],
  ['pdf', /\.pdf$/i, /^application\/pdf\b/i],
  [
    'text',
    /\.(?:log|txt|text|out|err|trace|json|jsonl|ndjson|har|xml|ya?ml|env|ini|conf|cfg|properties|md)(?:\.[\d_-]+)?$/i,
    /^(?:text\/(?:plain|x-log)|application\/json)\b/i,
  ],
];

/** Undefined for a file that is not read. One with no extension and no known type may be a log. */
export function kindOf({ name, mimeType = '' }: { name: string; mimeType?: string }): FileKind | undefined {
  const [kind] =
    KINDS.find(([, byName]) => byName.test(name)) ?? KINDS.find(([, , byType]) => byType?.test(mimeType)) ?? [];
  return kind ?? (name.includes('.') ? undefined : 'text');
}
