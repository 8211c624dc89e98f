// Holds back an export's files until the last language, and then writes one art and a text plate for each language.

import { remember } from '../../base/collections.ts';
import { counted, listed } from '../../base/messages.ts';
import { Problems, UsageError } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { PdfDocument } from '../../output/pdf/write-pdf.ts';
import { isColouredArt, type Layer } from '../../output/press/blacken.ts';
import type { PressProfile } from '../../output/press/profile.ts';
import { elementOf, layersOf, type Refusal, type SplitPage, splitPage } from '../../output/press/text-plate.ts';
import type { CardPage, ExportChoices, ExportJob } from '../../output/targets/shared/target.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import { editionIn, languagesFor } from '../open/edition.ts';

type Writers = Pick<ExportJob, 'file' | 'pdf'>;

interface Version extends PdfDocument {
  readonly edition: Edition;
  readonly pages: readonly CardPage[];
  readonly note: string | undefined;
}

/** Their pages need not match, since a translation is longer or shorter. */
const BOOK = /^(rulebook|charts|errata)\.pdf$/;

const named = (name: string, suffix: string) => name.replace(/\.\w+$/, (ending) => `-${suffix}${ending}`);

export class CoEdition {
  /** By the file's name, and then by language. */
  private readonly documents = new Map<string, Map<string, Version>>();
  private readonly files = new Map<string, Parameters<Writers['file']>>();

  /** It stands in the output where a language would. */
  readonly folder = 'co-edition';
  private readonly mayRecolour: boolean;
  languages: readonly string[] = [];

  constructor(
    private readonly options: Pick<ExportChoices, 'textPlate' | 'blackText'> & {
      readonly lang?: string;
    },
  ) {
    this.mayRecolour = options.blackText === true;
    if (!options.textPlate) throw new UsageError('--black-text is for a co-edition', 'add --text-plate --lang all');
  }

  begin(source: Project): void {
    this.languages = languagesFor(source, this.options, new Problems());
    if (this.languages.length < 2)
      throw new UsageError(
        '--text-plate needs two languages or more',
        'add --lang all, or a list such as --lang en,de; "scrollwork translate" starts a translation',
      );
  }

  /** The other languages' editions. Each reports its problems in its own turn. */
  async othersThan({ game }: Edition, source: Project): Promise<Edition[]> {
    const others = this.languages.filter((language) => language !== game.language);
    const editions = await Promise.all(others.map((language) => editionIn(source, language, new Problems())));
    return editions.flatMap((each) => each ?? []);
  }

  /** What is not for the press is kept from the first language alone. */
  writersFor(edition: Edition): Writers {
    const isFirst = edition.game.language === this.languages[0];
    return {
      file: (name, content, note) => {
        const own = name === 'credits.txt' ? named(name, edition.name) : name;
        if (isFirst || own !== name) this.files.set(own, [own, content, note]);
      },
      pdf: async (name, document, note) => {
        const version = { ...document, pages: [...document.pages], edition, note };
        if (isFirst || document.press) remember(this.documents, name, () => new Map()).set(edition.name, version);
      },
    };
  }

  /** Says whether it has written. */
  async writeAfterLast(edition: Edition, writers: Writers & Pick<ExportJob, 'withProgress'>): Promise<boolean> {
    if (edition.game.language !== this.languages.at(-1)) return false;
    for (const file of this.files.values()) writers.file(...file);
    for (const [name, byLanguage] of this.documents) {
      const [first, ...others] = byLanguage.values();
      if (!first) continue;
      if (first.press) await this.split(name, [first, ...others], first.press.profile, writers);
      else await writers.pdf(name, first, first.note);
    }
    return true;
  }

  private async split(
    name: string,
    versions: readonly [Version, ...Version[]],
    profile: PressProfile,
    { pdf, withProgress }: Pick<ExportJob, 'pdf' | 'withProgress'>,
  ) {
    const [first] = versions;
    const { problems, game } = first.edition;
    const fallback = () => placeOf(game.settings);
    const writeWhole = async (why: string) => {
      problems.note(`${name} is written whole for each language, since ${why}.`);
      for (const each of versions) await pdf(named(name, each.edition.name), each, each.note);
    };
    const counts = listed(
      versions.map(({ pages, edition }) => `${counted(pages.length, 'page')} in ${edition.name}`),
      'and',
    );
    if (versions.length < this.languages.length || versions.some(({ pages }) => pages.length !== first.pages.length)) {
      if (BOOK.test(name)) return writeWhole(`it has ${counts}`);
      const hint = 'shorten the texts that go on to further cards, and give every language the same cards';
      return problems.report('not-black', fallback(), `${name} has ${counts}, so they cannot share their art`, hint);
    }
    // The copies of a card are one drawing.
    const known = new Map<object, Promise<Layer[][]>>();
    const layers: Layer[][][] = [];
    for (const [at, { nodes }] of withProgress([...first.pages.entries()], 'Comparing page')) {
      const pages = versions.flatMap((each) => each.pages[at] ?? []);
      layers.push(await remember(known, nodes, () => layersOf(profile, pages)));
    }
    if (!layers.flat(2).some(({ differs }) => differs)) return pdf(name, first, first.note);
    // A book that flows with its words would come out all in grey.
    const moving = layers.findIndex((page) => page.flat().some((layer) => layer.differs && isColouredArt(layer)));
    if (moving >= 0 && BOOK.test(name)) return writeWhole(`coloured art on page ${moving + 1} moves with the words`);
    const pages = await this.splitAll(first, layers, BOOK.test(name));
    const refusals = pages.flatMap((page, at) => page.refusals.map((each): [Refusal, number] => [each, at]));
    const [[example, page] = []] = refusals;
    if (example && BOOK.test(name))
      return writeWhole(`on page ${(page ?? 0) + 1} ${example.message.replace('this', 'some')}`);
    for (const [{ place = fallback, message, hint }, at] of refusals) {
      const card = first.pages[at]?.card;
      (card ? problems.about(card) : problems.report)('not-black', place(), message, hint);
    }
    if (example) return noteDirections(versions);
    const showing = (version: Version, nodesOf: (page: SplitPage) => (SceneNode | undefined)[]) => ({
      ...version,
      pages: version.pages.map((page, at) => ({
        ...page,
        nodes: (pages[at] ? nodesOf(pages[at]) : []).flatMap((node) => node ?? []),
      })),
    });
    await pdf(
      named(name, 'art'),
      showing(first, ({ art }) => [art]),
      first.note,
    );
    for (const [at, version] of versions.entries()) {
      const language = version.edition.name;
      await pdf(
        named(name, `text-${language}`),
        showing(version, ({ plates }) => [plates[at]]),
      );
      if (!this.mayRecolour) continue;
      const together = showing(version, ({ art, plates }) => [
        art,
        group(plates.slice(at, at + 1), { blend: 'multiply' }),
      ]);
      await pdf(
        `proofs/${named(name, language)}`,
        { ...together, press: undefined },
        'art and text together, to look at',
      );
    }
  }

  private async splitAll(
    { edition }: Version,
    pages: readonly Layer[][][],
    stopsAtRefusal: boolean,
  ): Promise<SplitPage[]> {
    // A name that needs no translating must not be the only one that keeps its colour.
    const recoloured = new Set(
      this.mayRecolour ? pages.flat(2).flatMap((layer) => (layer.differs && elementOf(layer)) || []) : [],
    );
    const withLike = (layer: Layer) => (recoloured.has(elementOf(layer) ?? '') ? { ...layer, differs: true } : layer);
    const known = new Map<object, Promise<SplitPage>>();
    const split: SplitPage[] = [];
    for (const page of pages) {
      if (stopsAtRefusal && split.at(-1)?.refusals.length) break;
      split.push(
        await remember(known, page, () =>
          splitPage(
            edition.host,
            page.map((layers) => layers.map(withLike)),
            this.mayRecolour,
          ),
        ),
      );
    }
    return split;
  }
}

function noteDirections(versions: readonly [Version, ...Version[]]): void {
  const [{ edition }] = versions;
  const alike = versions.filter(
    (each) => each.edition.resources.typesetter.rightToLeft === edition.resources.typesetter.rightToLeft,
  );
  if (alike.length < versions.length)
    edition.problems.note(
      `A design that is mirrored for languages read from the right needs art of its own. To leave those out, use --lang ${alike.map((each) => each.edition.name).join()}.`,
    );
}
