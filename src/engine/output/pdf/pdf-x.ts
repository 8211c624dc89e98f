import type { Host } from '../../base/host.ts';
import { escapeXml } from '../../base/strings.ts';
import type { PdfStandard, PressProfile } from '../press/profile.ts';
import { type Dictionary, type FileSettings, type PdfFile, pdfText } from './pdf-file.ts';

const VERSIONS: Readonly<Record<PdfStandard, string>> = { 'PDF/X-1a:2003': '1.4', 'PDF/X-4': '1.6' };

const PROGRAM = 'Scrollwork';

/** The version and the metadata that declare a file to be PDF/X. */
export function pdfXMetadata(
  host: Host,
  standard: PdfStandard,
  typed: string,
  created: Date,
): NonNullable<FileSettings['metadata']> {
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
  return {
    version: VERSIONS[standard],
    info,
    xmp: standard === 'PDF/X-4' ? xmpOf(host, standard, title, created) : undefined,
  };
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
  return `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
${Object.entries(properties)
  .map(([name, value]) => `<${name}>${value}</${name}>`)
  .join('\n')}
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>`;
}

/** The entry of the catalogue that names the printing condition and embeds its profile. */
export function outputIntents(file: PdfFile, { bytes, condition }: PressProfile): Dictionary {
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
