// Spot inks and overprint, as a PDF for a press holds them.
import { unique } from '../../base/collections.ts';
import { type Colour, isPaper, type Spot } from '../../base/colour.ts';
import type { Box } from '../../base/geometry.ts';
import type { Stencil } from '../press/patch.ts';
import { decimal } from '../vector.ts';
import type { ContentStream, Resource } from './content.ts';
import type { Dictionary, PdfFile, PdfValue } from './pdf-file.ts';

export interface ShadingSpace {
  readonly name: PdfValue;
  /** Stands for a name that is an object of the file. */
  readonly key?: string;
  components(colour: Colour): number[];
}

/** What is needed here of a file's resources. */
interface PdfResources {
  readonly file: PdfFile;
  readonly colours: ShadingSpace & { readonly hasSpots?: boolean; operator(colour: Colour): string };
  colourSpace(key: string, make: () => readonly PdfValue[]): Resource;
  shared(kind: Resource['kind'], key: string, make: () => { dictionary: Dictionary }, bytes?: Uint8Array): Resource;
}

const PROCESS = ['Cyan', 'Magenta', 'Yellow', 'Black'];
const UNIT = [0, 1];

/** A name is written in UTF-8, with all but plain letters and digits as numbers. */
const pdfName = (name: string) =>
  encodeURIComponent(name)
    .replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`)
    .replaceAll('%', '#');

const separationOf = ({ name, standIn }: Spot): PdfValue[] => [
  'Separation',
  pdfName(name),
  'DeviceCMYK',
  { FunctionType: 2, Domain: UNIT, C0: [0, 0, 0, 0], C1: standIn, N: 1 },
];

export function setColour(content: ContentStream, resources: PdfResources, colour: Colour, target: 'fill' | 'stroke') {
  const { colours } = resources;
  const spot = colours.hasSpots && colour.spot;
  if (spot) {
    const space = content.use(resources.colourSpace(spot.name, () => separationOf(spot)));
    const tint = decimal(spot.tint, 4);
    content.set(target, target === 'fill' ? `${space} cs ${tint} scn` : `${space} CS ${tint} SCN`);
  } else {
    const operator = colours.operator(colour);
    content.set(target, target === 'fill' ? operator : operator.toUpperCase());
  }
}

/** The space in which a gradient of these colours blends: that of the file, of one spot ink, or of several inks. */
export function spaceOfGradient(resources: PdfResources, stops: readonly Colour[]): ShadingSpace {
  const { colours, file } = resources;
  const all = stops.flatMap(({ spot }) => spot ?? []);
  const spots = unique(all.map(({ name }) => name)).flatMap((name) => all.find((each) => each.name === name) ?? []);
  const [first] = spots;
  if (!first || !colours.hasSpots) return colours;
  const process = stops.some((colour) => !colour.spot && !isPaper(colour)) ? PROCESS : [];
  const components = (colour: Colour) => [
    ...process.map((_, ink) => (colour.spot ? 0 : (colours.components(colour)[ink] ?? 0))),
    ...spots.map(({ name }) => (colour.spot?.name === name ? colour.spot.tint : 0)),
  ];
  const names = [...process, ...spots.map(({ name }) => pdfName(name))];
  if (names.length === 1) return { name: separationOf(first), components };
  const standIns = [
    ...process.map((_, own) => PROCESS.map((_, ink) => Number(ink === own))),
    ...spots.map(({ standIn }) => standIn),
  ];
  const { ref } = resources.colourSpace(names.join('\n'), () => {
    const domains = { Domain: names.flatMap(() => UNIT), Range: PROCESS.flatMap(() => UNIT) };
    const transform = file.add({ FunctionType: 4, ...domains }, new TextEncoder().encode(sumOf(standIns)));
    const Colorants = Object.fromEntries(spots.map((spot) => [pdfName(spot.name), separationOf(spot)]));
    return ['DeviceN', names, 'DeviceCMYK', transform, { Colorants }];
  });
  return { name: ref, key: names.join('\n'), components };
}

/** A PostScript function that takes a tint of each ink, and adds their stand-ins up. */
function sumOf(standIns: readonly (readonly number[])[]): string {
  const count = standIns.length;
  // Below the sum in hand lie the sums before it, and below those the tints.
  const sums = PROCESS.map((_, ink) =>
    ['0', ...standIns.map((each, at) => `${count - at + ink} index ${decimal(each[ink] ?? 0, 4)} mul add`)].join(' '),
  );
  return `{ ${sums.join(' ')} ${count + 4} 4 roll ${'pop '.repeat(count)}}`;
}

export function setOverprint(content: ContentStream, resources: PdfResources): void {
  const state = resources.shared('ExtGState', 'overprint', () => ({ dictionary: { OP: true, op: true, OPM: 1 } }));
  content.add(`${content.use(state)} gs`);
}

export function drawStencil(content: ContentStream, resources: PdfResources, stencil: Stencil, box: Box): void {
  const { width, height } = stencil.header;
  const dictionary = { Subtype: 'Image', Width: width, Height: height, ImageMask: true, Decode: [1, 0] };
  const image = resources.shared(
    'XObject',
    `stencil ${width}`,
    () => ({ dictionary, stream: stencil.bits }),
    stencil.bits,
  );
  content.isolated(() => {
    setColour(content, resources, stencil.colour, 'fill');
    content.transform([box.width, 0, 0, -box.height, box.x, box.y + box.height]);
    content.place(image);
  });
}
