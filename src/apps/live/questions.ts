// What a page can ask of a deck. Each answer is undefined if the deck has no such thing.

import { BLEED_MM } from './components.ts';
import type { LiveDeck } from './live-deck.ts';
import { lookDigest, svgOf, thumbnailOf } from './pictures.ts';
import type { CardDetails, DocumentDetails, DocumentName, PictureQuestion, PictureReply, Subject } from './protocol.ts';
import { isCardSide } from './view.ts';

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
  return { look, isBroken: drawing.isBroken, paint };
}

export async function pictureOf(deck: LiveDeck, question: PictureQuestion): Promise<PictureReply | undefined> {
  if (question.typed) deck.traffic.noteKey();
  const found = await lookOf(deck, question);
  if (!found) return undefined;
  const { look, isBroken, paint } = found;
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
