import { join, resolve } from 'pathe';
import { isReallyInside } from '../base/files.ts';
import { parseLength } from '../base/geometry.ts';
import type { Host, Output } from '../base/host.ts';
import { listed } from '../base/messages.ts';
import { UsageError } from '../base/problems.ts';
import { byComponent } from '../layout/selection.ts';
import { fileTagOf } from '../model/game.ts';
import { WORDS } from '../model/translation/words.ts';
import type { ExportChoices, ExportJob, Target } from '../output/targets/shared/target.ts';
import type { Edition } from '../template/edition.ts';
import type { Project } from '../template/project.ts';
import { translatedLanguages } from './open/languages.ts';
import { checkCardEdges, checkUnchosen } from './shared/draw.ts';
import type { EarlierVersion } from './shared/earlier-version.ts';
import { checksumList, checksumsOf, replaceLastExport } from './shared/export-folder.ts';
import {
  componentsNamed,
  isFewCards,
  type Progress,
  printSettings,
  selectCards,
  suffixOf,
  suffixOfPart,
  withProgressOf,
} from './shared/options.ts';
import { goesTo, preflight, targetNamed } from './shared/preflight.ts';
import { type BuiltFile, type Produced, type ProduceOptions, produce, streamPdf } from './shared/produce.ts';

export interface ExportOptions
  extends ProduceOptions,
    Pick<ExportChoices, 'dpi' | 'icc' | 'punchboard' | 'spec' | 'baseUrl' | 'die' | 'textPlate' | 'blackText'> {
  readonly target: string;

  /** In millimetres, or with a unit. */
  readonly thickness?: number | string;
  /** Also writes a list of the files that `sha256sum -c` reads. */
  readonly checksums?: boolean;
  /** Finds what would stop this export, and writes nothing. */
  readonly preflightOnly?: boolean;
}

const FLAGS: Readonly<Record<keyof ExportChoices, string>> = {
  dpi: '--dpi',
  bleed: '--bleed',
  icc: '--icc',
  punchboard: '--punchboard',
  spec: '--spec',
  die: '--die',
  textPlate: '--text-plate',
  blackText: '--black-text',
  baseUrl: '--base-url',
  thickness: '--thickness',
  paper: '--paper',
  orientation: '--orientation',
  margin: '--margin',
  gap: '--gap',
  marks: '--marks',
  markInset: '--mark-inset',
  backs: '--backs',
  backOffset: '--back-offset',
  lowInk: '--low-ink',
};

/** A length outside these ranges means that its unit was left out or mistaken. */
const LENGTHS = {
  bleed: { least: 0.5, most: 25, hint: 'give 0, or a length from 0.5mm to 25mm with its unit, such as 3mm or 0.125in' },
  thickness: {
    least: 0.05,
    most: 3,
    hint: 'give that of one card, such as 0.3mm, 0.012in or 12pt; a weight in gsm does not tell it',
  },
};

/** Card stock is sold in points that are a thousandth of an inch. */
const inStockPoints = (typed: string) => typed.replace(/^([\d.]+)\s*pt$/i, (_, points) => `${Number(points) / 1000}in`);

function choicesOf(options: ExportOptions, { takes, printsAtHome }: Target): ExportChoices {
  const given = Object.keys(FLAGS) as (keyof ExportChoices)[];
  const stray = given.find((name) => options[name] !== undefined && !takes.includes(name));
  if (stray) {
    const flags = takes.map((name) => FLAGS[name]);
    const hint = flags.length > 0 ? `it takes ${listed(flags, 'and')}` : 'leave it out, as the printer decides that';
    throw new UsageError(`${FLAGS[stray]} means nothing to ${options.target}`, hint);
  }
  const lengthOf = (name: keyof typeof LENGTHS) => {
    if (options[name] === undefined) return undefined;
    const { least, most, hint } = LENGTHS[name];
    const typed = String(options[name]).replace(',', '.');
    const length = parseLength(name === 'thickness' ? inStockPoints(typed) : typed) ?? -1;
    if ((length >= least && length <= most) || (length === 0 && name === 'bleed')) return length;
    throw new UsageError(`${FLAGS[name]} cannot be "${options[name]}"`, hint);
  };
  const { dpi, icc, baseUrl, gap } = options;
  return {
    dpi,
    icc,
    baseUrl,
    gap,
    backs: options.backs,
    spec: options.spec,
    die: options.die,
    punchboard: options.punchboard,
    bleed: printsAtHome ? undefined : lengthOf('bleed'),
    thickness: lengthOf('thickness'),
  };
}

/** Checks a deck, preflights it for a target, and replaces the last export. `kept` is what else its folders hold. */
export async function exportDeck(
  host: Host,
  options: ExportOptions,
): Promise<Produced & { readonly kept: readonly string[] }> {
  const target = await targetNamed(options.target);
  const choices = choicesOf(options, target);
  if (options.since !== undefined && target.needsWholeGame)
    throw new UsageError(`${options.target} takes the whole game, and not what has changed`, 'leave out --since');
  const { progress } = options;
  const coEdition =
    options.textPlate || options.blackText
      ? new (await import('./shared/co-edition.ts')).CoEdition(options)
      : undefined;
  const replacements = new Map<string, () => string[]>();
  const printOptions = target.printsAtHome ? options : { paper: options.paper, margin: options.margin };
  const make = async (
    edition: Edition,
    output: Output,
    mayWrite: () => boolean,
    source: Project,
    earlier?: EarlierVersion,
  ) => {
    const { project } = edition;
    coEdition?.begin(source);
    const components = componentsNamed(edition.game, options.component);
    const isPart = components.length < edition.game.components.length;
    for (const component of components) target.validate?.(choices, { host, component });
    const print = printSettings(project, printOptions);
    const others = earlier && (await coEdition?.othersThan(edition, source));
    const errata = await earlier?.errataPack(
      edition,
      { ...print, lowInk: edition.settings.lowInk ?? false },
      options,
      others,
    );
    if (earlier && !errata) return [];
    const [chosen, goes] = [errata?.selection ?? selectCards(edition, options), goesTo(options.target, edition)];
    const selection = { ...chosen, cards: chosen.cards.filter(({ card }) => goes(card)) };
    const cards = edition.copiesApart(selection.cards);
    // If an error left no cards, that error is the better message.
    if (cards.length === 0 && !mayWrite()) return [];
    if (cards.length === 0 && !errata) {
      const hint =
        chosen.cards.length > 0
          ? `take "${options.target}: none" out of its "product:"`
          : 'choose cards whose count is 1 or more';
      throw new UsageError('there is no card to export', hint);
    }
    const job = { target, choices, cards: cards.map(({ card }) => card), paper: print.paper, progress, isPart };
    const { books, isCredited } = await preflight(edition, job);
    checkUnchosen(edition, selection.cards, progress);
    if (target.printsAtHome) await checkCardEdges(edition, print);
    if (!mayWrite() || options.preflightOnly) return [];
    const folder = join(
      coEdition?.folder ?? edition.name,
      options.target + (isPart ? suffixOfPart(components) : '') + suffixOf(options),
    );
    const files: BuiltFile[] = [];
    if (isReallyInside(host, join(output.folder, folder), project.files.folder)) {
      const message = `the deck is inside ${join(output.folder, folder)}, where files would be replaced`;
      throw new UsageError(message, 'choose another folder with --out');
    }
    replacements.set(folder, () => replaceLastExport(project, output, folder, files));
    const credit = isCredited ? edition.say(WORDS.credit) : '';
    const direct = writersOf(host, output, folder, files, progress);
    const writers = { ...direct, ...coEdition?.writersFor(edition) };
    const sent = books.filter(
      ({ name }) => !isFewCards(options) && (errata?.books.some((each) => each === name) ?? true),
    );
    const swaps = errata ? [{ name: 'errata', ...errata.swaps }] : [];
    const whole = { edition, cards, choices, print, credit, books: [...sent, ...swaps], ...writers };
    const parts = byComponent(edition.game, { cards }).map((part, index) => ({
      ...whole,
      ...part,
      ...writersOf(host, output, join(folder, fileTagOf(part.component)), files, progress),
      books: index > 0 ? [] : whole.books,
    }));
    for (const part of parts) await target.write?.(part);
    const languages = [source.game.language, ...translatedLanguages(source)];
    const game = {
      ...whole,
      selection,
      parts,
      languages,
      sharing: coEdition?.languages,
      isWholeGame: !isPart && suffixOf(options) === '',
    };
    if (parts.length > 0 || target.takesBooks) await target.writeGame?.(game);
    if (errata && !target.takesBooks) await writers.pdf('errata.pdf', errata.swaps);
    if (credit) writers.file('credits.txt', `${credit}\n`);
    if (coEdition && !(await coEdition.writeAfterLast(edition, direct))) return [];
    const sorted = () => files.sort((one, other) => (one.path < other.path ? -1 : 1));
    if (options.checksums) direct.file('checksums.sha256', checksumList(checksumsOf(output, folder, sorted())));
    return sorted();
  };
  const kept: string[] = [];
  const beforeCommit = () => kept.push(...[...replacements.values()].flatMap((replace) => replace()));
  const produced = await produce(host, options, (project, earlier) => ({
    make: (...job) => make(...job, project, earlier),
    beforeCommit,
    settings: target.printsAtHome ? { lowInk: printSettings(project, options).lowInk } : undefined,
  }));
  return { ...produced, kept: produced.files.length > 0 ? kept : [] };
}

function writersOf(
  host: Host,
  output: Output,
  folder: string,
  files: BuiltFile[],
  progress?: Progress,
): Pick<ExportJob, 'host' | 'folder' | 'file' | 'pdf' | 'withProgress'> {
  return {
    host,
    folder: resolve(output.folder, folder),
    file(name, content, note) {
      output.write(join(folder, name), content);
      files.push({ path: join(output.folder, folder, name), ...(note && { note }) });
    },
    async pdf(name, document, note) {
      if (files.some(({ path }) => path.toLowerCase() === join(output.folder, folder, name).toLowerCase()))
        throw new UsageError(`two files of this export would be named ${name}`, 'give the component another name');
      files.push({ ...(await streamPdf(host, output, join(folder, name), document, progress)), ...(note && { note }) });
    },
    withProgress: (items, doing) => withProgressOf(items, doing, progress),
  };
}
