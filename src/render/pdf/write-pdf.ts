import { setImmediate } from 'node:timers/promises';
import { toPoints } from '../../core/length.ts';
import type { Page, PagedDocument } from '../../scene/page.ts';
import { decimal } from '../precision.ts';
import { COLOUR_SPACE } from './colour.ts';
import { Content } from './content.ts';
import { Fonts } from './fonts.ts';
import { Images, type WatchPictures } from './images.ts';
import { Destinations, writeLinks } from './links.ts';
import { writeOutline } from './outline.ts';
import { Painter } from './painter.ts';
import { type PageObject, PdfFile, type Ref } from './pdf-file.ts';
import { Resources } from './resources.ts';
import { Tags } from './tags.ts';

const DUPLEX = { none: 'Simplex', long: 'DuplexFlipLongEdge', short: 'DuplexFlipShortEdge' };
const FIXED_DATE = Date.UTC(2000, 0, 1);
const LAST_DATE = Date.UTC(9999, 11, 31);

/** Writes each page before it asks for the next. The same document gives the same bytes. */
export async function writePdf(
  document: PagedDocument,
  write: (chunk: Uint8Array) => void,
  watchPictures?: WatchPictures,
): Promise<{ pages: number }> {
  const { title, language, duplex } = document;
  const viewerPreferences = { PrintScaling: 'None', DisplayDocTitle: true, Duplex: duplex && DUPLEX[duplex] };
  const file = new PdfFile({ title, language, created: creationDate(), viewerPreferences }, write);
  const resources = new Resources(file);
  const fonts = new Fonts(resources);
  const images = new Images(resources);
  const painter = new Painter(resources, fonts, images);
  const tags = document.isTagged ? new Tags(file) : undefined;
  const destinations = new Destinations();
  const pages: Ref[] = [];
  for (const page of document.pages) {
    images.survey(page.nodes);
    const drawn = drawPage(painter, page, tags);
    const links = writeLinks(file, page, tags);
    const entries = { ...drawn.entries, Annots: links.length > 0 ? links : undefined, ...tags?.endPage() };
    const ref = file.addPage({ ...drawn, entries });
    destinations.add(page, ref);
    pages.push(ref);
    // Lets a signal, such as Ctrl-C, be heard.
    await setImmediate();
  }
  await images.embed(watchPictures);
  fonts.embed();
  file.end({ ...writeOutline(file, document.bookmarks ?? []), ...tags?.end(pages) }, destinations.nameTree());
  return { pages: pages.length };
}

function drawPage(painter: Painter, { width, height, nodes }: Page, tags?: Tags): PageObject {
  const points = toPoints(1);
  const content = new Content([points, 0, 0, -points, 0, toPoints(height)], 1);
  content.add(`${decimal(points, 7)} 0 0 ${decimal(points, 7)} 0 0 cm`);
  if (tags) painter.drawTagged(content, nodes, tags);
  else painter.draw(content, nodes);
  return {
    size: [toPoints(width), toPoints(height)],
    content: content.bytes(),
    resources: content.resources(),
    // Left to choose, Acrobat blends in CMYK, which dulls the whole page.
    entries: { Group: content.transparent ? { S: 'Transparency', CS: COLOUR_SPACE } : undefined },
  };
}

/** See https://reproducible-builds.org/specs/source-date-epoch/ */
function creationDate(): Date {
  const seconds = process.env.SOURCE_DATE_EPOCH ?? '';
  const time = Number(seconds) * 1000;
  return new Date(/^\d+$/.test(seconds) && time <= LAST_DATE ? time : FIXED_DATE);
}
