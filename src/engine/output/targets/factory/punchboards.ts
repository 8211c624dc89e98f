// The pages of punchboards, and of their dies.

import { groupBy } from '../../../base/collections.ts';
import { parseColour, WHITE } from '../../../base/colour.ts';
import { boxOf, fromPoints, grow, type Mm, rectangle } from '../../../base/geometry.ts';
import { counted } from '../../../base/messages.ts';
import { columnLetters } from '../../../formats/table.ts';
import { setPlain } from '../../../layout/plain-text.ts';
import { copiesIn } from '../../../layout/selection.ts';
import { copiesOf, placer } from '../../../layout/sheets/card-sheets.ts';
import { type Punchboard, planPunchboards } from '../../../layout/sheets/punchboards.ts';
import { placedSide, type Sheet, toPage } from '../../../layout/sheets/slots.ts';
import type { Component, Side } from '../../../model/game.ts';
import { filled, type Group, group, moved, type Page, type SceneNode, stroked } from '../../../scene/nodes.ts';
import { onPlate } from '../../../scene/plates.ts';
import { Typesetter } from '../../../text/typesetter.ts';
import { cutAndScoreLines, DIE_STROKE, diePlateOf } from '../../press/die.ts';
import { describeSheets } from '../shared/cut-sheets.ts';
import type { ExportJob, GameJob } from '../shared/target.ts';

/** The paper outside the bleed, which holds the label. */
const SLUG: Mm = 7;
const LABEL = { size: fromPoints(8), minSize: fromPoints(4), maxLines: 1, align: 'left' } as const;

/** The layout that some sheets share. */
interface Die {
  /** A letter. */
  readonly name: string;
  readonly sheet: Sheet;
  /** From 1. */
  readonly numbers: readonly number[];
}

/** All the punchboards of one box. */
export class Punchboards {
  readonly sheets: readonly Sheet[];
  readonly dies: readonly Die[];
  /** The slots that no piece needs. They are cut all the same. */
  readonly blanks: number;
  readonly sides: readonly Side[];
  /** What is printed between the pieces. */
  readonly ground: readonly SceneNode[];
  /** The label is for the factory, so it is the same in every language. */
  private readonly english: Typesetter;

  constructor(
    private readonly job: GameJob,
    readonly board: Punchboard,
    private readonly parts: readonly ExportJob[],
  ) {
    const { backed, fonts } = job.edition.project;
    this.sheets = planPunchboards(board, new Map(parts.map(({ component, cards }) => [component, copiesIn(cards)])));
    const alike = groupBy(this.sheets.entries(), ([, sheet]) => sheet);
    this.dies = [...alike].map(([sheet, all], at) => ({
      name: columnLetters(at),
      sheet,
      numbers: all.map(([index]) => index + 1),
    }));
    this.blanks = this.sheets.flatMap(({ slots }) => slots).length - copiesIn(parts.flatMap(({ cards }) => cards));
    this.sides = parts.some(({ component }) => backed.has(component.name)) ? ['face', 'back'] : ['face'];
    const colour = parseColour(job.edition.game.settings.punchboard?.colour ?? '');
    this.ground = colour ? [filled(rectangle(grow(boxOf(board.size), board.bleed)), colour)] : [];
    this.english = new Typesetter(fonts, { language: 'en' });
  }

  describe(): string {
    const blanks = this.blanks > 0 ? `, with ${counted(this.blanks, 'blank piece')}` : '';
    return `${counted(this.sheets.length, 'sheet')} on ${counted(this.dies.length, 'die')}${blanks}`;
  }

  /** The numbers of the sheets that hold a component's pieces. */
  sheetsWith(component: Component): number[] {
    let left = copiesIn(this.parts.find((part) => part.component === component)?.cards ?? []);
    return this.sheets.flatMap(({ slots }, at) => {
      const held = Math.min(left, slots.filter((slot) => slot.component === component).length);
      left -= held;
      return held > 0 ? at + 1 : [];
    });
  }

  /** These sides of each sheet in turn. */
  *pages(sides: readonly Side[], hasDie: boolean): Generator<Page> {
    const { edition } = this.job;
    const queues = new Map(
      this.parts.map(({ component, cards }) => {
        const copies = cards.map(({ card, copies }) => ({
          copies,
          face: () => edition.face(card),
          back: () => edition.back(card),
        }));
        return [component, { left: copiesIn(cards), copies: copiesOf(copies) }];
      }),
    );
    for (const { name, sheet, numbers } of this.dies) {
      for (const number of numbers) {
        const filling = sheet.slots.flatMap((slot) => {
          const queue = queues.get(slot.component);
          return queue && queue.left-- > 0 ? { slot, piece: queue.copies.next().value } : [];
        });
        for (const side of sides) {
          const pieces = filling
            .filter(({ slot }) => side === 'face' || edition.project.backed.has(slot.component.name))
            .map(({ slot, piece }) =>
              placer(placedSide(slot, side, sheet))(this.onPaper(piece[side](), slot.component)),
            );
          const die = hasDie ? [onPlate(diePlateOf(edition.game), linesOf(sheet, side))] : [];
          const label = `Sheet ${number} of ${this.sheets.length} · ${side === 'face' ? 'front' : 'back'} · die ${name}, for ${describeSheets(numbers)}`;
          yield this.page([...this.ground, ...pieces, ...die], label);
        }
      }
    }
  }

  /** It lies exactly over the fronts. */
  diePage({ name, sheet, numbers }: Die, stroke = DIE_STROKE): Page {
    return this.page(
      linesOf(sheet, 'face', stroke),
      `Die ${name}, for ${describeSheets(numbers)} · seen from the front`,
    );
  }

  /** The ground must not show where a piece leaves its paper bare. */
  private onPaper(drawn: Group, { size }: Component): Group {
    const paper = filled(rectangle(grow(boxOf(size), this.board.gap)), WHITE);
    return this.ground.length > 0 ? group([paper, drawn]) : drawn;
  }

  private page(nodes: readonly SceneNode[], text: string): Page {
    const { size, bleed } = this.board;
    const { node, height } = setPlain(this.english, [{ text }], { ...LABEL, width: size.width });
    const label = moved(node, 0, -bleed - (SLUG + height) / 2);
    return { width: size.width, height: size.height, bleed, slug: SLUG, nodes: [...nodes, label] };
  }
}

/** The sheet's own outline, and every cut and score inside it. */
const linesOf = ({ page, slots }: Sheet, side: Side, stroke = DIE_STROKE): SceneNode[] => [
  stroked(rectangle(boxOf(page)), stroke),
  ...slots.map(({ component, front, back }) =>
    group(cutAndScoreLines(component, side, stroke), {
      transform: toPage(component.size, side === 'face' ? front : back),
    }),
  ),
];
