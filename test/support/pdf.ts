import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { getDocument, Util } from './pdfjs.ts';

// Reads PDFs back with pdf.js, which shares no code with what writes them.

const MM_PER_POINT = 25.4 / 72;

interface PdfTextItem {
  readonly text: string;
  /** The start of the baseline, in mm from the page's top left corner. */
  readonly x: number;
  readonly y: number;
  /** In mm along the baseline. */
  readonly width: number;
  /** In points. */
  readonly size: number;
  /** Degrees clockwise, from 0 up to 360. */
  readonly rotation: number;
}

interface PdfPage {
  /** In mm. */
  readonly width: number;
  readonly height: number;
  /** Without those that are only white space. */
  readonly items: readonly PdfTextItem[];
  /** All the page's text, with a line break where pdf.js sees one. */
  readonly text: string;
}

interface PdfMetadata {
  readonly title?: string;
  readonly language?: string;
  readonly created?: string;
  readonly printScaling?: string;
  readonly duplex?: string;
}

export interface Pdf {
  readonly metadata: PdfMetadata;
  readonly pages: readonly PdfPage[];
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** RGBA. */
  readonly pixels: Uint8Array | Uint8ClampedArray;
}

/** With all its pages, or only the first few. */
export function readPdf(bytes: Uint8Array, mostPages = Infinity): Promise<Pdf> {
  return withPdf(bytes, async (pdf) => {
    const info = (await pdf.getMetadata()).info as Record<string, string | undefined>;
    const preferences = ((await pdf.getViewerPreferences()) ?? {}) as Record<string, string | undefined>;
    const pages: PdfPage[] = [];
    for (let number = 1; number <= Math.min(pdf.numPages, mostPages); number++)
      pages.push(await readPage(await pdf.getPage(number)));
    const metadata = {
      title: info.Title,
      language: info.Language,
      created: info.CreationDate,
      printScaling: preferences.PrintScaling,
      duplex: preferences.Duplex,
    };
    return { metadata, pages };
  });
}

interface CanvasFactory {
  create(width: number, height: number): { context: CanvasRenderingContext2D };
}

/** pdf.js applies a soft mask through an SVG filter, which it has only in a browser. This does that filter's work. */
function supportSoftMasks(factory: CanvasFactory): void {
  const create = factory.create.bind(factory);
  factory.create = (width, height) => {
    const made = create(width, height);
    const { context } = made;
    const drawImage = context.drawImage.bind(context) as (image: HTMLCanvasElement, ...place: number[]) => void;
    const lightnessAsAlpha = (mask: HTMLCanvasElement) => {
      const copy = create(mask.width, mask.height).context;
      copy.drawImage(mask, 0, 0);
      const image = copy.getImageData(0, 0, mask.width, mask.height);
      const { data } = image;
      for (let at = 0; at < data.length; at += 4) data[at + 3] = (data[at] * data[at + 3]) / 255;
      copy.putImageData(image, 0, 0);
      return copy.canvas;
    };
    context.drawImage = (image: HTMLCanvasElement, ...place: number[]) =>
      drawImage(context.globalCompositeOperation === 'destination-in' ? lightnessAsAlpha(image) : image, ...place);
    return made;
  };
}

/** A page, counted from 1, as it looks on white paper. */
export function renderPdfPage(bytes: Uint8Array, number: number, dpi: number): Promise<Picture> {
  return withPdf(bytes, async (pdf) => {
    const page = await pdf.getPage(number);
    const viewport = page.getViewport({ scale: dpi / 72 });
    const [width, height] = [Math.round(viewport.width), Math.round(viewport.height)];
    const factory = pdf.canvasFactory as CanvasFactory;
    supportSoftMasks(factory);
    const { context } = factory.create(width, height);
    await page.render({ canvasContext: context, viewport }).promise;
    return { width, height, pixels: context.getImageData(0, 0, width, height).data };
  });
}

async function withPdf<Result>(bytes: Uint8Array, use: (pdf: PDFDocumentProxy) => Promise<Result>): Promise<Result> {
  // pdf.js takes over the array that it is given, so it gets a copy.
  const pdf = await getDocument({ data: new Uint8Array(bytes), stopAtErrors: true, verbosity: 0 }).promise;
  try {
    return await use(pdf);
  } finally {
    await pdf.destroy();
  }
}

async function readPage(page: PDFPageProxy): Promise<PdfPage> {
  const viewport = page.getViewport({ scale: MM_PER_POINT });
  const found = (await page.getTextContent()).items.filter((item) => 'str' in item);
  const items = found
    .filter(({ str }) => str.trim() !== '')
    .map(({ str, transform, width }) => {
      const [a, b, c, d, x, y] = Util.transform(viewport.transform, transform);
      const rotation = (Math.round((Math.atan2(b, a) * 180) / Math.PI) + 360) % 360;
      return { text: str, x, y, width: width * MM_PER_POINT, size: Math.hypot(c, d) / MM_PER_POINT, rotation };
    });
  const text = found.map(({ str, hasEOL }) => str + (hasEOL ? '\n' : '')).join('');
  return { width: viewport.width, height: viewport.height, items, text };
}
