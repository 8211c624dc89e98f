import type { Mm } from '../../base/geometry.ts';
import { abreast, type Block, type Column, gap, kept, rule, TICK_BOX, tickBox } from './blocks.ts';
import type { Lettering, Setting, Words } from './lettering.ts';
import { SIZES, VOICES } from './style.ts';

const LABEL_GAP: Mm = 2;
const WIDEST_LABEL: Mm = 24;
const CHOICE_WIDTH: Mm = 18.5;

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

  /** A label, and boxes to tick, as many to a line as fit. */
  choices(label: string, choices: readonly string[]): void {
    const { lettering, labelWidth, width } = this;
    let columns: Column[] = [{ x: 0, blocks: lettering.lines([[label, VOICES.quiet]], labelWidth) }];
    let x = labelWidth;
    const endLine = () => {
      this.add(kept([gap(0.6), ...abreast(...columns)]));
      [columns, x] = [[], labelWidth];
    };
    for (const choice of choices) {
      const words = lettering.line(choice, VOICES.plain, CHOICE_WIDTH);
      const indent = TICK_BOX + 1.2;
      if (x + indent + words.width > width) endLine();
      columns.push({ x, blocks: [tickBox] }, { x: x + indent, blocks: [words] });
      x += CHOICE_WIDTH;
    }
    endLine();
  }
}
