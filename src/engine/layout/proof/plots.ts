// Draws the bars of the proof's summary.
import { BLACK, type Colour, lightness, mix, WHITE } from '../../base/colour.ts';
import { type Box, type Mm, rectangle } from '../../base/geometry.ts';
import { grouped } from '../../base/messages.ts';
import { group, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import { gap, sliceOf } from '../paginate.ts';
import type { Bar } from './statistics.ts';
import {
  COLOURS,
  drawAt,
  type ProofGalley,
  rule,
  SIZES,
  SMALL,
  STYLES,
  type StyledText,
  sideBySide,
  unbroken,
} from './typesetting.ts';

const PLOT_HEIGHT: Mm = 30;
const BAR_HEIGHT: Mm = 2.6;
const FIGURE_WIDTH: Mm = 10;

const mostIn = (bars: readonly Bar[]) => bars.reduce((most, { copies }) => Math.max(most, copies), 1);

/** A tint inside a line takes little ink, and the line keeps a white bar in sight. */
const bar = (box: Box, colour: Colour = COLOURS.blue): SceneNode => ({
  kind: 'shape',
  path: rectangle(box),
  fill: mix(colour, WHITE, 0.6),
  stroke: solidStroke(0.2, lightness(colour) > 0.8 ? mix(colour, BLACK, 0.4) : colour),
});

/** Upright bars, each with its copies above it and its label below. */
export function writeColumnPlot(galley: ProofGalley, bars: readonly Bar[]): void {
  const { typesetter, width } = galley;
  const step = Math.min(width / bars.length, 16);
  const most = mostIn(bars);
  const centred = (words: StyledText) => typesetter.lines(words, step, { ...SMALL, align: 'center' });
  const top = 4.5;
  const nodes = bars.flatMap(({ copies }, index) => {
    if (copies === 0) return [];
    const height = (PLOT_HEIGHT * copies) / most;
    const [x, y] = [index * step, top + PLOT_HEIGHT - height];
    const count = unbroken(centred(grouped(copies)));
    return [bar({ x: x + step * 0.15, y, width: step * 0.7, height }), ...drawAt(count, x, y - count.height - 0.2)];
  });
  const labels = bars.map(({ label }, index) => ({ x: index * step, slices: centred([[label, STYLES.quiet]]) }));
  const plot = sliceOf(group(nodes), top + PLOT_HEIGHT);
  galley.add([unbroken([plot, rule(step * bars.length, COLOURS.grey), gap(0.5), ...sideBySide(...labels), gap(1)])]);
}

/** A table of cards and copies, with a horizontal bar for the copies. */
export function writeBarPlot(galley: ProofGalley, bars: readonly Bar[], things: string): void {
  const { typesetter, width } = galley;
  const labelWidth = Math.min(50, width * 0.42);
  const barAt = labelWidth + 2 * FIGURE_WIDTH + 2;
  const most = mostIn(bars);
  const figures = (texts: readonly StyledText[], size?: Mm) =>
    texts.map((words, index) => ({
      x: labelWidth + index * FIGURE_WIDTH,
      slices: typesetter.lines(words, FIGURE_WIDTH, { size, align: 'right' }),
    }));
  galley.addKept(sideBySide(...figures([[[things, STYLES.aside]], [['copies', STYLES.aside]]], SIZES.small)));
  for (const { label, cards, copies, colour } of bars) {
    const box = { x: 0, y: 0, width: ((width - barAt) * copies) / most, height: BAR_HEIGHT };
    const level = copies > 0 ? [sliceOf(bar(box, colour), BAR_HEIGHT)] : [];
    const name = typesetter.lines(label, labelWidth, { isData: true, align: 'left' });
    galley.add(
      sideBySide({ x: 0, slices: name }, ...figures([grouped(cards), grouped(copies)]), { x: barAt, slices: level }),
    );
  }
}

export function writeProgress(galley: ProofGalley, done: number, of: number): void {
  const box = { x: 0, y: 0, width: galley.width, height: BAR_HEIGHT };
  const track = stroked(rectangle(box), solidStroke(0.2, COLOURS.rule));
  const progress = done > 0 ? [bar({ ...box, width: (box.width * done) / of }, COLOURS.green)] : [];
  galley.add([gap(1), sliceOf(group([track, ...progress]), BAR_HEIGHT), gap(1.5)]);
}
