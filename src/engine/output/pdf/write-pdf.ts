import type { Host } from '../../base/host.ts';
import { toPoints } from '../../base/length.ts';
import type { Page, PagedDocument } from '../../scene/page.ts';
import { decimal } from '../precision.ts';
import type { PressSettings } from '../press/profile.ts';
import { ContentStream } from './content.ts';
import { PdfFonts } from './fonts.ts';
import { PdfImages, type WatchPictures } from './images.ts';
import { Destinations, writeLinks, writeOutline } from './navigation.ts';
import { PdfPainter } from './painter.ts';
import { type PageObject, PdfFile, type Ref } from './pdf-file.ts';
import { outputIntents, pdfXMetadata } from './pdf-x.ts';
import { type ColourSpace, inkSpace, PdfResources, RGB } from './resources.ts';
import { StructureTree } from './tags.ts';

const DUPLEX = { none: 'Simplex', long: 'DuplexFlipLongEdge', short: 'DuplexFlipShortEdge' };
const FIXED_DATE = Date.UTC(2000, 0, 1);

export interface PdfDocument extends PagedDocument {
  /** With these, the file is PDF/X in CMYK. */
  readonly press?: PressSettings;
}

/** Streams a PDF, with only a few pages in memory at a time. The same document always gives the same bytes. */
export async function writePdf(
  host: Host,
  document: PdfDocument,
  write: (chunk: Uint8Array) => void,
  watchPictures?: WatchPictures,
): Promise<{ pages: number }> {
  const { title, language, duplex, press } = document;
  const created = host.date() ?? new Date(FIXED_DATE);
  // The older versions of PDF that a press takes have neither of these preferences.
  const forHome = press ? {} : { PrintScaling: 'None', Duplex: duplex && DUPLEX[duplex] };
  const viewerPreferences = { ...forHome, DisplayDocTitle: true };
  const metadata = press && pdfXMetadata(host, press.standard, title, created);
  const file = new PdfFile(host, { title, language, created, viewerPreferences, metadata }, write);
  const prepare = press && (await import('../press/prepress.ts')).prepress(press);
  const resources = new PdfResources(file, press ? inkSpace(press.profile) : RGB);
  const fonts = new PdfFonts(resources);
  const images = new PdfImages(resources);
  const painter = new PdfPainter(resources, fonts, images);
  const tags = document.isTagged ? new StructureTree(file) : undefined;
  const destinations = new Destinations();
  const pages: Ref[] = [];
  for (const given of document.pages) {
    const page = prepare ? await prepare(given) : given;
    images.survey(page.nodes);
    const drawn = drawPage(painter, page, resources.colours, tags);
    const links = writeLinks(file, page, tags);
    const entries = { ...drawn.entries, Annots: links.length > 0 ? links : undefined, ...tags?.endPage() };
    const ref = await file.addPage({ ...drawn, entries });
    destinations.add(page, ref);
    pages.push(ref);
    await host.pause();
  }
  await images.embed(watchPictures);
  fonts.embed();
  const intents = press && outputIntents(file, press.profile);
  await file.end(
    { ...intents, ...writeOutline(file, document.bookmarks ?? []), ...tags?.end(pages) },
    destinations.nameTree(),
  );
  return { pages: pages.length };
}

function drawPage(painter: PdfPainter, page: Page, colours: ColourSpace, tags?: StructureTree): PageObject {
  const { nodes, bleed } = page;
  const [points, edge] = [toPoints(1), toPoints(bleed ?? 0)];
  const [width, height] = [toPoints(page.width) + 2 * edge, toPoints(page.height) + 2 * edge];
  const content = new ContentStream([points, 0, 0, -points, edge, height - edge], 1);
  content.add(`${decimal(points, 7)} 0 0 ${decimal(-points, 7)} ${decimal(edge, 6)} ${decimal(height - edge, 6)} cm`);
  if (tags) painter.drawTagged(content, nodes, tags);
  else painter.draw(content, nodes);
  const boxes =
    bleed === undefined ? {} : { BleedBox: [0, 0, width, height], TrimBox: [edge, edge, width - edge, height - edge] };
  return {
    size: [width, height],
    content: content.bytes(),
    resources: content.resources(),
    // Left to choose, Acrobat blends in CMYK, which dulls a page that is in RGB.
    entries: { ...boxes, Group: content.transparent ? { S: 'Transparency', CS: colours.name } : undefined },
  };
}
