// Changes the settings in a deck's main file, and gives a deck that has no place for settings a cards.yaml.

import { resolve } from 'pathe';
import { ignoreProblems, SourceText, UsageError } from '../base/problems.ts';
import { asList, type Fields, isFields, type Key, type Value, valueAt } from '../base/values.ts';
import { YamlEditor } from '../formats/yaml/edit.ts';
import type { YamlParser } from '../formats/yaml/parse.ts';
import { readYaml } from '../formats/yaml/read-yaml.ts';
import type { Game } from '../model/game.ts';
import { copyOf, isPath } from '../model/read/collect-cards.ts';
import { ColumnMap } from '../model/read/columns.ts';
import { PLAIN_DECK } from '../model/read/deck-facts.ts';
import { deckFileOf, isMainFile, MAIN_FILES } from '../model/read/deck-file.ts';
import { renameKeys } from '../model/read/document-cards.ts';
import { isSpreadsheet, splitSheet } from '../model/read/read-file.ts';
import { settingsSchema } from '../model/settings.ts';
import { FORMAT } from '../model/settings-file.ts';
import type { Project } from '../template/project.ts';
import type { Draft } from './draft.ts';

/** A project, or the path of a main file from the deck's folder. */
type Deck = Pick<Project, 'game' | 'cache'> | string | undefined;

const MAIN = 'cards.yaml';
/** Settings come before the cards, which may go on for pages. */
const ORDER = [...Object.keys(settingsSchema.shape).filter((key) => key !== 'cards'), 'cards'];

/** Named as the engine names it when the deck is opened by its whole path, so that a parser which remembers knows it. */
const sourceOf = (draft: Draft, path: string) => new SourceText(resolve(draft.folder, path), draft.text(path));

/** Changes any YAML or JSON file of the deck. A file that is not there is made. */
export function editYaml(draft: Draft, path: string, change: (yaml: YamlEditor) => unknown, parse?: YamlParser): void {
  if (!draft.has(path)) draft.write(path, '');
  const yaml = new YamlEditor(sourceOf(draft, path), parse);
  change(yaml);
  const splices = yaml.splices();
  if (splices.length > 0) draft.splice(path, splices);
}

/** Sets a setting, or takes it out. Returns the main file, which is a new one if the deck had no place for settings. */
export function setSetting(draft: Draft, deck: Deck, path: readonly Key[], value: Value | undefined): string {
  return editSettings(draft, deck, (yaml) => {
    if (value !== undefined) return yaml.set(path, value, yaml.nodeAt(path.slice(0, 1)) ? [] : ORDER);
    // `print:` goes with its last setting, but a component is more than its settings.
    const isSpare = (above: readonly Key[]) => {
      const owner = yaml.nodeAt(above);
      const isComponent = above.length === 2 && above[0] === 'components';
      return above.length > 0 && !isComponent && owner && 'items' in owner && owner.items.length === 1;
    };
    let gone = path;
    while (yaml.nodeAt(gone) && isSpare(gone.slice(0, -1))) gone = gone.slice(0, -1);
    return yaml.remove(gone);
  });
}

/** The same for any change to the main file, such as a component's new name. */
export function editSettings(draft: Draft, deck: Deck, change: (yaml: YamlEditor) => unknown): string {
  const parse = typeof deck === 'object' ? deck.cache.parseYaml : undefined;
  const main = settingsFile(draft, typeof deck === 'object' ? mainOf(deck.game) : deck, parse);
  editYaml(draft, main, change, parse);
  // A few settings alone do not tell a deck's own file from another program's.
  const data = dataOf(draft, main, parse);
  if (isFields(data) && deckFileOf(data, main, () => undefined) !== data)
    editYaml(draft, main, (yaml) => yaml.set(['format'], FORMAT, ORDER), parse);
  return main;
}

/** A folder of finished pictures has none. */
function mainOf({ files = [] }: Game): string | undefined {
  const [{ path, sheet, sheets = [] } = { path: undefined }] = files;
  return sheets.length > 1 ? `${path}#${files.every((each) => each.sheet === sheet) ? sheet : 'all'}` : path;
}

const dataOf = (draft: Draft, main: string, parse?: YamlParser) =>
  readYaml(sourceOf(draft, main), ignoreProblems, parse);

function settingsFile(draft: Draft, main: string | undefined, parse?: YamlParser): string {
  const existing = MAIN_FILES.find((name) => draft.has(name));
  if (main === undefined) return existing ?? create(draft, {});
  const isSheet = isSpreadsheet(splitSheet(main).path);
  const data = isSheet ? [] : dataOf(draft, main, parse);
  // A broken file is refused later, with its mistake.
  if (typeof data !== 'object') return main;
  const file = deckFileOf(data, main, () => undefined);
  const cards = asList<Value>(file.cards);
  if (file === data && (cards.length === 0 || Object.keys(file).length > 1)) return main;
  const isNamed = file === data && cards.some((card) => isFields(card) && 'name' in card);
  const namesFiles = cards.some((item) => isPath(item) || valueAt(item, 'file') !== undefined);
  if (!isSheet && (namesFiles || (isMainFile(main) && (isNamed || readsAlike(cards))))) {
    if (file === data) return main;
    if (file.cards === data) {
      const text = draft.text(main);
      const at = text.search(/^ *(- |-$|\[)/m);
      // A list with dashes may stand as far left as its key, but one in brackets may not.
      const list = text.slice(at).replace(/^(?=.)/gm, /^ *\[/.test(text.slice(at)) ? '  ' : '');
      draft.setText(main, `${text.slice(0, at)}cards:\n${list}`);
      return main;
    }
  }
  // What followed from the file by itself must now be said.
  const name = splitSheet(main).path.replace(/\.\w+$/, '');
  const title = file.title ?? (name === 'cards' ? undefined : name);
  const settings = { ...(title && { title }), ...(isSheet && draft.has('rules.yaml') && { rules: 'rules.yaml' }) };
  if (isMainFile(main)) {
    const moved = freeName(draft, 'card-list', '.yaml');
    draft.write(moved, draft.bytes(main));
    draft.remove(main);
    return create(draft, { ...settings, cards: moved });
  }
  if (existing === undefined) return create(draft, { ...settings, cards: main });
  if (splitSheet(String(valueAt(dataOf(draft, existing), 'cards'))).path === splitSheet(main).path) return existing;
  throw new UsageError(
    `${main} has no place for settings, and the ${existing} beside it does not name it`,
    `move ${main} to a folder of its own, or add it to the cards in ${existing} and open the folder`,
  );
}

/** Less is guessed about the cards in a deck's own file than about another program's. */
function readsAlike(cards: readonly Value[]): boolean {
  const [loose, strict] = [false, true].map((isDesigned) => {
    const context = { columns: new ColumnMap(), deck: { ...PLAIN_DECK, isDesigned }, note() {} };
    return JSON.stringify(renameKeys(cards.filter(isFields).map(copyOf), context).records);
  });
  return loose === strict;
}

function create(draft: Draft, settings: Fields): string {
  editYaml(draft, MAIN, (yaml) => yaml.set([], { format: FORMAT, ...settings }));
  return MAIN;
}

/** A name that no file of the deck has yet. */
export function freeName(draft: Draft, stem: string, ending: string): string {
  let name = stem + ending;
  for (let number = 2; draft.has(name); number++) name = `${stem}-${number}${ending}`;
  return name;
}
