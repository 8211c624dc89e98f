// One card before and after. A sign-off holds only fingerprints, so the version that was signed off has to be found.

import { join } from 'pathe';
import { remember } from '../../../engine/base/collections.ts';
import { boxOf } from '../../../engine/base/geometry.ts';
import { Problems, UsageError } from '../../../engine/base/problems.ts';
import { valueAt } from '../../../engine/base/values.ts';
import { changedAreas, changeOf } from '../../../engine/checks/sign-off/compare.ts';
import { signOffOf } from '../../../engine/checks/sign-off/sign-off.ts';
import { editionIn } from '../../../engine/commands/open/edition.ts';
import { withPictures } from '../../../engine/commands/shared/draw.ts';
import { withEarlierVersion } from '../../../engine/commands/shared/earlier-version.ts';
import { bareValueText } from '../../../engine/layout/proof/values.ts';
import { APPROVALS_FILE, type Signed, type SignedCard } from '../../../engine/model/approvals.ts';
import type { FieldChange, WordChange } from '../../../engine/model/changes.ts';
import { describePieceChange } from '../../../engine/model/cut.ts';
import type { Card, Side } from '../../../engine/model/game.ts';
import { picturesIn } from '../../../engine/scene/pictures/placed.ts';
import type { Edition } from '../../../engine/template/edition.ts';
import { summaryOf } from '../../live/components.ts';
import { lookDigest, svgOf } from '../../live/pictures.ts';
import type { View } from '../../live/view.ts';
import type { Studio } from './studio.ts';

const MOST_REVISIONS = 3;

const editions = new WeakMap<View, Promise<Edition | undefined>>();

/** As `approve` draws it. A view's own edition marks faults, and those marks would count as changes. */
export async function plainEdition(studio: Studio, language: string): Promise<Edition> {
  const view = await studio.view(language);
  const { typesetterFor } = studio.deck.cache;
  const open = () => editionIn(view.snapshot.project, language, new Problems(), { typesetterFor });
  const edition = await remember(editions, view, open);
  if (!edition) throw new UsageError('the translation cannot be read', 'mend it under Files');
  return edition;
}

/** For each language and card, the edition in which it was last seen as it was signed off. */
const seenSigned = new WeakMap<Studio, Map<string, Edition>>();

export function keepSigned(studio: Studio, edition: Edition, { id }: Card): void {
  remember(seenSigned, studio, () => new Map()).set(`${edition.name} ${id}`, edition);
}

const cardIn = (edition: Edition | undefined, id: string) => edition?.game.cards.find((card) => card.id === id);

/** A version counts only if the card has the signed fingerprints in it. Undefined if none is found. */
export async function cardSinceSignOff(studio: Studio, edition: Edition, id: string, signed?: Signed) {
  const isSigned = async (old: Edition) => {
    const card = cardIn(old, id);
    return card && (await withPictures([old], () => signOffOf(old, card, signed))).state === 'approved';
  };
  const face = (valueAt(signed?.cards, id) as SignedCard | undefined)?.face ?? '';
  const commits = studio.host.revisionsWith?.(join(studio.folder, APPROVALS_FILE), face);
  // The sign-off may not be committed yet, while the card as it then was is.
  for (const revision of commits ? [...commits.slice(0, MOST_REVISIONS), 'HEAD'] : []) {
    const change = await inVersion(studio, edition, revision, async (old) =>
      old && (await isSigned(old)) ? compared(studio, old, edition, id) : undefined,
    ).catch((error) => (error instanceof UsageError ? undefined : Promise.reject(error)));
    if (change) return change;
  }
  const seen = seenSigned.get(studio)?.get(`${edition.name} ${id}`);
  return seen && (await isSigned(seen)) ? compared(studio, seen, edition, id, false) : undefined;
}

export const cardSince = (studio: Studio, edition: Edition, id: string, version: string) =>
  inVersion(studio, edition, version, (old) => compared(studio, old, edition, id));

const inVersion = <Result>(studio: Studio, edition: Edition, name: string, work: (old?: Edition) => Promise<Result>) =>
  withEarlierVersion(studio.host, name, studio.location(), async (earlier) => work(await earlier.editionLike(edition)));

/** Without `hasOldFiles`, a picture that the card used to have may have been saved over, so it is not shown. */
function compared(studio: Studio, old: Edition | undefined, edition: Edition, id: string, hasOldFiles = true) {
  const { host, deck } = studio;
  return withPictures([old, edition], async () => {
    const [before, card] = [cardIn(old, id), cardIn(edition, id)];
    const change = old && before && card && (await changeOf(old, before, edition, card));
    const sideOf = async (side: Side) => {
      const [then, now] = [before && old?.[side](before, change?.copy), card && edition[side](card, change?.copy)];
      const digestsOf = (scene: typeof now) =>
        Promise.all(Array.from(picturesIn(scene ? [scene] : []), ([{ source }]) => source.digest()));
      const kept = await digestsOf(now);
      const isWhole = hasOldFiles || (await digestsOf(then)).every((each) => kept.includes(each));
      const paint = async (from: Edition | undefined, piece: Card | undefined, scene: typeof now) => {
        if (!from || !piece || !scene || !deck.snapshot) return undefined;
        const framed = { nodes: [scene], box: boxOf(piece.component.size) };
        const bytes = await svgOf(host, await lookDigest(host, framed), framed, 0);
        return { bytes, component: summaryOf(from, piece.component, deck.snapshot.print) };
      };
      const isRedrawn = card && then && now && change?.sides.includes(side);
      return {
        side,
        before: isWhole ? await paint(old, before, then) : undefined,
        after: await paint(edition, card, now),
        areas: isRedrawn ? await changedAreas(host, then, now, card.component.size) : [],
      };
    };
    const sides = [];
    for (const side of change?.sides[0] ? change.sides : (['face'] as const)) sides.push(await sideOf(side));
    return {
      name: (card ?? before)?.name,
      sides,
      fields: change?.fields.map((each) => ({ field: each.field, words: wordsOf(each) })) ?? [],
      piece: change?.piece.map((each) => `its ${describePieceChange(each)}`) ?? [],
      printed: change?.printed,
    };
  });
}

const wordsOf = ({ old, new: fresh, words }: FieldChange): readonly WordChange[] =>
  words ?? [
    { kind: 'removed', text: bareValueText(old ?? '') },
    { kind: 'added', text: bareValueText(fresh ?? '') },
  ];
