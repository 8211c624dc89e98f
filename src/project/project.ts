import type { DeckFiles } from '../core/files.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import type { Problems, Report } from '../core/problems.ts';
import { checkWaivers } from '../deck/waivers.ts';
import type { Game } from '../games/game.ts';
import { gameOf } from '../games/index.ts';
import { checkCards, checkTotals } from '../rules/check-cards.ts';
import type { References } from '../rules/check-fields.ts';
import { checkSetup } from '../rules/check-setup.ts';
import { ownCodes } from '../rules/own-codes.ts';
import type { Template } from '../scene/handlebars/syntax.ts';
import { IconLibrary } from '../scene/icons.ts';
import type { FontLibrary } from '../text/font-library.ts';
import { reportOnUsers } from './art-problems.ts';
import { hasWordsForBacks, noteFieldsLeftOff } from './built-in-notes.ts';
import { checkStrayFields } from './check-stray-fields.ts';
import { type Keeper, NOTHING_KEPT } from './keeper.ts';
import { notationNote } from './notation.ts';
import { openFonts } from './open-fonts.ts';
import { type DeckLocation, readSource, type Source } from './source.ts';
import { Templates } from './templates.ts';
import type { Translation } from './translate-project.ts';

/** Everything that a deck's folder holds, read and checked as far as can be without drawing it. */
export interface Project extends Source {
  /** What it was read through, as its catalogues will be. */
  readonly keeper: Keeper;
  readonly game?: Game;
  readonly templates: Templates;
  readonly fonts: FontLibrary;
  readonly icons: IconLibrary;
  /** Whether the deck has backs of its own, as templates or as pictures. */
  readonly hasBacks: boolean;
  /** In the project's language. */
  readonly rulebook?: Template;
  /** Set when the deck, its rules and its rulebook are not in their own language. */
  readonly translation?: Translation;
}

/** Undefined if the deck is too broken to draw. */
export async function openProject(
  location: DeckLocation,
  problems: Problems,
  keeper = NOTHING_KEPT,
): Promise<Project | undefined> {
  const source = await readSource(location, problems, keeper);
  if (!source) return undefined;
  const { files, deck, rules } = source;
  const { report } = problems;
  const templates = new Templates(files, deck.settings, report, keeper);
  const fonts = await keeper.opened(files, openFonts, report);
  // An icon with words in it remembers the fonts that they were set in.
  const icons = await keeper.opened(files, openIcons, reportOnUsers(source, problems), fonts);
  if (source.lacksRules) return undefined;
  const game = rules && (await gameOf(rules, report));
  checkWaivers(deck, { ...game?.codes, ...ownCodes(rules) }, problems);
  if (rules) {
    const checkIcon: References['checkIcon'] = (name, place, about) => icons.need(name, () => place, about);
    checkCards(
      deck,
      rules,
      { cardIds: new Set(deck.cards.map(({ id }) => id)), checkIcon, checkArt: checkIcon },
      problems,
    );
    checkTotals(deck.cards, rules, problems);
    checkSetup(deck.cards, rules.file.setup ?? {}, problems);
    game?.check(deck.cards, problems);
    if (rules.file.checks?.length) (await import('../rules/checks/run-checks.ts')).runChecks(deck, rules, problems);
  } else checkStrayFields(deck, templates, problems);
  if (templates.cards.size === 0) noteFieldsLeftOff(deck, problems);
  const notation = notationNote(deck);
  if (notation) problems.note(notation);
  const hasBacks =
    templates.backs.size > 0 ||
    deck.cards.some(({ fields }) => isPicturePath(fields.back)) ||
    hasWordsForBacks(deck, templates, problems);
  // Without its game, every use of that game's helpers would be reported as well.
  return rules?.file.game !== undefined && !game
    ? undefined
    : { ...source, keeper, game, templates, fonts, icons, hasBacks, rulebook: templates.rulebook };
}

const openIcons = async (files: DeckFiles, report: Report) => new IconLibrary(files, report);
