import { createHash } from 'node:crypto';
import { RecentMap, remember } from '../../base/cache.ts';
import type { ColourSpace } from './colour.ts';
import type { Dictionary, PdfFile, Ref } from './pdf-file.ts';

type ResourceKind = 'Font' | 'XObject' | 'ExtGState' | 'Shading' | 'Pattern';

/** An object that content refers to by name. The name is the same all through a file, so equal art is equal text. */
export interface Resource {
  readonly kind: ResourceKind;
  readonly name: string;
  readonly ref: Ref;
  /** Whether it, or anything in it, lets what is behind show through. */
  readonly transparent: boolean;
}

interface ResourceObject {
  readonly dictionary: Dictionary;
  readonly stream?: Uint8Array;
  readonly transparent?: boolean;
}

/** Something that has not been used while this many others were is written again, which keeps memory flat. */
const MOST_REMEMBERED = 20_000;
const LONGEST_PLAIN_KEY = 40;

/** The resources of one file. */
export class Resources {
  private readonly known = new RecentMap<string, Resource>(MOST_REMEMBERED);
  private count = 0;

  constructor(
    readonly file: PdfFile,
    readonly colours: ColourSpace,
  ) {}

  name(kind: ResourceKind, ref: Ref, transparent = false): Resource {
    return { kind, name: `${kind[0]}${(this.count++).toString(36)}`, ref, transparent };
  }

  /** Writes an object, unless one with the same `content` is in the file already. */
  shared(kind: ResourceKind, content: string, make: () => ResourceObject): Resource {
    const key = content.length > LONGEST_PLAIN_KEY ? createHash('sha256').update(content).digest('base64') : content;
    return remember(this.known, kind + key, () => {
      const { dictionary, stream, transparent } = make();
      return this.name(kind, this.file.add(dictionary, stream), transparent);
    });
  }

  opacity(alpha: number): Resource {
    const value = Math.round(alpha * 1000) / 1000;
    return this.shared('ExtGState', `${value}`, () => ({ dictionary: { ca: value, CA: value }, transparent: true }));
  }
}
