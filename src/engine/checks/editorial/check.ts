import type { Box, Size } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import type { Place, Report } from '../../base/problems.ts';
import type { MarkupStyle } from '../../model/card-text/runs.ts';
import type { BookName, Card, Side } from '../../model/game.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { Finding } from '../preflight/check.ts';

/** Stands in a passage's text for an icon, or for a value that a template puts among its own words. */
export const OBJECT = '\ufffc';

/** A stretch of a passage in one style. */
export interface PassageRun {
  /** `OBJECT` for an icon. */
  readonly text: string;
  /** Its offset in the passage's text. */
  readonly start: number;
  readonly icon?: string;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly look?: MarkupStyle;
  /** Whether a placeholder brought it in from another field or term, where it is written. */
  readonly isQuoted: boolean;
  place(snippet?: string): Place;
}

/** Words that print, and that someone wrote in one place. */
export interface Passage {
  /** A `term` is a text of the rules model, and a `label` is a template's or a chart's own words. */
  readonly kind: 'field' | 'term' | 'label' | 'rulebook';
  readonly card?: Card;
  /** A card's field as a path with no indexes, such as `abilities.text`, or a term's path; in the rulebook, the kind of its block. */
  readonly field?: string;
  /** As it was typed. The rulebook's Markdown has been read already, so there it is the same as `text`. */
  readonly markup: string;
  /** As it reads, with its placeholders filled in. It is the runs' texts, joined. */
  readonly text: string;
  readonly runs: readonly PassageRun[];
  /** Where to edit it, which for a translation is in the catalogue. It can be narrowed to a stretch of `text`. */
  place(start?: number, length?: number): Place;
  /** Reports on its card, if it has one. */
  readonly report: Report;
}

/** All that a game prints in one language. In a translation, what is not translated is left out. */
export interface Wording {
  readonly edition: Edition;
  readonly passages: readonly Passage[];
}

/** Checks a game's words. */
export type WordCheck = (wording: Wording) => void | Promise<void>;

/** A face, a back, or a page of the charts or the rulebook. */
export interface DrawnSide {
  /** Drawn in millimetres from the top left corner of the trim. */
  readonly scene: SceneNode;
  readonly size: Size;
  readonly of: Side | BookName;
  /** The first card that has this side. */
  readonly card?: Card;
  readonly edition: Edition;
  /** Paints the part `view` of a scene in four channels, on a clear ground. */
  rasterise(nodes: readonly SceneNode[], view: Box, size: Size): Promise<Pixels>;
}

/** Checks one drawn side. */
export type SideCheck = (side: DrawnSide) => Iterable<Finding> | AsyncIterable<Finding>;
