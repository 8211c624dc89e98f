import { BLACK, type Colour, lightness, mix, WHITE } from '../../base/colour.ts';
import type { Box, Mm } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { abreast, type Block, gap, kept, rule, stacked } from './blocks.ts';
import type { Galley } from './galley.ts';
import type { Words } from './lettering.ts';
import type { Bar } from './statistics.ts';
import { COLOURS, SIZES, VOICES } from './style.ts';

const SMALL = { size: SIZES.small };
const PLOT_HEIGHT: Mm = 30;
const BAR_HEIGHT: Mm = 2.6;
const FIGURE_WIDTH: Mm = 10;

const figure = (count: number) => count.toLocaleString('en');

const mostIn = (bars: readonly Bar[]) => bars.reduce((most, { copies }) => Math.max(most, copies), 1);

/** A tint inside a line takes little ink, and the line keeps a white bar in sight. */
const bar = (box: Box, colour: Colour = COLOURS.blue): SceneNode => ({
  kind: 'shape',
  path: rectangle(box),
  fill: mix(colour, WHITE, 0.6),
  stroke: solidStroke(0.2, lightness(colour) > 0.8 ? mix(colour, BLACK, 0.4) : colour),
});

/** Upright bars, each with its copies above it and its label below. */
export function writeColumns(galley: Galley, bars: readonly Bar[]): void {
  const { lettering, width } = galley;
  const step = Math.min(width / bars.length, 16);
  const most = mostIn(bars);
  const centred = (words: Words) => lettering.lines(words, step, { ...SMALL, align: 'center' });
  const top = 4.5;
  const nodes = bars.flatMap(({ copies }, index) => {
    if (copies === 0) return [];
    const height = (PLOT_HEIGHT * copies) / most;
    const [x, y] = [index * step, top + PLOT_HEIGHT - height];
    const count = stacked(centred(figure(copies)));
    return [bar({ x: x + step * 0.15, y, width: step * 0.7, height }), moved(count.node, x, y - count.height - 0.2)];
  });
  const labels = bars.map(({ label }, index) => ({ x: index * step, blocks: centred([[label, VOICES.quiet]]) }));
  const plot = { height: top + PLOT_HEIGHT, node: group(nodes) };
  galley.add([stacked([plot, rule(step * bars.length, COLOURS.grey), gap(0.5), ...abreast(...labels), gap(1)])]);
}

/** A table of cards and copies, with a level bar for the copies. */
export function writeBars(galley: Galley, bars: readonly Bar[]): void {
  const { lettering, width } = galley;
  const labelWidth = Math.min(50, width * 0.42);
  const barAt = labelWidth + 2 * FIGURE_WIDTH + 2;
  const most = mostIn(bars);
  const figures = (texts: readonly Words[], size?: Mm) =>
    texts.map((words, index) => ({
      x: labelWidth + index * FIGURE_WIDTH,
      blocks: lettering.lines(words, FIGURE_WIDTH, { size, align: 'right' }),
    }));
  galley.add(kept(abreast(...figures([[['cards', VOICES.aside]], [['copies', VOICES.aside]]], SIZES.small))));
  for (const { label, cards, copies, colour } of bars) {
    const box = { x: 0, y: 0, width: ((width - barAt) * copies) / most, height: BAR_HEIGHT };
    const level: Block[] = copies > 0 ? [{ height: BAR_HEIGHT, node: bar(box, colour) }] : [];
    const name = lettering.lines(label, labelWidth, { isData: true, align: 'left' });
    galley.add(
      abreast({ x: 0, blocks: name }, ...figures([figure(cards), figure(copies)]), { x: barAt, blocks: level }),
    );
  }
}

/** How much of something is done. */
export function writeProgress(galley: Galley, done: number, of: number): void {
  const box = { x: 0, y: 0, width: galley.width, height: BAR_HEIGHT };
  const track: SceneNode = { kind: 'shape', path: rectangle(box), stroke: solidStroke(0.2, COLOURS.rule) };
  const filled = done > 0 ? [bar({ ...box, width: (box.width * done) / of }, COLOURS.green)] : [];
  galley.add([gap(1), { height: BAR_HEIGHT, node: group([track, ...filled]) }, gap(1.5)]);
}
