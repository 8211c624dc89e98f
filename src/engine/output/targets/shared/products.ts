// What the printers of pictures make. The figures are from two open-source tools, which CREDITS.md names.

import { parseSize, type Size } from '../../../base/geometry.ts';
import type { PieceKind } from '../../../model/piece-kind.ts';

export interface Product {
  readonly name: string;
  readonly kind: PieceKind;
  readonly shape: 'rectangle' | 'circle' | 'hexagon';
  /** The box around the cut piece, as the vendor states it. Its hexagons have a flat top. */
  readonly cut: string;
  readonly size: Size;
  /** Of the whole file, at 300 dpi. The piece is in its middle. */
  readonly pixels: Size;
  readonly isOneSided?: boolean;
  readonly mostInDeck?: number;
}

export interface Vendor {
  /** The name of its target. */
  readonly key: 'gamecrafter' | 'mpc';
  readonly who: string;
  /** How far past the trim art must reach, and how far inside it text must stay. */
  readonly bleedPixels: number;
  readonly safePixels: number;
  /** Of two that suit a piece equally, the first is the usual one. */
  readonly products: readonly Product[];
}

type Row = readonly [name: string, cut: string, width: number, height: number, more?: Partial<Product>];

const products = (kind: PieceKind, shape: Product['shape'], rows: readonly Row[]): Product[] =>
  rows.flatMap(([name, cut, width, height, more]) => {
    const size = parseSize(cut);
    return size ? { name, kind, shape, cut, size, pixels: { width, height }, ...more } : [];
  });

const ONE_SIDE = { isOneSided: true };
const upTo = (mostInDeck: number) => ({ mostInDeck });

export const GAME_CRAFTER: Vendor = {
  key: 'gamecrafter',
  who: 'The Game Crafter',
  bleedPixels: 37.5,
  safePixels: 37.5,
  products: [
    ...products('card', 'rectangle', [
      ['Micro Deck', '1.25x1.75in', 450, 600],
      ['Mini Deck', '1.75x2.5in', 600, 825],
      ['Domino Deck', '1.75x3.5in', 600, 1125],
      ['Business Deck', '2x3.5in', 675, 1125],
      ['Mint Tin Deck', '52x87mm', 750, 1125],
      ['US Game Deck', '56x87mm', 750, 1125],
      ['Bridge Deck', '2.25x3.5in', 750, 1125],
      ['Euro Poker Deck', '63x88mm', 825, 1125],
      ['Poker Deck', '2.5x3.5in', 825, 1125],
      ['Tarot Deck', '2.75x4.75in', 900, 1500],
      ['Divider Deck', '3x3.5in', 975, 1125],
      ['Jumbo Deck', '3.5x5.5in', 1125, 1725],
      ['Small Square Deck', '2.5x2.5in', 825, 825],
      ['Euro Square Deck', '70x70mm', 900, 900],
      ['Square Deck', '3.5x3.5in', 1125, 1125],
    ]),
    ...products('card', 'circle', [['Circle Deck', '3.5x3.5in', 1125, 1125]]),
    ...products('card', 'hexagon', [['Hex Deck', '3.75x3.25in', 1200, 1050]]),
    ...products('tile', 'rectangle', [
      ['Small Square Chit', '0.5x0.5in', 225, 225],
      ['Medium Square Chit', '0.75x0.75in', 300, 300],
      ['Square Shard', '0.75x0.75in', 300, 300],
      ['Large Square Chit', '1x1in', 375, 375],
      ['Domino Chit', '1x2in', 375, 675],
      ['Strip Chit', '1x3in', 375, 975],
      ['Mini Square Tile', '1.25x1.25in', 450, 450],
      ['Small Square Tile', '2x2in', 675, 675],
      ['Medium Square Tile', '2.5x2.5in', 825, 825],
      ['Large Square Tile', '3.5x3.5in', 1125, 1125],
      ['Domino Tile', '2x4in', 675, 1275],
    ]),
    ...products('tile', 'circle', [
      ['Small Circle Chit', '0.5x0.5in', 225, 225],
      ['Medium Circle Chit', '0.75x0.75in', 300, 300],
      ['Circle Shard', '0.75x0.75in', 300, 300],
      ['Large Circle Chit', '1x1in', 375, 375],
      ['Mini Circle Tile', '1.25x1.25in', 450, 450],
    ]),
    ...products('tile', 'hexagon', [
      ['Hex Shard', '0.75x0.66in', 300, 300],
      ['Mini Hex Tile', '1.25x1.08in', 450, 450],
      ['Small Hex Tile', '2x1.75in', 675, 600],
      ['Medium Hex Tile', '2.5x2.2in', 825, 750],
      ['Large Hex Tile', '3.75x3.25in', 1200, 1050],
    ]),
    ...products('mat', 'rectangle', [
      ['Placard Mat', '4x3in', 1275, 975],
      ['US Game Mat', '3.25x4.5in', 1050, 1425],
      ['Postcard Mat', '6x4in', 1875, 1275],
      ['Sliver Mat', '2x8in', 675, 2475],
      ['Strip Mat', '2x10in', 675, 3075],
      ['Domino Mat', '4x8in', 1275, 2475],
      ['Skinny Mat', '4x10in', 1275, 3075],
      ['Half Mat', '5x10in', 1575, 3075],
      ['Small Square Mat', '4x4in', 1275, 1275],
      ['Quarter Mat', '5x5in', 1575, 1575],
      ['Square Mat', '8x8in', 2475, 2475],
      ['Large Square Mat', '10x10in', 3075, 3075],
      ['Big Mat', '10x16in', 3075, 4875],
      ['Small Game Mat', '10x16in', 3075, 4875, ONE_SIDE],
      ['Medium Game Mat', '24x14in', 7275, 4275, ONE_SIDE],
    ]),
    ...products('mat', 'hexagon', [
      ['Hex Mat', '5.25x4.5in', 1650, 1425],
      ['Large Hex Mat', '9.5x8.25in', 2925, 2550],
    ]),
    ...products('board', 'rectangle', [
      ['Sliver Board', '2x8in', 675, 2475],
      ['Strip Board', '2x10in', 675, 3075],
      ['Domino Board', '4x8in', 1275, 2475],
      ['Skinny Board', '4x10in', 1275, 3075],
      ['Half Board', '5x10in', 1575, 3075],
      ['Small Square Board', '4x4in', 1275, 1275],
      ['Quarter Board', '5x5in', 1575, 1575],
      ['Square Board', '8x8in', 2475, 2475],
      ['Large Square Board', '10x10in', 3075, 3075],
      ['Accordion Board', '8x16in', 2475, 4875],
      ['Bi Fold Board', '9x18in', 2775, 5475, ONE_SIDE],
      ['Medium Six Fold Board', '16x16in', 4875, 4875, ONE_SIDE],
      ['Quad Fold Board', '18x18in', 5475, 5475, ONE_SIDE],
      ['Large Quad Fold Board', '20x20in', 6075, 6075, ONE_SIDE],
      ['Six Fold Board', '27x18in', 8175, 5475, ONE_SIDE],
    ]),
  ],
};

export const MPC: Vendor = {
  key: 'mpc',
  who: 'MakePlayingCards',
  bleedPixels: 36,
  safePixels: 36,
  products: [
    ...products('card', 'rectangle', [
      ['Micro Cards', '1.25x1.75in', 447, 597, upTo(360)],
      ['Mini American Cards', '41x63mm', 555, 816, upTo(270)],
      ['Mini European Cards', '44x67mm', 591, 864, upTo(252)],
      ['Mini Cards', '1.75x2.5in', 597, 822, upTo(252)],
      ['Domino Cards', '1.75x3.5in', 597, 1122, upTo(288)],
      ['Business Cards', '2x3.5in', 672, 1122, upTo(273)],
      ['US Game Cards', '2.2x3.43in', 732, 1101, upTo(300)],
      ['Bridge Cards', '2.25x3.5in', 747, 1122, upTo(612)],
      ['Skat Cards', '59x91mm', 768, 1146, upTo(612)],
      ['Trump Cards', '2.44x3.93in', 804, 1251, upTo(440)],
      ['Game Cards', '63x88mm', 816, 1110, upTo(612)],
      ['Poker Cards', '2.5x3.5in', 822, 1122, upTo(612)],
      ['Tarot Cards', '2.75x4.75in', 897, 1497, upTo(160)],
      ['Jumbo Cards', '3.5x5in', 1122, 1572, upTo(105)],
      ['Big Cards', '3.5x5.75in', 1122, 1797, upTo(92)],
      ['Photo Size Cards', '4x6in', 1272, 1872, upTo(180)],
      ['Giant Cards', '5x7in', 1572, 2172, upTo(100)],
      ['Small Square Cards', '2x2in', 672, 672, upTo(480)],
      ['Square Cards 2.5 in', '2.5x2.5in', 822, 822, upTo(240)],
      ['Square Cards 70 mm', '2.75x2.75in', 897, 897, upTo(612)],
      ['Square Cards 89 mm', '3.5x3.5in', 1122, 1122, upTo(156)],
    ]),
    ...products('card', 'circle', [['Circle Cards', '3.5x3.5in', 1122, 1122, upTo(156)]]),
    ...products('card', 'hexagon', [
      ['Small Hex Cards', '2.54x2.2in', 846, 732, upTo(560)],
      ['Medium Hex Cards', '3x2.6in', 984, 852, upTo(480)],
      ['Hex Cards', '3.7x3.25in', 1182, 1047, upTo(156)],
    ]),
  ],
};
