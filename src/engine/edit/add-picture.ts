import { extname } from 'pathe';
import { sameBytes } from '../base/bytes.ts';
import { isPrintablePicture, pictureName } from '../base/picture-paths.ts';
import { UsageError } from '../base/problems.ts';
import { slug } from '../base/strings.ts';
import { readHeader } from '../scene/pictures/library.ts';
import type { Draft } from './draft.ts';

/** A file from the user's computer. */
export interface NewPicture {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** What the user picked: the path of one of the deck's pictures, or a file that is not in the deck yet. */
export type PickedPicture = string | NewPicture;

const FORMATS_HINT = 'save it as PNG, JPEG, WebP or SVG';
/** Windows allows no file of these names. */
const RESERVED = /^(con|prn|aux|nul|(com|lpt)\d)$/;

/**
 * Gives the path to write for a picture. A new one is copied into the draft, under a name that no other file in `folder`
 * has in any letter case. If it is there already, byte for byte, that copy is used.
 */
export async function addPicture(draft: Draft, picked: PickedPicture, folder = 'art'): Promise<string> {
  if (typeof picked === 'string') return picked;
  if (!isPrintablePicture(picked.name))
    throw new UsageError(`${picked.name} is not a picture that can be printed`, FORMATS_HINT);
  const stem = slug(pictureName(picked.name), 'picture').replace(RESERVED, '$&-picture');
  const whole = `${draft.folder}/${folder}`;
  const { files } = draft.host;
  const kind = files.status(whole)?.kind;
  if (kind && kind !== 'folder') throw new UsageError(`${folder} is not a folder`, 'rename that file, and try again');
  const entries = kind ? files.list(whole) : [];
  for (let count = 1; ; count++) {
    const name = `${stem}${count > 1 ? `-${count}` : ''}${extname(picked.name).toLowerCase()}`;
    const taken = entries.find((entry) => entry.name.normalize('NFC').toLowerCase() === name);
    const path = `${folder}/${taken?.name ?? name}`;
    if (taken?.kind === 'file' && sameBytes(draft.bytes(path), picked.bytes)) return path;
    if (taken) continue;
    draft.write(path, picked.bytes);
    await refuseDamaged(draft, path, picked);
    return path;
  }
}

async function refuseDamaged({ host, folder }: Draft, path: string, { name, bytes }: NewPicture): Promise<void> {
  if (/\.svg$/.test(path)) {
    if (/<(\w+:)?svg/.test(new TextDecoder().decode(bytes).replaceAll('\0', ''))) return;
    throw new UsageError(`${name} is not an SVG drawing`, FORMATS_HINT);
  }
  const header = await readHeader(host, `${folder}/${path}`);
  if (!('width' in header)) throw new UsageError(`${name} ${header[1]}`, header[2]);
}
