import { strToU8 } from 'fflate';
import { basename } from 'pathe';
import { DeckFiles } from '../../../engine/base/files.ts';
import { Problems, UsageError } from '../../../engine/base/problems.ts';
import { examplesOn, init } from '../../../engine/commands/init.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { cardFilesAmong } from '../../../engine/edit/game/card-files.ts';
import { SAMPLE_CARDS, startGame, type Upload } from '../../../engine/edit/game/new-game.ts';
import { nounOf } from '../../../engine/model/cut.ts';
import { copiesOf } from '../../../engine/model/game.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';
import { faceOf, type HeldImport, heldUploads, openEdition, refuseIfBroken, trialOf, withUploads } from './trial.ts';

export interface NewGame {
  readonly title?: string;
  readonly size?: string;
  /** Without it, the game has a few cards to type over. */
  readonly from?: HeldImport;
}

const BLANK = { file: 'cards.csv', uploads: [{ path: 'cards.csv', bytes: strToU8(SAMPLE_CARDS) }] };
const FANNED = 3;
const FANNED_PIXELS = 300;

function begin(studio: Studio, { from, ...settings }: NewGame, draft: Draft): void {
  refuseIfStarted(studio);
  startGame(draft, from ? withUploads(from) : BLANK, settings);
}

function refuseIfStarted(studio: Studio): void {
  if (!studio.state().isEmpty)
    throw new UsageError('there is a game here already', 'start the new one in another folder');
}

/** Some pieces of an example, from all over it. */
async function example({ host }: Studio, { name }: { name: string }) {
  const deck = examplesOn(host).get(name);
  const edition = deck === undefined ? undefined : await openEdition(host, { deck }, new Problems());
  if (!edition) throw new UsageError(`there is no example "${name}"`, 'choose another');
  const { game } = edition;
  const piles = game.components.map((each) => game.cards.filter(({ component }) => component.name === each.name));
  const spread = Array.from({ length: FANNED }, (_, at) =>
    piles.length >= FANNED ? piles[at]?.[0] : game.cards[Math.floor(((at + 0.7) * game.cards.length) / FANNED)],
  );
  const faces = await Promise.all(spread.flatMap((card) => (card ? faceOf(edition, card, FANNED_PIXELS) : [])));
  return { title: game.title, copies: copiesOf(game.cards), noun: nounOf(game), faces };
}

export const start = {
  questions: {
    choices: ({ host, folder }: Studio) => ({
      examples: [...examplesOn(host).keys()],
      folder: basename(folder),
      files: cardFilesAmong(new DeckFiles(host, folder).list('.', 0)),
    }),
    example,
    hold: (_: Studio, { held, uploads }: { held: string; uploads: readonly Upload[] }) =>
      void heldUploads.set(held, uploads),
    trial(studio: Studio, game: NewGame) {
      const draft = studio.draft();
      begin(studio, game, draft);
      return trialOf(studio, draft);
    },
  },
  edits: {
    async begin(studio: Studio, game: NewGame, draft: Draft) {
      begin(studio, game, draft);
      await refuseIfBroken(studio, draft);
      return { label: 'Start the game' };
    },
    copy(studio: Studio, { name }: { name: string }, draft: Draft) {
      refuseIfStarted(studio);
      try {
        const [fault] = init(draft.host, { folder: draft.folder, example: name }).diagnostics;
        if (fault) throw new UsageError(fault.message, fault.hint);
      } catch (error) {
        if (!(error instanceof UsageError) || !error.message.includes('in the way')) throw error;
        const hint = 'start from your own file, or open the example in an empty folder';
        throw new UsageError(error.message.replace(`${draft.folder}/`, ''), hint);
      }
      return { label: 'Start from an example' };
    },
  },
} satisfies Area;
