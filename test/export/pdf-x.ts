import { spawnSync } from 'node:child_process';
import { inflateSync } from 'node:zlib';

// No open validator of PDF/X is known, so this is the checklist itself, read from the file's bytes.

const numbersIn = (text) => (text?.match(/-?[\d.]+/g) ?? []).map(Number);
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/** Every object of a file that has no object streams, by its number. */
export function objectsOf(bytes) {
  const file = Buffer.from(bytes).toString('latin1');
  const objects = new Map();
  const heads = /(\d+) 0 obj\n(.*?)\n(endobj|stream\n)/gs;
  for (let head = heads.exec(file); head; head = heads.exec(file)) {
    const [, number, dictionary, next] = head;
    const length = next === 'endobj' ? 0 : Number(/\/Length (\d+)/.exec(dictionary)[1]);
    const raw = Buffer.from(bytes.subarray(heads.lastIndex, heads.lastIndex + length));
    heads.lastIndex += length;
    objects.set(number, { dictionary, stream: length && dictionary.includes('/FlateDecode') ? inflateSync(raw) : raw });
  }
  const all = [...objects.values()];
  const follow = (text, key) => objects.get(new RegExp(`/${key} \\[?(\\d+) 0 R`).exec(text ?? '')?.[1]);
  const having = (pattern) => all.filter(({ dictionary }) => pattern.test(dictionary));
  const pages = having(/\/Type \/Page\n/);
  const contents = [...pages.map((page) => follow(page.dictionary, 'Contents')), ...having(/\/Subtype \/Form/)];
  // Without its strings, in which a letter could pass for an operator.
  const operators = contents
    .map(({ stream }) => stream.toString('latin1').replace(/\((\\.|[^\\)])*\)/gs, '()'))
    .join('\n');
  return { file, all, follow, having, pages, operators, trailer: file.slice(file.lastIndexOf('trailer')) };
}

export const boxOf = ({ dictionary }, name) => numbersIn(new RegExp(`/${name} \\[(.*?)\\]`).exec(dictionary)?.[1]);

const isInside = (inner, outer) =>
  inner.length === 4 &&
  outer.length === 4 &&
  inner.every((side, at) => (at < 2 ? side >= outer[at] : side <= outer[at]));

const XMP = [
  'dc:title',
  'xmp:CreateDate',
  'xmp:ModifyDate',
  'xmp:MetadataDate',
  'xmpMM:DocumentID',
  'xmpMM:VersionID',
  'xmpMM:RenditionClass',
];

/** The names of the rules that a file breaks. */
export function faultsOf(bytes, standard) {
  const { file, all, follow, having, pages, operators, trailer } = objectsOf(bytes);
  const [info, root] = ['Info', 'Root'].map((key) => follow(trailer, key)?.dictionary ?? '');
  const intent = follow(root, 'OutputIntents')?.dictionary ?? '';
  const profile = follow(intent, 'DestOutputProfile')?.stream.toString('latin1') ?? '';
  const xmp = follow(root, 'Metadata')?.stream.toString() ?? '';
  const dictionaries = all.map(({ dictionary }) => dictionary).join('\n');
  const isOld = standard === 'PDF/X-1a:2003';
  const rules = {
    version: file.startsWith(isOld ? '%PDF-1.4' : '%PDF-1.6'),
    title: /\/Title \([^)]/.test(info),
    dates: /\/CreationDate \(D:\d{14}/.test(info) && /\/ModDate \(D:\d{14}/.test(info),
    trapped: info.includes('/Trapped /False'),
    id: /\/ID \[</.test(trailer),
    encryption: !trailer.includes('/Encrypt'),
    intent: intent.includes('/S /GTS_PDFX') && /\/OutputConditionIdentifier \([^)]/.test(intent),
    profile: profile.slice(12, 20) === 'prtrCMYK',
    fonts: having(/\/Type \/FontDescriptor/).every(({ dictionary }) => /\/FontFile[23] /.test(dictionary)),
    boxes:
      pages.length > 0 &&
      pages.every(
        (page) =>
          isInside(boxOf(page, 'TrimBox'), boxOf(page, 'BleedBox')) &&
          isInside(boxOf(page, 'BleedBox'), boxOf(page, 'MediaBox')),
      ),
    actions: !/\/(Annots|AA|A|OpenAction|JavaScript) /.test(dictionaries),
    inks: !/\/(DeviceRGB|CalRGB|ICCBased|Lab)\b/.test(dictionaries) && !/ (rg|RG)\n/.test(operators),
    declared: isOld
      ? info.includes('/GTS_PDFXVersion (PDF/X-1a:2003)')
      : xmp.includes('xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"') &&
        xmp.includes('<pdfxid:GTS_PDFXVersion>PDF/X-4<'),
    xmp: isOld || (XMP.every((name) => xmp.includes(`<${name}>`)) && xmp.includes('<pdf:Trapped>False<')),
    opaque: !isOld || !/\/(SMask|ca|CA|BM|Transparency)\b/.test(dictionaries),
  };
  return Object.keys(rules).filter((name) => !rules[name]);
}

function peakOf(samples) {
  let peak = 0;
  for (let at = 0; at < samples.length; at += 4)
    peak = Math.max(peak, samples[at] + samples[at + 1] + samples[at + 2] + samples[at + 3]);
  return peak / 2.55;
}

/** The most ink, in percent, of any colour, gradient stop or pixel that is written in a file. */
export function mostInkWritten(bytes) {
  const { having, operators } = objectsOf(bytes);
  const flat = operators.match(/^(?:q )*(?:[\d.]+ ){4}[kK]$/gm) ?? [];
  const stops = having(/\/ShadingType/).flatMap(({ dictionary }) => dictionary.match(/(?<=\/C[01] )\[.*?\]/g));
  const pictures = having(/\/Subtype \/Image.*\/DeviceCMYK/s).map(({ stream }) => peakOf(stream));
  return [...[...flat, ...stops].map((inks) => 100 * total(numbersIn(inks))), ...pictures].reduce((a, b) =>
    Math.max(a, b),
  );
}

export const hasGhostscript = spawnSync('gs', ['--version']).status === 0;

/** A page's four plates as Ghostscript makes them. `at` gives the inks in percent, in mm from the bleed's corner. */
export function platesOf(bytes, page, dpi = 150) {
  const flags = ['-q', '-sDEVICE=pamcmyk32', `-r${dpi}`, `-dFirstPage=${page}`, `-dLastPage=${page}`, '-o', '-', '-'];
  const { stdout } = spawnSync('gs', flags, { input: bytes, maxBuffer: 2 ** 28 });
  const width = Number(/WIDTH (\d+)/.exec(stdout.toString('latin1', 0, 200))[1]);
  const samples = stdout.subarray(stdout.indexOf('ENDHDR\n') + 7);
  const pixel = (mm) => Math.floor((mm * dpi) / 25.4);
  const at = (x, y) =>
    Array.from({ length: 4 }, (_, ink) => Math.round(samples[4 * (pixel(y) * width + pixel(x)) + ink] / 2.55));
  return { at, peak: peakOf(samples) };
}
