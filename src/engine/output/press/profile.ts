import { basename } from 'pathe';
import type { Colour, Inks } from '../../base/colour.ts';
import { kindOfPath, readNamedFile } from '../../base/files.ts';
import type { Host, Pixels } from '../../base/host.ts';
import { Fault, UsageError } from '../../base/problems.ts';

export type PdfStandard = 'PDF/X-1a:2003' | 'PDF/X-4';

export interface PressSettings {
  readonly standard: PdfStandard;
  readonly profile: PressProfile;
  /** In percent. */
  readonly inkLimit: number;
}

/** The printing condition that a PDF names as its output intent. */
interface Condition {
  readonly identifier: string;
  readonly description: string;
  /** Where the identifier is registered, if it is. */
  readonly registry?: string;
}

const SHIPPED = {
  path: 'assets/colour/tr003-240.icc',
  // The profile peaks at 240%, and a RIP's rounding needs a little room.
  inkLimit: 239,
  condition: {
    identifier: 'CGATS TR 003',
    description: 'SWOP on grade 3 coated paper, from ANSI CGATS/SWOP TR 003-2007',
    registry: 'http://www.color.org',
  },
};

/** Drawing cannot wait for a conversion, so flat colours are looked up in an RGB cube with this many steps a side. */
const SIDE = 52;
const STEP = 255 / (SIDE - 1);

const badProfile = (file: string, why: string) =>
  new Fault('bad-profile', { file }, why, 'ask your printer for their CMYK output profile, an .icc file');

/** Refuses a file that does not claim to be the profile of a press. */
export function readProfile(host: Host, file: string): Uint8Array {
  if (kindOfPath(host, file) !== 'file')
    throw new UsageError(`there is no file "${file}"`, 'give --icc the path of the profile that your printer sent');
  const bytes = readNamedFile(host, file);
  const [kind, space, signature] = [12, 16, 36].map((at) => String.fromCharCode(...bytes.subarray(at, at + 4)));
  if (signature !== 'acsp') throw badProfile(file, 'this is not an ICC profile');
  if (space !== 'CMYK') throw badProfile(file, `this profile is for ${space?.trim()}, and a press needs one for CMYK`);
  if (kind !== 'prtr') throw badProfile(file, 'this profile does not describe a printer');
  return bytes;
}

/** A printer's ICC profile, which says what inks make a colour. */
export class PressProfile {
  readonly digest: string;
  private cube: Uint8Array = new Uint8Array();

  private constructor(
    readonly host: Host,
    private readonly path: string,
    readonly bytes: Uint8Array,
    readonly condition: Condition,
    private readonly inkLimit = 400,
  ) {
    this.digest = host.hash([bytes, `${inkLimit}`]);
  }

  /** Without a path, opens the profile that ships with Scrollwork. */
  static async open(host: Host, path?: string): Promise<PressProfile> {
    const file = path ?? host.bundled(SHIPPED.path);
    const bytes = readProfile(host, file);
    const profile =
      path === undefined
        ? new PressProfile(host, file, bytes, SHIPPED.condition, SHIPPED.inkLimit)
        : new PressProfile(host, file, bytes, { identifier: 'Custom', description: basename(file) });
    profile.cube = await profile.separate(colourCube()).catch(() => {
      throw badProfile(file, 'this profile is damaged or cut short');
    });
    return profile;
  }

  /** Gives four bytes of ink a pixel. Alpha is dropped. */
  async separate(pixels: Pixels): Promise<Uint8Array> {
    return limitInk(await this.host.pictures.toCmyk(pixels, this.path), this.inkLimit);
  }

  inksOf({ rgb }: Colour): Inks {
    const inks: [number, number, number, number] = [0, 0, 0, 0];
    for (let corner = 0; corner < 8; corner++) {
      let [cell, weight] = [0, 1];
      for (const [axis, channel] of rgb.entries()) {
        const index = Math.min(SIDE - 1, Math.floor(channel / STEP) + ((corner >> axis) & 1));
        const past = (channel % STEP) / STEP;
        weight *= (corner >> axis) & 1 ? past : 1 - past;
        cell = cell * SIDE + index;
      }
      for (const ink of [0, 1, 2, 3] as const) inks[ink] += (weight * (this.cube[4 * cell + ink] ?? 0)) / 255;
    }
    return inks;
  }
}

function colourCube(): Pixels {
  const data = new Uint8Array(3 * SIDE ** 3);
  for (let at = 0; at < data.length; at++) data[at] = STEP * (Math.floor(at / 3 / SIDE ** (2 - (at % 3))) % SIDE);
  return { width: SIDE ** 2, height: SIDE, channels: 3, data };
}

/** Takes what is over the limit from cyan, magenta and yellow alike, in place. */
export function limitInk(inks: Uint8Array, percent: number): Uint8Array {
  const most = Math.floor((percent * 255) / 100);
  for (let at = 0; at < inks.length; at += 4) {
    const coloured = (inks[at] ?? 0) + (inks[at + 1] ?? 0) + (inks[at + 2] ?? 0);
    const allowed = most - (inks[at + 3] ?? 0);
    if (coloured <= allowed) continue;
    for (let ink = at; ink < at + 3; ink++) inks[ink] = ((inks[ink] ?? 0) * allowed) / coloured;
  }
  return inks;
}
