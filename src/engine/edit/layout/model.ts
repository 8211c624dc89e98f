// What the layout editor shows of a face or a back, and the edits that it can ask for. All of it survives JSON.
//
//   layers.ts  layersOf(edition, card, side): SideLayers
//              splitSide(edition, card, side, keys): { below: Group; selected: Group; above: Group }
//   edit.ts    editLayout(draft, edition, card, side, edit: LayoutEdit): EditResult
//
// All three draw the side, so they go inside `withPictures` or `whenLoaded`. Lengths are millimetres from the top left
// corner of the trimmed card, whatever units the template has.
import type { Box } from '../../base/geometry.ts';

export interface SideLayers {
  /** Every edit names this. It stays good through the editor's own edits, unless they add, remove or reorder layers. */
  readonly version: string;
  /**
   * `own`: a template of the deck. `built-in` and `base`: Scrollwork's or the base game's, which the first edit copies
   * into the deck. The rest have no layers, and only `start` works on them: `picture` is a finished picture, `none` a
   * back that the card does not have, and `broken` a template that cannot be read.
   */
  readonly source: 'own' | 'built-in' | 'base' | 'picture' | 'none' | 'broken';
  /** A sentence about a source other than `own`. */
  readonly notice?: string;
  /** The template, from the deck's folder. For a built-in one, the file that it would be copied to. */
  readonly file?: string;
  /** How many cards are drawn with this template, this one included. */
  readonly cards: number;
  /** The groups of cards that `start` can give a template to. */
  readonly audiences: readonly Audience[];
  readonly width: number;
  readonly height: number;
  /** In the order of painting, so the last is on top. */
  readonly layers: readonly Layer[];
}

export interface Audience {
  /** `same`: the cards that share this side now. `kind`: those of this card's type or, for a back, its category. */
  readonly id: 'same' | 'kind' | 'component';
  /** As in `Cards of the type “spell”`. */
  readonly label: string;
  readonly cards: number;
}

export type LayerKind =
  | 'text'
  | 'icon'
  | 'picture'
  | 'rectangle'
  | 'circle'
  | 'line'
  | 'shape'
  | 'group'
  | 'row'
  | 'column'
  /** A call of a partial. Its children are what the partial draws. */
  | 'partial'
  /** Its children are listed once, however often they are drawn. */
  | 'loop'
  /** A condition with several layers in it, or with an "otherwise". */
  | 'choice';

/** A box before it is turned about its centre, by `angle` degrees clockwise. */
export interface Frame extends Box {
  readonly angle: number;
}

export type Handle = 'x' | 'y' | 'width' | 'height' | 'rotate';

export interface Layer {
  /** The same on every card with this template, and after every edit that adds, removes and reorders nothing. */
  readonly key: string;
  readonly kind: LayerKind;
  /** The SVG element, such as `textbox` or `text`. */
  readonly tag?: string;
  /** The name that it was given, or else one made from what it shows. */
  readonly label: string;
  /** From the deck's folder. */
  readonly file: string;
  readonly line: number;
  /** The upright box around its frame. A layer that draws nothing has both if the template says where it would be. */
  readonly box?: Box;
  readonly frame?: Frame;
  /** In a loop: the boxes of its other turns. An edit changes them all. */
  readonly repeats?: readonly Box[];
  /** Why it draws nothing on this card. A layer inside one that is hidden, or whose condition fails, says the same. */
  readonly absent?: 'hidden' | 'condition' | 'empty';
  /** Whether it is itself hidden. */
  readonly isHidden: boolean;
  /** `role="art"`, on it or around it. */
  readonly isDecoration: boolean;
  /** For each handle that cannot be used, the reason in plain words. The others are free. */
  readonly locked: Readonly<Partial<Record<Handle, string>>>;
  /** Whether its width and height can only change together, as those of a circle. */
  readonly keepsShape: boolean;
  /** Set if a row or a column places it. */
  readonly placedBy?: 'row' | 'column';
  /** Whether layers can be added to it or moved into it. */
  readonly holdsLayers: boolean;
  /** What is written on it, and what it inherits. */
  readonly attributes: Readonly<Record<string, Attribute>>;
  /** For a text. */
  readonly content?: readonly ContentPart[];
  /** The column that gives a text its words, an icon its name, a picture its file or a loop its turns. */
  readonly column?: string;
  /** When it is shown. Inside a `choice`, this is its branch, and is changed on the choice. */
  readonly condition?: ShownWhen;
  /** Set if it is written in a partial. `cards` and `templates` count all that use its file, these included. */
  readonly partial?: { readonly name: string; readonly cards: number; readonly templates: number };
  readonly children: readonly Layer[];
}

export interface Attribute {
  /** As it stands in the template, with any `{{…}}`. Missing if it comes from a group, a style sheet or a default. */
  readonly written?: string;
  /** What it comes to on this card. */
  readonly value: string;
  /** A length as it prints, in millimetres. `font-size` and `min-size` have it too. */
  readonly mm?: number;
  /** Set if the whole value is one column's. */
  readonly column?: string;
}

export type ContentPart =
  /** The template's own words, which may have line breaks. They print as they are typed, and can be translated. */
  | { readonly words: string }
  | { readonly column: string }
  /** Anything else, as it is written. An edit may keep it, move it or leave it out, but cannot make one up. */
  | { readonly code: string };

export type Condition =
  | { readonly column: string; readonly test: 'filled' | 'empty' }
  | {
      readonly column: string;
      readonly test: 'is' | 'is-not' | 'more' | 'less' | 'includes';
      readonly value: string | number;
    };

export interface ShownWhen {
  /** As in `cost is more than 3`. */
  readonly words: string;
  /** Missing if the template's test is none of these. */
  readonly rule?: Condition;
  readonly holds: boolean;
}

/** Text stays text. Give a length its unit, as in `12pt` or `0.5mm`. Null takes the attribute out. */
export type AttributeValue = string | number | { readonly column: string } | null;

export type NewLayer =
  /** Without content it says "Text". */
  | { readonly kind: 'text'; readonly content?: readonly ContentPart[] }
  /** `source` is an icon's name or a picture's path from the deck's folder, or the column that has it. */
  | { readonly kind: 'icon' | 'picture'; readonly source?: string | { readonly column: string } }
  | { readonly kind: 'rectangle' | 'circle' | 'line' | 'row' | 'column' }
  /** A row that has `icon` as often as a column's number says or, if the column has lists, the icons that those name. */
  | { readonly kind: 'icons'; readonly column: string; readonly icon?: string };

/** `before` is below in the order of painting, and earlier in a row. `inside` is last in a layer that `holdsLayers`. */
export type Position = { readonly before: string } | { readonly after: string } | { readonly inside: string };

type Keys = { readonly keys: readonly string[] };

export type LayoutChange =
  | ({ readonly type: 'move'; readonly dx: number; readonly dy: number } & Keys)
  /** Resizes, turns, aligns or spreads layers. What a frame leaves out stays as it is. */
  | { readonly type: 'place'; readonly frames: readonly ({ readonly key: string } & Partial<Frame>)[] }
  /** Also binds: an icon's `name`, a picture's `href` or a colour can be a column. Decoration is `role: 'art'`. */
  | ({ readonly type: 'set'; readonly attributes: Readonly<Record<string, AttributeValue>> } & Keys)
  | { readonly type: 'content'; readonly key: string; readonly content: readonly ContentPart[] }
  /** Null shows them always. */
  | ({ readonly type: 'condition'; readonly condition: Condition | null } & Keys)
  | ({ readonly type: 'hide'; readonly hidden: boolean } & Keys)
  /** An empty name takes the given one away. */
  | { readonly type: 'rename'; readonly key: string; readonly name: string }
  /** They stay where they are on the card, unless a row or a column places them. Without `to` they go on top of all. */
  | ({ readonly type: 'reorder'; readonly to?: Position } & Keys)
  | ({ readonly type: 'group'; readonly as?: 'group' | 'row' | 'column' } & Keys)
  | ({ readonly type: 'ungroup' | 'duplicate' | 'delete' } & Keys)
  /**
   * Lets layers that a row or a column places be moved, and leaves this card as it looks: they are taken out, and a gap
   * stays, or else the row or column becomes a group. So does one that is itself named, and that nothing places.
   */
  | ({ readonly type: 'free' } & Keys)
  /** Without `box` it gets a fitting size in the middle of the card, and without `to` it goes on top of all. */
  | {
      readonly type: 'add';
      readonly layer: NewLayer;
      readonly box?: Partial<Box>;
      readonly to?: Position;
      readonly attributes?: Readonly<Record<string, AttributeValue>>;
    }
  /** Gives some cards a blank template, or a copy of this one. This also adds a back. */
  | { readonly type: 'start'; readonly from: 'blank' | 'copy'; readonly audience: Audience['id'] };

/** One that cannot be made is a `UsageError`, and one whose `version` is out of date a `Clash`. */
export type LayoutEdit = LayoutChange & { readonly version: string };

export interface EditResult {
  /** The layers to select now. */
  readonly keys: readonly string[];
  /** Names the step for undo, as in `Move Title`. */
  readonly label: string;
  /** What else the user should know, as in `This changes the partial “frame”, which 36 cards share.` */
  readonly note?: string;
}
