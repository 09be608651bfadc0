// The smallest files of each kind that a real reader takes.
import { crc32, deflateRawSync, deflateSync } from 'node:zlib';
import { burn } from '@kenjiuno/msgreader/lib/Burner.js';

function numbers(...fields) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, size);
      return bytes;
    }),
  );
}

/** `files` has the content by name. */
export function zipOf(files) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes, { level: 1 });
    const sizes = [crc32(bytes), packed.length, bytes.length].map((value) => [4, value]);
    const header = numbers([2, 20], [2, 0], [2, 8], [4, 0x5a210000], ...sizes, [2, name.length], [2, 0]);
    entries.push(Buffer.concat([numbers([4, 0x04034b50]), header, name, packed]));
    directory.push(numbers([4, 0x02014b50], [2, 20]), header, numbers([6, 0], [4, 0], [4, offset]), name);
    offset += entries.at(-1).length;
  }
  const listed = Buffer.concat(directory);
  const end = numbers(
    [4, 0x06054b50],
    [4, 0],
    [2, entries.length],
    [2, entries.length],
    [4, listed.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...entries, listed, end]);
}

/** One page with these lines, and then `padding` bytes of white space. */
export function pdfOf(lines, padding = 0) {
  const page = `BT /F1 12 Tf 14 TL 50 700 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`;
  const stream = deflateSync(Buffer.concat([Buffer.from(page), Buffer.alloc(padding, ' ')]), { level: 1 });
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 5 0 R /Resources << /Font << /F1 4 0 R >> >> >>',
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    `<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n${stream.toString('latin1')}\nendstream`,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer << /Root 1 0 R /Size 6 >>\n%%EOF`, 'latin1');
}

/** Outlook's format. */
export function msgOf(subject, body) {
  const streams = Object.entries({ '0037': subject, 1000: body }).map(([property, text]) => {
    const bytes = Uint8Array.from(Buffer.from(text, 'utf16le'));
    return { name: `__substg1.0_${property}001F`, type: 2, length: bytes.length, binaryProvider: () => bytes };
  });
  return Buffer.from(burn([{ name: 'Root Entry', type: 5, length: 0, children: [1, 2] }, ...streams]));
}
