// What the server and the page say to each other. It holds only types, since both are built from it.

export type CardSide = 'face' | 'back';
/** `backs` are the sheets of backs, when those are a file of their own. */
export type DocumentKind = 'sheets' | 'backs' | 'charts' | 'rulebook';

/** In millimetres. */
export interface Extent {
  readonly width: number;
  readonly height: number;
}

export interface CardEntry {
  readonly id: string;
  readonly name: string;
  readonly count: number;
  readonly component: string;
  readonly category: string;
  readonly type: string;
  /** All its values, to search in. */
  readonly words: string;
  /** Changes with its data, or that of a card that it quotes. Cards whose stamp changed are redrawn first. */
  readonly stamp: string;
}

/** The guides of one side, as SVG path data in millimetres from the corner of its trim. */
export type Lines = Readonly<Record<'trim' | 'bleed' | 'safe' | 'fold', string>>;

export interface ComponentSummary {
  readonly name: string;
  readonly title: string;
  /** `card` or `piece`. */
  readonly noun: string;
  /** Its size and shape in words. */
  readonly cut: string;
  readonly size: Extent;
  /** A rectangle has the radius of its corners, and any other shape has its lines. */
  readonly corner?: number;
  readonly lines?: Readonly<Record<CardSide, Lines>>;
  readonly hasBacks: boolean;
  /** The component whose sheets it prints on. */
  readonly sheets: string;
  readonly hasSeparateBacks: boolean;
  readonly paper: string;
}

export interface DeckSummary {
  readonly title: string;
  readonly components: readonly ComponentSummary[];
  /** Whether the game has `components:`. */
  readonly hasComponents: boolean;
  /** `card`, or `piece` if not all are cards. */
  readonly noun: string;
  /** That of the first component. */
  readonly size: Extent;
  readonly bleed: number;
  readonly safe: number;
  readonly hasBacks: boolean;
  readonly documents: readonly DocumentKind[];
  readonly paper: string;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  /** As in `cards.yaml:41`, from the deck's folder. */
  readonly place: string;
  /** The parts of that place. In a spreadsheet, the line and the column are those of a cell. */
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
  readonly length?: number;
  /** The line, cut before and after what is at fault. */
  readonly excerpt?: readonly [string, string, string];
  readonly cards: readonly string[];
  /** What to say on each of those cards, if the message is about them all. */
  readonly onCards?: Readonly<Record<string, string>>;
  /** The problem keeps a file from being read, so an earlier drawing is shown. */
  readonly isBlocking: boolean;
}

export interface HelloMessage {
  readonly kind: 'hello';
  /** A digest of the page's own files. */
  readonly build: string;
  /** The languages that were asked for, as far as the deck has them, or else the default one. */
  readonly shown: readonly string[];
  /** The deck's own language comes first. */
  readonly languages: readonly string[];
}

export interface DeckMessage {
  readonly kind: 'deck';
  readonly language: string;
  /** Changes whenever any picture may have changed. */
  readonly revision: string;
  readonly facts: DeckSummary;
  /** The ids of all cards. It is left out if it has not changed. */
  readonly order?: readonly string[];
  /** The cards that are new or changed since the last message. */
  readonly cards: readonly CardEntry[];
}

interface ProblemsMessage {
  readonly kind: 'problems';
  readonly language: string;
  readonly problems: readonly Problem[];
  /** Whether every card, the charts and the rulebook have been looked at since the last save. */
  readonly isChecked: boolean;
}

export type ServerMessage = HelloMessage | DeckMessage | ProblemsMessage;

/** One side of a card, or one page. */
export interface Subject {
  readonly lang: string;
  readonly of: CardSide | DocumentKind;
  /** A card's id, or a page's number from 1. */
  readonly id: string;
  /** Whose sheets a page is of. The default is the first component that prints. */
  readonly component?: string;
}

export interface LookReply {
  /** The same for two drawings that look the same. */
  readonly look: string;
  /** Its template is broken, so this is an earlier drawing or an incomplete one. */
  readonly isBroken: boolean;
  /** The picture has only what typing has changed, and goes over the known one. */
  readonly isPatch?: boolean;
}

/** What is being typed in one of a card's own fields, and is not saved yet. */
export interface Typed {
  readonly field: string;
  readonly text: string;
}

export interface PictureQuestion extends Subject {
  /** For a face: draws it as it will be. */
  readonly typed?: Typed;
  /** The longer side of a thumbnail, in pixels. Without it, the picture is SVG, and that of a card has its bleed. */
  readonly size?: number;
  /** The look of the picture that is already shown. */
  readonly known?: string;
}

export interface PictureReply extends LookReply {
  /** It is left out if the look is the known one. */
  readonly picture?: { readonly type: string; readonly bytes: Uint8Array };
}

/** Which document. `component` chooses among the files of sheets. */
export interface DocumentName {
  readonly of: DocumentKind;
  readonly component?: string;
}

export interface TypeSize {
  /** The start of the text. */
  readonly text: string;
  /** In points: as it was set, as it would be with room to spare, and the least that it may be. */
  readonly size: number;
  readonly full: number;
  readonly least?: number;
  readonly fits: boolean;
}

export interface CardDetails {
  readonly place: string;
  readonly fields: readonly { readonly name: string; readonly value: string; readonly isAssumed: boolean }[];
  readonly typeSizes: readonly TypeSize[];
}

export interface DocumentDetails {
  readonly pages: readonly Extent[];
}
