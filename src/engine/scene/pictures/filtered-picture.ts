import { createHash } from 'node:crypto';
import type { Size } from '../../base/geometry.ts';
import type { Pixels } from './sharp.ts';
import { PictureSource } from './source.ts';

/** Another picture with its pixels changed. */
export class FilteredPicture extends PictureSource {
  /** `recipe` names all that `filter` depends on, since prepared pictures are kept between runs. */
  constructor(
    private readonly original: PictureSource,
    private readonly recipe: string,
    private readonly filter: (pixels: Pixels) => Promise<Pixels>,
  ) {
    super(original.name, original.place, original.context, original.header);
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    const pixels = await this.original.decode(size);
    return pixels && this.filter(pixels);
  }

  async digest(): Promise<string> {
    const digest = await this.original.digest();
    return digest && createHash('sha256').update(`${this.recipe} ${digest}`).digest('hex');
  }
}
