import type { Mm } from '../../core/geometry.ts';
import { abreast, type Block, gap, kept, rule, TICK_BOX, tickBox } from './blocks.ts';
import type { Lettering, Setting, Words } from './lettering.ts';
import { SIZES, VOICES } from './style.ts';

const LABEL_GAP: Mm = 2;
const WIDEST_LABEL: Mm = 24;

/** A column of text that is being written, before it is cut into pages. */
export class Galley {
  readonly blocks: Block[] = [];

  constructor(
    readonly lettering: Lettering,
    readonly width: Mm,
    private readonly labelWidth = Math.min(WIDEST_LABEL, width * 0.28),
  ) {}

  add(blocks: readonly Block[]): void {
    for (const block of blocks) this.blocks.push(block);
  }

  space(height: Mm): void {
    if (this.blocks.length > 0) this.add([gap(height)]);
  }

  heading(text: string): void {
    this.space(3);
    const lines = this.lettering.lines([[text, VOICES.heading]], this.width, { size: SIZES.small });
    this.add(kept([...lines, gap(0.3), rule(this.width), gap(0.9)]));
  }

  text(words: Words, setting?: Setting): void {
    this.add(this.lettering.lines(words, this.width, setting));
  }

  row(label: string, words: Words, setting?: Setting): void {
    const { lettering, labelWidth, width } = this;
    const labels = lettering.lines([[label, VOICES.quiet]], labelWidth - LABEL_GAP);
    const values = lettering.lines(words, width - labelWidth, setting);
    this.add([...abreast({ x: 0, blocks: labels }, { x: labelWidth, blocks: values }), gap(0.4)]);
  }

  /** Paragraphs beside one box to tick. */
  task(...paragraphs: readonly Words[]): void {
    const x = TICK_BOX + LABEL_GAP;
    const blocks = paragraphs.flatMap((words) => this.lettering.lines(words, this.width - x));
    const lines = abreast({ x: 0, blocks: [tickBox] }, { x, blocks });
    this.add([...kept(lines.slice(0, paragraphs.length - 1)), ...lines.slice(paragraphs.length - 1), gap(0.8)]);
  }

  /** Boxes to tick, as many to a line as fit. */
  choices(labels: readonly string[]): void {
    const step = 20;
    const perLine = Math.max(1, Math.floor(this.width / step));
    for (let first = 0; first < labels.length; first += perLine) {
      const columns = labels.slice(first, first + perLine).flatMap((label, index) => [
        { x: index * step, blocks: [tickBox] },
        { x: index * step + TICK_BOX + 1.5, blocks: this.lettering.lines(label, step) },
      ]);
      this.add(kept([gap(0.8), ...abreast(...columns)]));
    }
  }
}
