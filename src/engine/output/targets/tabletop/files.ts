// The pictures and books that a saved object loads, and their addresses.

import { remember } from '../../../base/collections.ts';
import { type Box, boxOf } from '../../../base/geometry.ts';
import { UsageError } from '../../../base/problems.ts';
import { type ExportJob, type ExportSides, type GameJob, sidesOf, turnedSides } from '../shared/target.ts';

/** The longest side of a picture that every player's computer can load. */
export const MOST_PIXELS = 4096;

/** Writes a file, and gives its address. */
export type Publish = (stem: string, extension: string, content: Uint8Array) => string;

export function publisher({ host, choices, folder, file }: GameJob): Publish {
  const base = choices.baseUrl === undefined ? host.fileUrl(folder) : hostedAddress(choices.baseUrl);
  const addresses = new Map<string, string>();
  return (stem, extension, content) => {
    // Tabletop Simulator keeps what it once loaded from an address, so a file that changes gets a new name.
    const name = `${stem}-${host.hash([content]).slice(0, 10)}.${extension}`;
    return remember(addresses, name, () => {
      file(name, content);
      return `${base.replace(/\/$/, '')}/${name}`;
    });
  };
}

/** Sides as the table's own shapes take them. */
export interface TableSides extends ExportSides {
  /** What a picture shows. */
  readonly view: Box;
  /** How far the pictures are turned clockwise, in degrees. */
  readonly turn: number;
}

/** The table cuts a hexagon with a flat top from a square picture, so one that stands on a point is turned. */
export function tableSides(job: ExportJob): TableSides {
  const { shape, size } = job.component;
  if (shape.kind !== 'hexagon') return { ...sidesOf(job), view: boxOf(size), turn: 0 };
  const turn = size.height > size.width ? 90 : 0;
  const sides = turn ? turnedSides(job) : sidesOf(job);
  const { width, height } = sides.size;
  return { ...sides, view: { x: 0, y: (height - width) / 2, width, height: width }, turn };
}

const EXAMPLE = 'give the folder that will hold the pictures, as in --base-url https://example.com/my-game/';
const LONGEST_SLUG = 40;

/** Refuses an address from which the players could not safely load pictures. */
export function hostedAddress(typed: string): string {
  if (!(/^(https?|file):\/\//i.test(typed.trim()) && URL.canParse(typed)))
    throw new UsageError(`"${typed}" is not a web address`, EXAMPLE);
  const { href, username, password } = new URL(typed);
  if (username || password)
    throw new UsageError('every player could read the name and password in --base-url', 'use a public address');
  if (/[?#]/.test(href))
    throw new UsageError(`a file's name cannot be added to "${typed}", which has a ? or a #`, EXAMPLE);
  return href;
}

/** Safe in any address and on any file system. */
export function asciiSlug(text: string, fallback: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = unaccented.slice(0, LONGEST_SLUG).match(/[a-z\d]+/g);
  return words?.join('-') ?? fallback;
}
