import { countsOf, unique } from '../../../engine/base/collections.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import { componentsNamed } from '../../../engine/commands/shared/options.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { type Corrections, correctColumns } from '../../../engine/edit/game/columns.ts';
import {
  addComponent,
  canSplit,
  changeComponent,
  type Design,
  designOf,
  type Filling,
  removeComponent,
  setPairing,
} from '../../../engine/edit/game/components.ts';
import { misfitsOf, stretchTemplates } from '../../../engine/edit/game/stretch.ts';
import { keysOf, writtenOf } from '../../../engine/edit/game/written.ts';
import { setSetting } from '../../../engine/edit/settings.ts';
import { type Card, type Component, copiesOf, filesOf, type Game } from '../../../engine/model/game.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';
import { refuseIfBroken, trialOf, withUploads } from './trial.ts';

interface Named {
  readonly name: string;
}

export interface NewComponent {
  readonly design: Design;
  readonly filling: Filling;
}

/** More values than this are no kinds of card. */
const MOST_KINDS = 24;

function componentIn(studio: Studio, name: string): Component {
  const [component] = componentsNamed(studio.project().game, [name]);
  if (!component) throw new UsageError(`there is no component "${name}"`, 'choose another');
  return component;
}

/** The fields that sort some cards into a few kinds, and how many each kind has. */
function kindsAmong(cards: readonly Card[]) {
  const fields = unique(cards.flatMap(({ fields }) => Object.keys(fields)));
  const rank = (field: string) => Number(!['type', 'category'].includes(field));
  return fields
    .filter((field) => /^[a-z][\w-]*$/i.test(field) && !['id', 'count', 'art', 'text', 'flavor'].includes(field))
    .sort((one, other) => rank(one) - rank(other))
    .flatMap((field) => {
      const all = cards.map(({ fields }) => fields[field]);
      const kinds = countsOf(all.filter((value) => typeof value === 'string' || typeof value === 'number'));
      const values = Array.from(kinds, ([value, count]) => ({ value, count })).filter(
        ({ count }) => count < cards.length,
      );
      // Names, texts and scores are no kinds, however few the cards are.
      const most = rank(field) === 0 ? MOST_KINDS : Math.min(MOST_KINDS, Math.sqrt(cards.length));
      return values.length > 0 && values.length <= most ? { field, values } : [];
    });
}

/** Whether backs show the cards that they name. Undefined if none names a card. */
function pairingOf(cards: readonly Card[]): boolean | undefined {
  if (cards.some(({ reverse }) => reverse !== undefined)) return true;
  const names = new Set(cards.flatMap(({ id, name }) => [id, name.toLowerCase()]));
  return cards.some(({ fields }) => fields.back && names.has(String(fields.back).toLowerCase())) ? false : undefined;
}

/** The sheets of the game's workbooks that no cards come from. */
function spareSheets({ files = [] }: Game) {
  const isRead = (file: string, sheet: string) => files.some((each) => each.path === file && each.sheet === sheet);
  return Array.from(new Map(files.map(({ path, sheets = [] }) => [path, sheets]))).flatMap(([file, sheets]) =>
    sheets.filter((sheet) => sheets.length > 1 && !isRead(file, sheet)).map((sheet) => ({ file, sheet })),
  );
}

function add(studio: Studio, { design, filling }: NewComponent, draft: Draft): string {
  return addComponent(
    draft,
    studio.project(),
    design,
    'from' in filling ? { from: withUploads(filling.from) } : filling,
  );
}

export const components = {
  questions: {
    list(studio: Studio) {
      const project = studio.project();
      const { game } = project;
      const written = writtenOf(studio.draft(), game);
      return {
        title: game.title,
        language: game.language,
        sheets: spareSheets(game),
        components: game.components.map((component) => {
          const cards = game.cards.filter((card) => card.component === component);
          const files = filesOf(game, component).filter(({ columns }) => columns?.length);
          const isTopLevel = keysOf(written, component.name).length === 0;
          return {
            name: component.name,
            design: { ...designOf(component), ...(isTopLevel && { title: '' }) },
            isTopLevel,
            where: component.settings.where,
            files: unique(files.map(({ path }) => path)),
            copies: copiesOf(cards),
            isPaired: pairingOf(cards),
            kinds: canSplit(written, component) ? kindsAmong(cards) : [],
            misfits: misfitsOf(project, component).map(({ side, isPassedOver }) => ({ side, isPassedOver })),
          };
        }),
      };
    },
    columns: (studio: Studio, { name }: Partial<Named>) => trialOf(studio, studio.draft(), name),
    async trial(studio: Studio, component: NewComponent) {
      const draft = studio.draft();
      const trial = await trialOf(studio, draft, add(studio, component, draft));
      const known = studio.deck.snapshot?.problems.notes() ?? [];
      return { ...trial, notes: trial.notes.filter((note) => !known.includes(note)) };
    },
  },
  edits: {
    async game(studio: Studio, { key, value }: { key: 'title' | 'language'; value: string }, draft: Draft) {
      setSetting(draft, studio.project(), [key], value.trim() === '' ? undefined : value);
      if (key === 'language') await refuseIfBroken(studio, draft);
      return { label: `Change the game's ${key}`, run: `game ${key}` };
    },
    async add(studio: Studio, component: NewComponent, draft: Draft) {
      const name = add(studio, component, draft);
      await refuseIfBroken(studio, draft);
      return { label: `Add ${component.design.title || name}`, name };
    },
    async change(studio: Studio, { name, design }: Named & { design: Design }, draft: Draft) {
      changeComponent(draft, studio.project(), componentIn(studio, name), design);
      await refuseIfBroken(studio, draft);
      const [what] = Object.keys(design);
      return { label: `Change the ${what} of ${name}`, run: `${what} of ${name}` };
    },
    pair(studio: Studio, { name, isPaired }: Named & { isPaired: boolean }, draft: Draft) {
      setPairing(draft, studio.project(), componentIn(studio, name), isPaired);
      return { label: `Change the backs of ${name}` };
    },
    remove(studio: Studio, { name }: Named, draft: Draft) {
      removeComponent(draft, studio.project(), componentIn(studio, name));
      return { label: `Remove ${name}` };
    },
    stretch(studio: Studio, { name }: Named, draft: Draft) {
      stretchTemplates(draft, studio.project(), componentIn(studio, name));
      return { label: `Stretch the layout of ${name}` };
    },
    async correct(studio: Studio, args: Named & { file: string; columns: Corrections }, draft: Draft) {
      correctColumns(draft, studio.project(), componentIn(studio, args.name), args.file, args.columns);
      await refuseIfBroken(studio, draft);
      return { label: 'Change how a column is read' };
    },
  },
} satisfies Area;

export type Listed = ReturnType<typeof components.questions.list>['components'][number];
