import { remember } from '../../../base/collections.ts';
import { type Mm, quarterTurn, type Size, turned } from '../../../base/geometry.ts';
import type { Host } from '../../../base/host.ts';
import type { PrintNeeds } from '../../../checks/preflight/check.ts';
import type { Selection } from '../../../layout/selection.ts';
import type { Card, Component, Side } from '../../../model/game.ts';
import type { BackMode, MarkStyle, Orientation, PrintSettings } from '../../../model/print-settings.ts';
import { type Group, group, type Page, type PagedDocument } from '../../../scene/nodes.ts';
import type { Edition } from '../../../template/edition.ts';
import type { PdfDocument } from '../../pdf/write-pdf.ts';

/** What the user may choose. A target names those that it takes, and any other is refused. */
export interface ExportChoices {
  readonly dpi?: number;
  readonly bleed?: Mm;
  /** The path of a printer's colour profile. */
  readonly icc?: string;
  /** The size of one sheet, as it was typed. */
  readonly punchboard?: string;
  /** Also writes the specification for a quote. */
  readonly spec?: boolean;
  /** Whether the pages have the lines of the die, on a plate of their own. */
  readonly die?: boolean;
  /** For a co-edition: one art, and a plate of black text for each language. */
  readonly textPlate?: boolean;
  /** Makes black whatever must go on that plate. */
  readonly blackText?: boolean;
  /** Where the pictures will be hosted. */
  readonly baseUrl?: string;
  /** The thickness of one card. */
  readonly thickness?: Mm;
  /** A target gets these through `ExportJob.print`. */
  readonly paper?: string;
  readonly orientation?: Orientation;
  readonly margin?: number | string;
  readonly gap?: number | string;
  readonly marks?: MarkStyle;
  readonly markInset?: number | string;
  readonly backs?: BackMode;
  readonly backOffset?: unknown;
  readonly lowInk?: boolean;
}

/** The rulebook, the charts, or the list of swaps in an errata pack. */
export interface Book extends Pick<PagedDocument, 'title' | 'language'> {
  readonly name: string;
  readonly pages: readonly Page[];
  /** Shown to the user beside its file's name. */
  readonly note?: string;
}

/** A page that may say whose side it is. */
export interface CardPage extends Page {
  readonly card?: Card;
}

/** One export of one component in one language. Names are relative to the target's folder. */
export interface ExportJob {
  readonly host: Host;
  readonly edition: Edition;
  readonly component: Component;
  readonly cards: Selection['cards'];
  /** Empty unless the target takes them. */
  readonly books: readonly Book[];
  readonly choices: ExportChoices;
  readonly print: PrintSettings;
  /** The credit for the icons, since exported cards have no margin to print it in. Empty if none is needed. */
  readonly credit: string;
  /** Where the files will be once the export is whole. */
  readonly folder: string;
  /** The `note` is shown to the user beside the file's name. */
  file(name: string, content: Uint8Array | string, note?: string): void;
  pdf(name: string, document: PdfDocument, note?: string): Promise<void>;
  /** Yields the items, and shows progress as each is taken. */
  withProgress<Item>(items: readonly Item[], doing: string): Iterable<Item>;
}

/** One export of the whole game in one language. */
export interface GameJob extends Omit<ExportJob, 'component'> {
  /** The cards as `build` puts them on sheets. */
  readonly selection: Selection;
  /** A job for each component of which something is chosen. Each writes into that component's own folder. */
  readonly parts: readonly ExportJob[];
  readonly isWholeGame: boolean;
  /** All that the deck has, whichever are exported. */
  readonly languages: readonly string[];
  /** In a co-edition, the languages that share their art. */
  readonly sharing?: readonly string[];
}

export interface Target {
  readonly takes: readonly (keyof ExportChoices)[];
  /** Whether a deck with no backs of its own gets the plain one. */
  readonly needsBacks: boolean;
  /** Whether the rulebook and the charts go too, and so are preflighted. */
  readonly takesBooks?: boolean;
  /** Whether what has changed since an earlier version is of no use by itself. */
  readonly needsWholeGame?: boolean;
  /** Whether it makes sheets as `build` does, with the same flags and in low ink if that is chosen. */
  readonly printsAtHome?: boolean;
  /** Warnings that stop this export, unless they are waived. */
  readonly fatalWarnings?: readonly string[];
  /** Throws for a choice that cannot work, before any time is spent on the cards. */
  validate?(choices: ExportChoices, job: Pick<ExportJob, 'host' | 'component'>): void;
  /** Reports a component that it cannot make, as a part of preflight. */
  check?(component: Component, edition: Edition, choices: ExportChoices): void | Promise<void>;
  /** Whether it prints a component on one side, whatever backs there are. */
  leavesOutBack?(component: Component, edition: Edition): boolean;
  /** What preflight checks the cards against. */
  needs(choices: ExportChoices): PrintNeeds;
  /** Called for each component. Problems go to `edition.problems`, or are thrown as a `Fault`. */
  write?(job: ExportJob): Promise<void>;
  /** Called once, after any `write`, for files that hold several components. */
  writeGame?(job: GameJob): Promise<void>;
}

/** Warnings that a home print can live with, but a print run cannot. */
export const PRESS_ERRORS = [
  'low-resolution',
  'missing-picture',
  'stray-icon',
  'stray-tag',
  'unknown-tag',
  'skipped-formula',
];

export interface ExportSides {
  readonly size: Size;
  face(card: Card): Group;
  back(card: Card): Group;
}

export const sidesOf = ({ edition, component }: ExportJob): ExportSides => ({
  size: component.size,
  face: (card) => edition.face(card),
  back: (card) => edition.back(card),
});

/** Makes something of each side once, so that backs which are alike stay one. */
export function mapSides(sides: ExportSides, change: (drawn: Group, side: Side) => Group): ExportSides {
  const changed = (side: Side) => {
    const known = new WeakMap<Group, Group>();
    return (card: Card) => {
      const drawn = sides[side](card);
      return remember(known, drawn, () => change(drawn, side));
    };
  };
  return { size: sides.size, face: changed('face'), back: changed('back') };
}

/** Printers take every card upright, so a landscape card is turned. */
export const uprightSides = (job: ExportJob): ExportSides =>
  job.component.size.width <= job.component.size.height ? sidesOf(job) : turnedSides(job);

/** The face is turned a quarter clockwise, and the back the other way, so that it is still the same piece. */
export function turnedSides(job: ExportJob): ExportSides {
  const size = turned(job.component.size);
  return { ...mapSides(sidesOf(job), (drawn, side) => group([drawn], { transform: quarterTurn(size, side) })), size };
}

/** The sides of a card that a target is given. */
export const sidesTaken = (
  { needsBacks }: Pick<Target, 'needsBacks'>,
  { project }: Edition,
  { name }: Component,
): readonly Side[] => (needsBacks || project.backed.has(name) ? ['face', 'back'] : ['face']);
