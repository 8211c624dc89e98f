// How the pieces of a component are cut, in the words of a proof, a diff and a sign-off.

import { describeSize, rounded } from '../base/geometry.ts';
import { type Component, type Game, usualCorner } from './game.ts';
import { nounFor } from './piece-kind.ts';

const CUT_PARTS = ['size', 'shape', 'corner', 'outline'] as const;

/** A plain rectangle has only a size. `outline` is the fingerprint of a drawn shape. */
export type Cut = Partial<Record<(typeof CUT_PARTS)[number], string>>;

/** A setting of a piece's component that differs between two versions. */
export interface PieceChange {
  readonly setting: keyof Cut | 'component';
  readonly old: string | null;
  readonly new: string | null;
}

export const hasComponents = ({ components }: Game): boolean => components.some(({ isNamed }) => isNamed);

/** Not all the pieces of a game with components are cards. */
export const nounOf = (game: Game): string => nounFor(game.components.map((component) => ({ component })));

export function cutInWords({ size, shape, isNamed }: Component): Cut {
  const across = `${rounded(Math.min(size.width, size.height))} mm`;
  const radius = (corner: number, usual: number) =>
    rounded(corner) === rounded(usual) ? undefined : `${rounded(corner)} mm`;
  switch (shape.kind) {
    case 'rectangle':
      return { size: describeSize(size), corner: radius(shape.corner, usualCorner(size, isNamed)) };
    case 'circle':
      return { size: across, shape: 'circle' };
    case 'hexagon': {
      const way = size.width > size.height ? 'flat-topped' : 'pointed';
      return { size: across, shape: `${way} hexagon`, corner: radius(shape.corner, 0) };
    }
    case 'outline':
      return { size: describeSize(size), shape: 'outline' };
  }
}

/** As in `20 mm circle`. */
export function describeCut(component: Component): string {
  const { size, shape, corner } = cutInWords(component);
  return [size, shape].filter(Boolean).join(' ') + (corner ? `, with corners of ${corner}` : '');
}

/** A new shape has a new outline too, which goes without saying. */
export function cutChanges(then: Cut, now: Cut): PieceChange[] {
  return CUT_PARTS.filter((part) => then[part] !== now[part] && (part !== 'outline' || then.shape === now.shape)).map(
    (setting) => {
      const usual = setting === 'shape' ? 'rectangle' : null;
      return { setting, old: then[setting] ?? usual, new: now[setting] ?? usual };
    },
  );
}

export const isCutAnew = (changes: readonly PieceChange[]) => changes.some(({ setting }) => setting !== 'component');

/** As in `size changed from 20 mm to 25 mm`. */
export const describePieceChange = ({ setting, old, new: fresh }: PieceChange): string =>
  setting === 'outline'
    ? 'outline changed'
    : `${setting} changed from ${old ?? 'the usual radius'} to ${fresh ?? 'the usual radius'}`;
