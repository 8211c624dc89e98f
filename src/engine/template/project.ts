import { unique } from '../base/collections.ts';
import type { DeckFiles } from '../base/files.ts';
import { isPicturePath } from '../base/picture-paths.ts';
import { facePlanOf, fieldsIn } from '../model/face-plan.ts';
import { type Card, type Component, columnsRead, type Game, SIDES, type Side } from '../model/game.ts';
import type { Mechanics } from '../model/games/mechanics.ts';
import { type BackMode, isFoldOver } from '../model/print-settings.ts';
import type { ProjectCache } from '../model/read/project-cache.ts';
import type { Rules } from '../model/rules/rules.ts';
import type { StringStates, Translated } from '../model/translation/strings.ts';
import type { FontLibrary } from '../text/fonts/library.ts';
import type { Template } from './handlebars/syntax.ts';
import type { IconLibrary } from './icons.ts';
import type { Templates } from './templates.ts';

/** A deck's data, before anything is drawn. */
export interface Source {
  readonly files: DeckFiles;
  readonly game: Game;
  readonly rules?: Rules;
  /** The deck names a rules model that cannot be read, so checks that depend on it would only repeat that error. */
  readonly lacksRules: boolean;
  /** For an expansion: the game that it extends. */
  readonly base?: Source;
}

/** A deck as it is in another language. */
export interface Translation {
  /** A language's tag, or `pseudo`. */
  readonly name: string;
  readonly states: StringStates;
  /** The fields that are translated although `translate:` does not list them. */
  readonly fields: readonly string[];
  /** The words of a template's label, or of one of Scrollwork's own. */
  label(text: string): Translated | undefined;
}

/** Everything that a deck's folder holds, read and checked as far as can be without drawing it. */
export interface Project extends Source {
  /** The cache that the files were read through, and that catalogues will be read through. */
  readonly cache: ProjectCache;
  readonly base?: Project;
  readonly mechanics?: Mechanics;
  readonly templates: Templates;
  readonly fonts: FontLibrary;
  readonly icons: IconLibrary;
  /** Whether the deck has backs of its own, as templates or as pictures. */
  readonly hasBacks: boolean;
  /** The names of the components that have such backs. */
  readonly backed: ReadonlySet<string>;
  /** The names of the fold-overs and standees that have no back of their own, and so show their face on both sides. */
  readonly alike: ReadonlySet<string>;
  /** The rulebook in the project's language. */
  readonly rulebook?: Template;
  /** Set when the deck, its rules and its rulebook are not in their own language. */
  readonly translation?: Translation;
}

/** The sides of a component's pieces that are checked, proofed and signed off. */
export const sidesOf = ({ backed }: Project, { name }: Component): readonly Side[] =>
  backed.has(name) ? SIDES : ['face'];

/** `asked` is a run's `--backs`. It is no part of the deck, so it adds no side to those that are signed off. */
export function backsOf(game: Game, templates: Templates, asked?: BackMode) {
  const own = backedComponents(game, templates);
  const bare = game.components.filter(({ name }) => !own.has(name));
  // What is said of the whole game's backs does not give one to a board among two-sided pieces.
  const usual = own.size === 0 ? game.settings.print?.backs : undefined;
  const folded = bare.filter(({ settings }) => isFoldOver(settings.print?.backs ?? usual ?? 'none'));
  const backed = new Set([...own, ...folded.map(({ name }) => name)]);
  const alike = new Set((asked && isFoldOver(asked) ? bare : folded).map(({ name }) => name));
  return { backed, alike, hasBacks: backed.size > 0 };
}

function backedComponents(game: Game, templates: Templates): Set<string> {
  const withWords = game.components.filter((each) => fieldsOnBuiltInBack(game, each, templates).length > 0);
  const hasBack = (card: Card) =>
    isPicturePath(card.fields.back) || templates.hasBackFor(card) || withWords.includes(card.component);
  // No flag brings back the backs that a component itself turns down.
  const wantsBack = ({ component }: Card) => !component.isNamed || component.settings.print?.backs !== 'none';
  return new Set(
    game.cards
      .filter(wantsBack)
      .filter(hasBack)
      .map(({ component }) => component.name),
  );
}

/** The components of which some piece has the built-in face, or the built-in back. */
export const builtInComponents = ({ game, templates }: Pick<Project, 'game' | 'templates'>, side: Side): Component[] =>
  unique(game.cards.filter((card) => templates.isBuiltIn(card, side)).map(({ component }) => component));

/** The fields that the built-in back would show, such as the answers of flashcards. */
export function fieldsOnBuiltInBack(game: Game, component: Component, templates: Templates): string[] {
  if (!columnsRead(game).some(({ field }) => /^back/i.test(field))) return [];
  const expressions = templates.all().flatMap(({ source }) => source.text.match(/\{\{[^{}]*/g) ?? []);
  const isShown = (field: string) => expressions.some((each) => each.includes(field));
  return fieldsIn(facePlanOf(game, component), 'back').filter((field) => !isShown(field));
}
