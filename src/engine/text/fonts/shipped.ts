import { readFileSync } from 'node:fs';
import { shippedPath } from '../../base/installation.ts';

export const DEFAULT_FAMILY = 'Alegreya';

export interface ShippedFace {
  readonly file: string;
  readonly byteLength: number;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** The script that it is shipped for. */
  readonly script: string;
}

function family(name: string, script: string, styles: Record<string, [weight: number, byteLength: number]>) {
  return Object.entries(styles).map(
    ([style, [weight, byteLength]]): ShippedFace => ({
      file: `${name.replaceAll(' ', '')}-${style}.ttf`,
      byteLength,
      family: name,
      weight,
      italic: style.endsWith('Italic'),
      script,
    }),
  );
}

/** The families in fonts/, in order of choice, so that a file is opened only when it is used. A test keeps this true. */
export const SHIPPED_FACES: readonly ShippedFace[] = [
  ...family(DEFAULT_FAMILY, 'Latn', {
    Regular: [400, 255968],
    Italic: [400, 254692],
    Bold: [700, 258648],
    BoldItalic: [700, 257176],
  }),
  ...family('Amiri', 'Arab', { Regular: [400, 421196], Bold: [700, 403996] }),
  ...family('Frank Ruhl Libre', 'Hebr', { Regular: [400, 70828], Bold: [700, 70904] }),
  ...family('Noto Sans Devanagari', 'Deva', { Regular: [400, 217048], Bold: [700, 217620] }),
  ...family('Noto Sans Thai', 'Thai', { Regular: [400, 47484], Bold: [700, 47480] }),
  ...family('Grenze Gotisch', 'Latn', { Regular: [400, 95192], SemiBold: [600, 95496] }),
];

export const readShipped = ({ file }: Pick<ShippedFace, 'file'>): Uint8Array =>
  readFileSync(shippedPath('fonts', file));

export const isShipped = (bytes: Uint8Array): boolean =>
  SHIPPED_FACES.some((face) => face.byteLength === bytes.length && Buffer.compare(readShipped(face), bytes) === 0);
