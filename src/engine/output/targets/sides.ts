import { remember } from '../../base/cache.ts';
import { quarterTurn, type Size, turned } from '../../base/geometry.ts';
import type { Card } from '../../model/game.ts';
import { type Group, group } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { Side } from '../../template/templates.ts';
import type { Target } from './target.ts';

export interface Sides {
  readonly size: Size;
  face(card: Card): Group;
  back(card: Card): Group;
}

export const sidesOf = (edition: Edition): Sides => ({
  size: edition.game.size,
  face: (card) => edition.face(card),
  back: (card) => edition.back(card),
});

/** Vendors take every card upright, so one that is drawn lying down is turned. */
export function uprightSides(edition: Edition): Sides {
  const sides = sidesOf(edition);
  if (sides.size.width <= sides.size.height) return sides;
  const size = turned(sides.size);
  const known = new WeakMap<Group, Group>();
  const upright = (side: Side) => (card: Card) => {
    const drawn = sides[side](card);
    return remember(known, drawn, () => group([drawn], { transform: quarterTurn(size, side) }));
  };
  return { size, face: upright('face'), back: upright('back') };
}

/** The sides of a card that a target is given. */
export const sidesTaken = ({ needsBacks }: Pick<Target, 'needsBacks'>, { project }: Edition): readonly Side[] =>
  needsBacks || project.hasBacks ? ['face', 'back'] : ['face'];
