// Reads the words of a picture. It runs in the reader's process.
import { fileURLToPath } from 'node:url';
import sharp, { type Sharp } from 'sharp';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import type { PictureText, Word } from '../ticket/pictures/layout.js';

const MAX_PIXELS = 25_000_000;
/** A narrower or lower picture is an icon. */
const MIN_SIZE = { width: 100, height: 14 };
/** The recogniser reads best at about twice a screen's usual size of type. */
const ZOOM = 2;
const MAX_PIXELS_READ = 8_300_000;
/** From this width, a picture is from a sharp screen, whose type is large already. An upright one is a phone's. */
const SHARP_FROM = { upright: 700, wide: 2400 };
const PHONE_WIDTH = 900;
/** The background is the median of a square of this side, at a quarter of the size. */
const BACKGROUND = 9;

const CLEAR = 97.5;
const LIKE_CODE = /\d\w*\d\w*\d|[A-Z]{4}|[a-z][A-Z]/;
const MAX_SECOND_LOOKS = 25;
/** In pixels. */
const CLOSE_UP = 40;

sharp.cache(false);
sharp.concurrency(1);

let recogniser: Promise<Worker> | undefined;

async function startRecogniser(): Promise<Worker> {
  // Without these two options, it would download its data and write it to the working folder.
  const langPath = fileURLToPath(new URL('4.0.0_best_int', import.meta.resolve('@tesseract.js-data/eng')));
  const worker = await createWorker('eng', OEM.LSTM_ONLY, { langPath, cacheMethod: 'none' });
  await worker.setParameters({
    tessedit_do_invert: '0',
    user_defined_dpi: '200',
  });
  return worker;
}

function zoomFor(width: number, height: number): number {
  if (height > 1.6 * width && width >= SHARP_FROM.upright) return PHONE_WIDTH / width;
  return Math.min(width >= SHARP_FROM.wide ? 1 : ZOOM, Math.sqrt(MAX_PIXELS_READ / (width * height)));
}

/** Draws whatever differs from its surroundings dark on white, since one screen has light and dark windows. */
async function asPrint(picture: Sharp, width: number, height: number): Promise<Buffer> {
  const raw = { width, height, channels: 1 } as const;
  const grey = (image: Sharp): Promise<Buffer> => image.greyscale().raw().toBuffer();
  const pixels = await grey(picture.flatten({ background: 'white' }).resize(width, height, { fit: 'fill' }));
  const small = { ...raw, width: Math.max(BACKGROUND, width >> 2), height: Math.max(BACKGROUND, height >> 2) };
  const sampled = await grey(
    sharp(pixels, { raw }).resize(small.width, small.height, { fit: 'fill', kernel: 'nearest' }),
  );
  const median = await grey(sharp(sampled, { raw: small }).median(BACKGROUND));
  const background = await grey(
    sharp(median, { raw: small }).resize(width, height, { fit: 'fill', kernel: 'nearest' }),
  );
  const print = pixels.map((value, at) => Math.max(0, 255 - 1.6 * Math.abs(value - (background[at] ?? 0))));
  return sharp(print, { raw }).png({ compressionLevel: 1 }).toBuffer();
}

/** A word's own confidence is low if no dictionary has it. Punctuation hardly matters, nor what `respelt` mends. */
function wordOf({ text, symbols, bbox }: Tesseract.Word): Word {
  const harmless = /[0O]x[\dA-Fa-fO]{8}/.test(text) ? /[0O.,:()]/ : /[_.,:;'"‘’“”()[\]]/;
  const read = /\.d[lI]{2}$/.test(text) ? symbols.slice(0, -'.dll'.length) : symbols;
  const letters = read.filter((symbol) => !harmless.test(symbol.text));
  return {
    text,
    confidence: Math.min(...(letters.length > 0 ? letters : symbols).map(({ confidence }) => confidence)),
    ...bbox,
  };
}

/** Codes are hard to read and matter most. So a doubtful one is cut out, enlarged and read again. */
async function withSecondLook(worker: Worker, print: Buffer, word: Word): Promise<Word> {
  const { x0, x1, y0, y1 } = word;
  const cutOut = sharp(print).extract({ left: x0, top: y0, width: x1 - x0, height: y1 - y0 });
  const margin = { top: 20, bottom: 20, left: 20, right: 20, background: 'white' };
  const enlarged = await cutOut.resize({ height: CLOSE_UP }).extend(margin).png().toBuffer();
  const [again] = await linesOf(worker, enlarged, PSM.SINGLE_LINE);
  const [{ text, confidence } = word] = again?.length === 1 ? again : [];
  return confidence > word.confidence ? { ...word, text, confidence } : word;
}

async function linesOf(worker: Worker, print: Buffer, mode: PSM): Promise<Word[][]> {
  await worker.setParameters({ tessedit_pageseg_mode: mode });
  const { data } = await worker.recognize(print, {}, { blocks: true, text: false });
  const lines = (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines));
  return lines.map(({ words }) => words.map(wordOf));
}

export async function pictureText(bytes: Buffer): Promise<PictureText> {
  const picture = sharp(bytes, { limitInputPixels: MAX_PIXELS, autoOrient: true });
  const { format, autoOrient } = await picture.metadata();
  // The name says nothing of the content, and a drawing could refer to other files.
  if (!['png', 'jpeg', 'gif', 'webp', 'tiff'].includes(format)) throw new Error(`a picture cannot be ${format}`);
  const { width, height } = autoOrient;
  if (width < MIN_SIZE.width || height < MIN_SIZE.height) return { width, height, lines: [] };

  const zoom = zoomFor(width, height);
  const print = await asPrint(picture, Math.ceil(zoom * width), Math.ceil(zoom * height));
  recogniser ??= startRecogniser();
  const worker = await recogniser;
  const lines = await linesOf(worker, print, PSM.SPARSE_TEXT);
  const doubtful = lines.flat().filter(({ text, confidence }) => confidence < CLEAR && LIKE_CODE.test(text));
  for (const word of doubtful.slice(0, MAX_SECOND_LOOKS))
    Object.assign(word, await withSecondLook(worker, print, word));
  return { width, height, lines };
}
