// Explains what does not fit on the paper.

import { unique } from '../../base/collections.ts';
import { describeSize, type Mm, parseLength, portrait, rounded } from '../../base/geometry.ts';
import { counted, grouped } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Component, Game } from '../../model/game.ts';
import {
  isFoldOver,
  isSilhouette,
  isTwoSided,
  type PrintSettings,
  type SheetSettings,
} from '../../model/print-settings.ts';
import { isSameSize, PAPER_SIZES } from '../../model/sizes.ts';
import { planSheet } from './plan.ts';
import type { Part, Sheet, Tiling } from './slots.ts';
import { MOST_TILES, planTiles } from './tiles.ts';

/** A piece that takes more sheets than this has most likely got the wrong unit. */
const MOST_USUAL_TILES = 100;

/** The tiles of a piece that does not fit on one sheet. Throws a `Fault` if it is not to be tiled, or cannot be. */
export function tilingOf(game: Game, { component, print }: Part): Tiling {
  const isTooLargeFlat = () => !planSheet(component, { ...print, backs: 'none' });
  const mayTile = print.backs !== 'standee' && (print.backs !== 'fold-over' || isTooLargeFlat());
  if (!mayTile || !(print.tile ?? component.isNamed)) throw tooLarge(game, component, print, mayTile);
  const tiling = planTiles({ component, print });
  if (tiling && (print.tile || tiling.tiles.length <= MOST_USUAL_TILES)) return tiling;
  const room = Math.min(print.paper.width, print.paper.height) - 2 * print.margin;
  if (room <= 0) throw tooLarge(game, component, print, false);
  const { settings } = component.isNamed ? component : game;
  if (!tiling && room < 3 * print.overlap) {
    const written = [settings.print, game.settings.print].find((own) => own?.overlap !== undefined);
    throw new Fault(
      'card-too-large',
      written ? placeOf(written, 'overlap') : placeOf(settings, 'size'),
      `tiles on ${print.paper.name} paper cannot overlap by ${rounded(print.overlap)} mm`,
      `give "overlap:" ${Math.floor(room / 3)}mm or less, or use larger paper`,
    );
  }
  const sheets = tiling ? tiling.tiles.length : `more than ${grouped(MOST_TILES)}`;
  throw new Fault(
    'card-too-large',
    placeOf(settings, 'size'),
    `a piece of ${describeSize(component.size)} would be tiled over ${sheets} sheets of ${print.paper.name} paper`,
    `check the unit of its size, or use larger paper${tiling ? '; "print: { tile: true }" prints it as it is' : ''}`,
  );
}

/** Says how the pieces on some sheets are tiled, and what would keep them whole if little is lacking. */
export function describeTiles(sheets: readonly Sheet[]): string[] {
  const tilings = unique(sheets.flatMap(({ tiled }) => (tiled?.tiling.side === 'face' ? [tiled.tiling] : [])));
  return tilings.map(({ component, print, tiles, columns, rows, key }) => {
    const grid = `${counted(tiles.length, 'tile')} (${columns} × ${rows})${key === 'sheet' ? ' and a key' : ''}`;
    const isApart = print.backs !== 'none' && !isTwoSided(print.backs);
    const remedies = [...nearMisses(component, print).remedies, ...smallerMat(component, print)];
    const whole = remedies.length > 0 ? `, but would fit one sheet with ${remedies.join(', or ')}` : '';
    const more = `${isApart ? ', with more for its back' : ''}${isSilhouette(print.marks) ? ', to cut by hand' : ''}`;
    return `"${component.name}" is in ${grid}${more}${whole}`;
  });
}

/** A mat that is as large as the paper fits only a printer with no margin, so this gives the size that fits any. */
function smallerMat(component: Component, print: SheetSettings): string[] {
  if (component.shape.kind !== 'rectangle' || !isSameSize(portrait(component.size), portrait(print.paper))) return [];
  const within = (side: Mm) => Math.floor(side - 2 * (print.margin + print.bleed));
  const size = { ...component.size, width: within(component.size.width), height: within(component.size.height) };
  if (!planSheet({ ...component, size }, print)) return [];
  return [`"size: ${size.width}x${size.height}mm" if the printer cannot reach the paper's edge`];
}

/** The settings that keep a piece off its paper, and how to change them. A gap lies only between pieces. */
function nearMisses(component: Component, print: SheetSettings) {
  const fitsWith = (changes: Partial<PrintSettings>) => planSheet(component, { ...print, ...changes }) !== undefined;
  const causes = (['bleed', 'margin'] as const).filter((name) => fitsWith({ [name]: 0 }));
  const most = (name: 'bleed' | 'margin') => {
    let tenths = Math.floor(10 * Math.min(print[name], print.paper.width));
    while (tenths > 0 && !fitsWith({ [name]: tenths / 10 })) tenths--;
    return `--${name} ${tenths / 10}mm${tenths > 0 ? ' or less' : ''}`;
  };
  const isFolded = print.backs === 'gutterfold' || isFoldOver(print.backs);
  const remedies = [
    ...causes.map(most),
    ...(causes.length === 0 && fitsWith({ bleed: 0, margin: 0 }) ? ['less --bleed and less --margin'] : []),
    ...(isFolded && fitsWith({ backs: 'separate' }) ? ['--backs separate'] : []),
    ...(print.orientation && fitsWith({ orientation: undefined }) ? ['no fixed orientation'] : []),
    ...(isSilhouette(print.marks) && fitsWith({ markInset: undefined }) ? ['less --mark-inset'] : []),
    ...(isSilhouette(print.marks) && fitsWith({ marks: 'margin' }) ? ['--marks margin'] : []),
  ];
  return { causes, remedies, isFolded };
}

/** Says why not even one piece fits, and what would. */
function tooLarge({ settings }: Game, component: Component, print: SheetSettings, mayTile: boolean): Fault {
  const { causes, remedies, isFolded } = nearMisses(component, print);
  const [larger] =
    Object.entries(PAPER_SIZES)
      .sort(([, one], [, other]) => one.width * one.height - other.width * other.height)
      .find(([name, paper]) => planSheet(component, { ...print, paper: { name, ...paper } })) ?? [];
  remedies.push(`larger paper${larger ? `, as in --paper ${larger}` : ' with --paper'}`);
  if (mayTile) remedies.push('"print: { tile: true }" to spread it over several sheets');
  const bleed = print.bleed > 0 ? ` with ${rounded(print.bleed)} mm of bleed` : '';
  const what = `a ${component.isNamed ? 'piece' : 'card'} of ${describeSize(component.size)}${bleed}${isFolded ? ' beside its back' : ''}`;
  const [written] = causes.flatMap((name) =>
    [component.settings.print ?? {}, settings.print ?? {}]
      .filter((own) => parseLength(String(own[name])) === print[name])
      .map((own) => placeOf(own, name)),
  );
  return new Fault(
    'card-too-large',
    written ?? placeOf(component.settings, 'size'),
    `${what} does not fit on ${print.paper.name} paper with a margin of ${rounded(print.margin)} mm`,
    `use ${remedies.join(', or ')}`,
  );
}
