// Finds the game that an expansion extends, and takes over its settings and its rules.

import { dirname, join, relative, resolve } from 'pathe';
import { DeckFiles, forward, identityOf, isInside, isReallyInside, kindOfPath } from '../../base/files.ts';
import type { Host } from '../../base/host.ts';
import { asTyped, suggestion } from '../../base/messages.ts';
import { attempt, describePlace, Fault, ignoreProblems, type Problems, type Report } from '../../base/problems.ts';
import type { Fields } from '../../base/values.ts';
import { placeOf, type Value } from '../../base/values.ts';
import { basesOf, CARDS, cardsInPlay, copiesOf, deckOf, type Game } from '../../model/game.ts';
import { joined, mergeSets, only, overlaid } from '../../model/inherit.ts';
import { asOneComponent } from '../../model/read/one-deck.ts';
import type { ProjectCache } from '../../model/read/project-cache.ts';
import { isMainFile, MAIN_FILES } from '../../model/read/read-deck.ts';
import { splitSheet } from '../../model/read/read-file.ts';
import type { Rules } from '../../model/rules/rules.ts';
import { baseLeft } from '../../model/rules/setup.ts';
import type { PieceSettings, Settings } from '../../model/settings.ts';
import { CARD_SIZES, isSameSize, namedSize, POKER } from '../../model/sizes.ts';
import type { Source } from '../../template/project.ts';
import { ENDING } from '../../template/templates.ts';
import { cardPicturesIn, filesIn } from './picture-deck.ts';

interface Expansion {
  readonly files: DeckFiles;
  readonly settings: Settings;
  /** The main files of the expansions that led to this one, and then its own. */
  readonly chain: readonly string[];
  readonly typed?: readonly string[];
  readonly original?: DeckFiles;
}

/** Where the base game is. Throws a `Fault` if there is none that can be read. */
export function locateBase(expansion: Expansion, cache: ProjectCache) {
  const { original } = expansion;
  const beside = original && attempt(ignoreProblems, () => baseFrom(expansion.files, expansion, cache));
  return beside ?? baseFrom(original ?? expansion.files, expansion, cache);
}

function baseFrom(files: DeckFiles, { settings, chain, typed }: Expansion, cache: ProjectCache) {
  const { host, root } = files;
  const written = settings.extends ?? '';
  const { path, sheet } = splitSheet(forward(written));
  const deck = files.ownLabel(path);
  const place = placeOf(settings, 'extends');
  if (!files.isWithinRoot(deck))
    throw new Fault('outside-root', place, `${written} is outside the deck's folder`, howToAllow(root, deck, typed));
  const kind = kindOfPath(host, deck);
  if (!kind) {
    const hint = suggestion(
      path,
      foldersBeside(files, path),
      "name its folder, as a path from this deck's: ../base-game",
    );
    throw new Fault('missing-file', place, `there is no base game at ${written}`, hint);
  }
  const folder = kind === 'folder' ? deck : dirname(deck);
  if (!isReallyInside(host, root, folder)) {
    const hint = 'name the folder that it leads to, and allow that with --root';
    throw new Fault('outside-root', place, `${written} is a link that leads outside the deck's folder`, hint);
  }
  const there = cache.files(new DeckFiles(host, folder, root));
  const name = kind === 'file' ? relative(folder, deck) : MAIN_FILES.find((each) => there.has(each));
  if (name === undefined && cardPicturesIn(there).length === 0) {
    const file = filesIn(there, '.', 0).find((each) => /\.(csv|tsv|xlsx|ods|json)$/i.test(each)) ?? 'cards.csv';
    const hint = `name the file of its cards, as in "extends: ${join(path, file)}"`;
    throw new Fault('missing-file', place, `there is no cards.yaml in ${written}`, hint);
  }
  if (name !== undefined && chain.some((file) => isSameFile(host, file, there.label(name)))) {
    const message = chain.length > 1 ? `${written} is itself an expansion of this deck` : 'a deck cannot extend itself';
    throw new Fault('bad-base', place, message, 'keep "extends:" only in the expansion, and name its base game there');
  }
  if (!isMainFile(chain.at(-1) ?? '') && host.files.realPath(folder) === host.files.realPath(files.folder)) {
    const message = "an expansion in its base game's folder would take its rulebook, catalogues and output for its own";
    const from = MAIN_FILES.includes(name ?? '') ? '..' : `../${name}`;
    throw new Fault('bad-base', place, message, `move it into a folder of its own, and write "extends: ${from}"`);
  }
  return { deck, root, sheet, typed, main: name };
}

function foldersBeside(files: DeckFiles, path: string): string[] {
  const { host, root } = files;
  const above = files.ownLabel(dirname(path));
  const entries = isReallyInside(host, root, above) ? host.files.list(above) : [];
  return entries.flatMap(({ name, kind }) => (kind === 'folder' ? join(dirname(path), name) : []));
}

function howToAllow(root: string, base: string, typed: readonly string[] | undefined): string {
  let wider = root;
  while (!isInside(resolve(wider), resolve(base)) && resolve(wider) !== resolve(wider, '..')) wider = join(wider, '..');
  const flag = `--root ${asTyped(wider)}`;
  if (!typed) return `allow the folder that holds both, with ${flag}`;
  const others = typed.filter((word, index) => !/^--root(=|$)/.test(word) && typed[index - 1] !== '--root');
  return `allow the folder that holds both, by typing: scrollwork ${others.map(asTyped).join(' ')} ${flag}`;
}

const INHERITED = [
  'size',
  'language',
  'columns',
  'defaults',
  'replace',
  'translate',
  'print',
  'rulebook',
  'pair-backs',
  'picture-bleed',
];
/** These say where a component's cards are, and not what they are like. */
const OF_FILES = ['cards', 'where', 'sheet', 'encoding'];

/** An expansion's settings, with whatever it leaves open taken from its base game. */
export function extendedSettings(own: Settings, files: DeckFiles, base: Source): Settings {
  const { game } = base;
  // If the base's cards are a component, and so may have a shape, an expansion's top-level cards are of that one too.
  const isApart = Object.entries(own.components ?? {}).every(([name, { cards }]) => cards && name !== CARDS);
  if (own.cards && isApart && game.settings.components?.[CARDS]) asOneComponent(own as Fields);
  const shared = only(game.settings, (key) => INHERITED.includes(key));
  if (shared.rulebook) shared.rulebook = only(shared.rulebook, (key) => key !== 'file');
  // The base's cards may have shown their language and their size without a setting.
  shared.language = game.language;
  const size = basesOf({ base: game })
    .flatMap(({ components }) => components)
    .find(({ name }) => name === CARDS)?.size;
  if (size && !isSameSize(size, namedSize(shared.size ?? '', CARD_SIZES) ?? POKER))
    shared.size = isSameSize(size, namedSize(size.name, CARD_SIZES) ?? POKER)
      ? size.name
      : `${size.width}x${size.height}mm`;
  const settings = overlaid(shared, own, (theirs, mine, key) =>
    key === 'translate' ? joined(theirs as Value[], mine as Value[]) : mergeSets(theirs, mine, key),
  );
  const components = extendedComponents(own, game);
  if (Object.keys(components).length > 0) settings.components = components;
  settings.charts ??= filesIn(files, 'templates/charts', 8)
    .filter((name) => name.endsWith(ENDING) && files.holderOf(`templates/charts/${name}`) === files)
    .map((name) => name.slice(0, -ENDING.length));
  const rules = basesOf({ base: game }).flatMap((each) => each.settings.rules ?? []);
  settings.rules ??= rules.find((path) => files.mayRead(path));
  return settings;
}

function extendedComponents({ components: own = {}, cards }: Settings, base: Game): Record<string, PieceSettings> {
  const known = basesOf({ base }).reduceRight<Record<string, PieceSettings>>(
    (earlier, { settings }) => overlaid(earlier, settings.components ?? {}),
    {},
  );
  // A component that takes its share of the base's top-level cards takes its share of the expansion's too.
  const isShare = (name: string) => cards !== undefined && known[name]?.where !== undefined && !known[name].cards;
  const wanted = only(known, (name) => Object.hasOwn(own, name) || isShare(name));
  for (const [name, theirs] of Object.entries(wanted)) {
    const shared = only(theirs, (key) => !OF_FILES.includes(key) || (key === 'where' && !own[name]?.cards));
    if (shared.print?.with !== undefined && !Object.hasOwn(own, shared.print.with))
      shared.print = only(shared.print, (key) => key !== 'with');
    wanted[name] = shared;
  }
  return overlaid(wanted, own, mergeSets);
}

/** The base's rules with the expansion's added. Undefined if they have an error. */
export async function rulesOver(rules: Rules, base: Game, files: DeckFiles, settings: Settings, report: Report) {
  const { extendRules } = await import('../../model/rules/extend-rules.ts');
  const path = settings.rules;
  return attempt(report, () => {
    const own = path === undefined ? undefined : files.text(path, placeOf(settings, 'rules'));
    // An expansion may name the base's own file.
    const isNew = own && !rules.sources.some(({ file }) => isSameFile(files.host, file, own.file));
    const copies = copiesOf(deckOf(base.cards)) + baseLeft(rules.file.setup ?? {});
    return extendRules(rules, isNew ? own : undefined, copies, report);
  });
}

const isSameFile = (host: Host, one: string, other: string) => identityOf(host, one) === identityOf(host, other);

/** An id names one card in the whole game, except that a reprint takes the place of the base's. */
export function checkIdsAgainstBase({ game, rules }: Source, problems: Problems): void {
  const theirs = new Map(cardsInPlay({ ...game, cards: [] }).map((card) => [card.id, card]));
  const reprints = rules?.file.setup?.base?.replaced?.map(({ card }) => card) ?? [];
  for (const card of game.cards) {
    const other = theirs.get(card.id);
    // Cards of one name may repeat, as they may within a deck.
    if (!other || card.hasDerivedId || reprints.includes(card.id)) continue;
    const place = placeOf(card.fields, 'id');
    const used = `the base game already uses the id "${card.id}", at ${describePlace(placeOf(other.fields, 'id'))}`;
    const report = problems.about(card);
    if (rules)
      report(
        'duplicate-id',
        place,
        used,
        'give this card another id; or, for a reprint, list it under setup.base.replaced in rules.yaml',
      );
    else report('repeated-id', place, `${used}, so only this card can be referred to`, 'give this card another id');
  }
}
