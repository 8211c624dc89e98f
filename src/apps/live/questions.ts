// What a page can ask of a deck. Each answer is undefined if the deck has no such thing.

import { strToU8 } from 'fflate';
import { RecentMap } from '../../engine/base/collections.ts';
import { grow } from '../../engine/base/geometry.ts';
import { toSvg } from '../../engine/output/svg.ts';
import { BLEED_MM } from './components.ts';
import type { LiveDeck } from './live-deck.ts';
import { patchOf } from './patch.ts';
import { type Drawing, lookDigest, svgOf, thumbnailOf } from './pictures.ts';
import type { CardDetails, DocumentDetails, DocumentName, PictureQuestion, PictureReply, Subject } from './protocol.ts';
import { isCardSide } from './view.ts';

const REMEMBERED_FACES = 8;

/** By their looks, the large faces that a page may be showing. */
const shownFaces = new RecentMap<string, Drawing>(REMEMBERED_FACES);

/** A drawing's look, and the means to paint it. */
export async function lookOf(deck: LiveDeck, { lang, ...subject }: PictureQuestion) {
  const drawing = await (await deck.stateOf(lang)).view?.drawing(subject);
  if (!drawing) return undefined;
  deck.emit('drawn');
  const look = await lookDigest(deck.host, drawing);
  const paint = async (size?: number) =>
    size
      ? { type: 'image/jpeg', bytes: await thumbnailOf(deck.host, look, drawing, size) }
      : { type: 'image/svg+xml', bytes: await svgOf(deck.host, look, drawing, isCardSide(subject.of) ? BLEED_MM : 0) };
  return { look, isBroken: drawing.isBroken, drawing, paint };
}

export async function pictureOf(deck: LiveDeck, question: PictureQuestion): Promise<PictureReply | undefined> {
  if (question.typed) deck.traffic.noteKey();
  const found = await lookOf(deck, question);
  if (!found) return undefined;
  const { look, isBroken, drawing, paint } = found;
  const shown = question.typed && !isBroken && shownFaces.get(question.known ?? '');
  const patch = shown && (await patchOf(deck.host, shown.nodes, drawing.nodes));
  if (patch) {
    const bytes = strToU8(await toSvg(deck.host, [patch], grow(drawing.box, BLEED_MM)));
    return { look, isBroken, isPatch: true, picture: { type: 'image/svg+xml', bytes } };
  }
  if (question.of === 'face' && !question.size) shownFaces.set(look, drawing);
  return { look, isBroken, picture: look === question.known ? undefined : await paint(question.size) };
}

export const cardOf = async (
  deck: LiveDeck,
  { lang, id }: Pick<Subject, 'lang' | 'id'>,
): Promise<CardDetails | undefined> => (await deck.stateOf(lang)).view?.details(id);

export async function documentOf(
  deck: LiveDeck,
  { lang, ...name }: DocumentName & Pick<Subject, 'lang'>,
): Promise<DocumentDetails | undefined> {
  const { documents } = (await (await deck.stateOf(lang)).view?.documentsFor(name.of)) ?? {};
  return documents?.has(name) ? { pages: await documents.extents(name) } : undefined;
}
