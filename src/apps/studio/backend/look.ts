import { groupBy, sum, unique } from '../../../engine/base/collections.ts';
import { boxOf } from '../../../engine/base/geometry.ts';
import { whenLoaded } from '../../../engine/base/loader.ts';
import { counted } from '../../../engine/base/messages.ts';
import { Problems, UsageError } from '../../../engine/base/problems.ts';
import { editionIn } from '../../../engine/commands/open/edition.ts';
import { openProject } from '../../../engine/commands/open/project.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import {
  BUILT_IN,
  type Choice,
  changeLook,
  componentNamed,
  lookInUse,
} from '../../../engine/edit/themes/change-look.ts';
import { stampOf, THEMES, takesThemes } from '../../../engine/edit/themes/themes.ts';
import { flatText } from '../../../engine/model/face-plan.ts';
import type { Card, Side } from '../../../engine/model/game.ts';
import { lookDigest, thumbnailOf } from '../../live/pictures.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

const [FACES, PIXELS] = [3, 480];

interface Wanted extends Choice {
  readonly component: string;
}

async function reopened(studio: Studio, draft: Draft, problems = new Problems()) {
  const project = await openProject(draft.host, studio.location(), problems);
  if (!project)
    throw new UsageError('the game cannot be read with this look', problems.list()[0]?.message ?? 'choose another');
  return project;
}

async function tryOn(studio: Studio, { component, ...choice }: Wanted, draft: Draft) {
  const project = studio.project();
  return changeLook(draft, project, componentNamed(project, component), choice, () => reopened(studio, draft));
}

/** One of each kind in turn, from the `turn`th handful on. The first handful has the card that says the most. */
function samplesOf(cards: readonly Card[], turn: number): Card[] {
  const kinds = [...groupBy(cards, ({ fields }) => `${fields.category} ${fields.type}`).values()];
  const mixed = kinds.flatMap((own) => own.map((card, at) => ({ card, at }))).sort((one, other) => one.at - other.at);
  const length = ({ fields }: Card) => sum(Object.values(fields).map((value) => flatText(value).length));
  const fullest = cards.reduce((most, card) => (length(card) > length(most) ? card : most));
  const all = unique(mixed.map(({ card }) => card).toSpliced(FACES - 1, 0, fullest));
  return unique(Array.from({ length: FACES }, (_, at) => all[(turn * FACES + at) % all.length] ?? fullest));
}

export const look = {
  questions: {
    inUse(studio: Studio, { component: name }: { component: string }) {
      const project = studio.project();
      const component = componentNamed(project, name);
      const themes = takesThemes(component) ? [...THEMES] : [];
      return {
        ...lookInUse(project, component),
        component: name,
        themes: themes.map(([id, { name, about }]) => ({ id, name, about })),
      };
    },
    /** Some cards and a back as they would be. Without `look`, as they are. */
    samples: (studio: Studio, { turn, look, ...wanted }: Omit<Wanted, 'look'> & { look?: string; turn: number }) =>
      whenLoaded(async () => {
        const [draft, problems] = [studio.draft(), new Problems()];
        if (look !== undefined) await tryOn(studio, { ...wanted, look }, draft);
        const project = await reopened(studio, draft, problems);
        const edition = await editionIn(project, project.game.language, problems, { marksFaults: true });
        const cards = project.game.cards.filter(({ component }) => component.name === wanted.component);
        if (!edition || cards.length === 0) return [];
        const chosen = samplesOf(cards, turn);
        const backs = project.backed.has(wanted.component) ? chosen.slice(0, 1) : [];
        const picture = async (card: Card, side: Side) => {
          const scene = { nodes: [edition[side](card)], box: boxOf(card.component.size) };
          const bytes = await thumbnailOf(studio.host, await lookDigest(studio.host, scene), scene, PIXELS);
          return { side, name: card.name || card.id, picture: { type: 'image/jpeg', bytes } };
        };
        return Promise.all([
          ...chosen.map((card) => picture(card, 'face')),
          ...backs.map((card) => picture(card, 'back')),
        ]);
      }),
  },
  edits: {
    async choose(studio: Studio, wanted: Wanted, draft: Draft) {
      const kept = await tryOn(studio, wanted, draft);
      const theme = THEMES.get(wanted.look);
      const { game, templates } = await reopened(studio, draft);
      const isChanged = (card: Card) => {
        const text = templates.cards.get(templates.nameFor(card, 'face') ?? '')?.source.text;
        return theme ? stampOf(studio.host, text ?? '')?.theme === wanted.look : wanted.look !== BUILT_IN || !text;
      };
      const left = game.cards.filter((card) => card.component.name === wanted.component && !isChanged(card));
      const notes = [
        kept && `Your earlier design is kept in ${kept}, and here among the looks.`,
        left.length > 0 &&
          `The look of ${counted(left.length, 'card')} stays as it was, since it is shared with other pieces or with the base game.`,
      ];
      const name = theme
        ? `the theme ${theme.name}`
        : wanted.look === BUILT_IN
          ? 'the built-in look'
          : 'an earlier design';
      return { label: `Use ${name}`, note: notes.filter(Boolean).join(' ') || undefined };
    },
  },
} satisfies Area;
