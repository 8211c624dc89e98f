import type { DocumentName, PictureQuestion, Subject } from '../../live/protocol.ts';
import { cardOf, documentOf, pictureOf } from '../../live/questions.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

/** What the preview can be asked too. */
export const deck = {
  questions: {
    picture: ({ deck }: Studio, question: PictureQuestion) => pictureOf(deck, question),
    card: ({ deck }: Studio, card: Pick<Subject, 'lang' | 'id'>) => cardOf(deck, card),
    document: ({ deck }: Studio, name: DocumentName & Pick<Subject, 'lang'>) => documentOf(deck, name),
  },
} satisfies Area;
