import { toPoints } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { escapeXml } from '../../base/strings.ts';
import type { Page, PagedDocument } from '../../scene/nodes.ts';
import type { PdfStandard, PressProfile, PressSettings } from '../press/profile.ts';
import { decimal } from '../vector.ts';
import { ContentStream } from './content.ts';
import type { WatchPictures } from './images.ts';
import { Destinations, StructureTree, writeLinks, writeOutline } from './navigation.ts';
import { PdfPainter } from './painter.ts';
import { type Dictionary, type PageObject, PdfFile, pdfText, type Ref } from './pdf-file.ts';
import { inkSpace, PdfResources, RGB } from './resources.ts';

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
  const resources = new PdfResources(file, press ? inkSpace(press) : RGB);
  const painter = new PdfPainter(resources);
  const { fonts, images } = painter;
  const tags = document.isTagged ? new StructureTree(file) : undefined;
  const destinations = new Destinations();
  const pages: Ref[] = [];
  for (const given of document.pages) {
    const page = prepare ? { ...(await prepare(given)), slug: given.slug } : given;
    const drawn = drawPage(painter, page, tags);
    images.survey(page.nodes);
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

function drawPage(painter: PdfPainter, page: Page, tags?: StructureTree): PageObject {
  const { nodes, bleed, slug = 0 } = page;
  const [points, edge] = [toPoints(1), toPoints((bleed ?? 0) + slug)];
  const [width, height] = [toPoints(page.width) + 2 * edge, toPoints(page.height) + 2 * edge];
  const content = new ContentStream([points, 0, 0, -points, edge, height - edge], 1);
  content.add(`${decimal(points, 7)} 0 0 ${decimal(-points, 7)} ${decimal(edge, 6)} ${decimal(height - edge, 6)} cm`);
  if (tags) painter.drawTagged(content, nodes, tags);
  else painter.draw(content, nodes);
  const inset = (by: number) => [by, by, width - by, height - by];
  const boxes = bleed === undefined ? {} : { BleedBox: inset(toPoints(slug)), TrimBox: inset(edge) };
  return {
    size: [width, height],
    content: content.bytes(),
    resources: content.resources(),
    // Left to choose, Acrobat blends in CMYK, which dulls a page that is in RGB.
    entries: {
      ...boxes,
      Group: content.transparent ? { S: 'Transparency', CS: painter.resources.colours.name } : undefined,
    },
  };
}

const VERSIONS: Readonly<Record<PdfStandard, string>> = { 'PDF/X-1a:2003': '1.4', 'PDF/X-4': '1.6' };

const PROGRAM = 'Scrollwork';

/** The version and the metadata that declare a file to be PDF/X. */
function pdfXMetadata(host: Host, standard: PdfStandard, typed: string, created: Date) {
  // XML cannot hold a control character, and both kinds of metadata must give the same title.
  const title = typed.replace(/[\p{Cc}\ufffe\uffff]/gu, ' ').trim() || 'Cards';
  const info = {
    Title: pdfText(title),
    Creator: pdfText(PROGRAM),
    Producer: pdfText(PROGRAM),
    CreationDate: created,
    ModDate: created,
    Trapped: 'False',
    GTS_PDFXVersion: pdfText(standard),
  };
  const xmp = standard === 'PDF/X-4' ? xmpOf(host, standard, title, created) : undefined;
  return { version: VERSIONS[standard], info, xmp };
}

function xmpOf(host: Host, standard: PdfStandard, title: string, created: Date): string {
  const date = created.toISOString().replace(/\.\d+/, '');
  const uuid = host.hash([title + date], 'md5').replace(/(.{8})(.{4})(.{4})(.{4})/, 'uuid:$1-$2-$3-$4-');
  const properties = {
    'dc:title': `<rdf:Alt><rdf:li xml:lang="x-default">${escapeXml(title)}</rdf:li></rdf:Alt>`,
    'dc:format': 'application/pdf',
    'pdf:Producer': PROGRAM,
    'pdf:Trapped': 'False',
    'xmp:CreatorTool': PROGRAM,
    'xmp:CreateDate': date,
    'xmp:ModifyDate': date,
    'xmp:MetadataDate': date,
    'xmpMM:DocumentID': uuid,
    'xmpMM:InstanceID': uuid,
    'xmpMM:VersionID': '1',
    'xmpMM:RenditionClass': 'default',
    'pdfxid:GTS_PDFXVersion': standard,
  };
  const elements = Object.entries(properties).map(([name, value]) => `<${name}>${value}</${name}>`);
  return `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
${elements.join('\n')}
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>`;
}

/** The entry of the catalogue that names the printing condition and embeds its profile. */
function outputIntents(file: PdfFile, { bytes, condition }: PressProfile): Dictionary {
  const intent = {
    Type: 'OutputIntent',
    S: 'GTS_PDFX',
    OutputConditionIdentifier: pdfText(condition.identifier),
    OutputCondition: pdfText(condition.description),
    Info: pdfText(condition.description),
    RegistryName: condition.registry && pdfText(condition.registry),
    DestOutputProfile: file.add({ N: 4 }, bytes),
  };
  return { OutputIntents: [file.add(intent)] };
}
