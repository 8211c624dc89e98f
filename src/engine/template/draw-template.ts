// Runs a template, and draws its output as a card or as a figure.

import { type Code, type OwnCode, severityOf, UNKNOWN_ICON_IN_TEXT } from '../base/codes.ts';
import {
  type Box,
  boxOf,
  COVERING,
  describeSize,
  fitInto,
  type Matrix,
  MM_PER_INCH,
  rounded,
  type Size,
} from '../base/geometry.ts';
import { type Complaint, describePlace, type Place, type Report } from '../base/problems.ts';
import { newFields } from '../base/values.ts';
import type { Game } from '../model/game.ts';
import { setupData } from '../model/rules/setup.ts';
import { isolated } from '../scene/effects.ts';
import { type Group, group } from '../scene/nodes.ts';
import { checkResolution } from '../scene/pictures/placed.ts';
import { boundsOf } from '../scene/walk.ts';
import { componentsData } from './contents.ts';
import { isSameShape } from './drawn-for.ts';
import { ELEMENTS } from './elements/index.ts';
import { HELPERS, type Helper, type Translate, translateHelper } from './handlebars/helpers.ts';
import { type ProgramRun, runTemplate } from './handlebars/interpreter.ts';
import { hasGap, type PrintContext, type TemplateOutput } from './handlebars/output.ts';
import type { Template } from './handlebars/syntax.ts';
import { TEXT_HELPERS } from './handlebars/text-helpers.ts';
import { outlineHelper } from './piece-data.ts';
import type { Project } from './project.ts';
import type { Resources } from './resources.ts';
import { aspectPlacementOf, viewBoxOf } from './svg/definitions.ts';
import type { DocumentSettings, SvgDocument } from './svg/document.ts';
import { drawChildren, finishElement, openDocument } from './svg/draw.ts';
import { callsOf, elementsOf } from './svg/fill-template.ts';
import { parseViewBox } from './svg/properties.ts';
import { isElement, type XmlElement } from './svg/xml.ts';

/** What one run of a template has beyond what every template has. */
export interface Extras extends Pick<PrintContext, 'piece'> {
  /** Values that a template reads with an `@`. */
  readonly data?: Record<string, unknown>;
  readonly globals?: Readonly<Record<string, unknown>>;
  readonly helpers?: Readonly<Record<string, Helper>>;
  readonly runs?: ProgramRun[];
}

/** Follows the drawing of a side, for an editor. What is wrong goes to its own `report`. */
export interface Watcher extends Pick<DocumentSettings, 'onElement' | 'report'>, Pick<Extras, 'runs'> {}

export interface TemplateRun extends Pick<DocumentSettings, 'onElement'> {
  readonly template: Template;
  readonly output: TemplateOutput;
  /** Where the problems of drawing the output should go. */
  readonly report: Report;
}

/** The game in whose folder a back is. The built-in one is the first game's. */
function ownerOfBack(project: Project, template: Template): Project {
  const { base, files, templates } = project;
  const { file } = template.source;
  const isOwn = () =>
    files.ownerOf(file) === files && [...templates.backs.values()].some((each) => each?.source.file === file);
  return !base || isOwn() ? project : ownerOfBack(base, template);
}

function deckData({ title, language, base }: Game): object {
  if (!base) return { title, language };
  const cards = Object.assign(newFields(), Object.fromEntries(base.cards.map(({ id, fields }) => [id, fields])));
  return { title, language, base: { ...deckData(base), cards } };
}

/** Holds the helpers and the values that all of a deck's templates have. */
export class TemplateRunner {
  private readonly helpers: Readonly<Record<string, Helper>>;
  private readonly globals: Readonly<Record<string, unknown>>;
  private readonly deck: object;
  private readonly components: () => object;

  constructor(
    readonly project: Project,
    readonly resources: Resources,
    label: Translate,
    private readonly lowInk: boolean,
  ) {
    const { game, rules, mechanics } = project;
    this.helpers = {
      ...HELPERS,
      ...TEXT_HELPERS,
      outline: outlineHelper,
      ...mechanics?.helpers,
      t: translateHelper(label),
    };
    this.deck = deckData(game);
    let components: object | undefined;
    this.components = () => (components ??= componentsData(game, label));
    this.globals = {
      ...resources.text.globals,
      deck: this.deck,
      ...(rules && { setup: setupData(game.cards, rules, project.base) }),
    };
  }

  run(
    template: Template,
    { data = {}, globals, helpers, piece, runs }: Extras,
    report: Report,
    card: object = {},
  ): TemplateRun {
    const { partials, partialParameters } = this.project.templates;
    let hasFailed = false;
    data.components = globals?.components ?? this.components;
    data.lowInk = this.lowInk;
    data.rtl = this.resources.typesetter.rightToLeft;
    // An expansion is shuffled into its base game, so a back that comes from there must not give it away.
    const owner = piece?.side === 'back' ? ownerOfBack(this.project, template) : this.project;
    const own = owner === this.project ? globals : { ...globals, deck: { ...this.deck, title: owner.game.title } };
    const output = runTemplate(template, card, {
      text: this.resources.text,
      helpers: helpers ? { ...this.helpers, ...helpers } : this.helpers,
      globals: own ? { ...this.globals, ...own } : this.globals,
      optional: partialParameters,
      partials,
      card,
      piece,
      data,
      runs,
      report(...problem) {
        hasFailed ||= severityOf(problem[0]) === 'error';
        report(...problem);
      },
    });
    return { template, output, report: hasFailed || hasGap(output) ? withoutCascades(report) : report };
  }

  checkPictures(scene: Group, report: Report): void {
    if (!this.project.icons.pictures.isEmpty) checkResolution(scene, report);
  }
}

const OF_TEXT: readonly (Code | OwnCode)[] = [
  UNKNOWN_ICON_IN_TEXT,
  'text-overflow',
  'unknown-value',
  'bad-placeholder',
  'near-placeholder',
  'broken-markup',
  'stray-tag',
  'stray-stars',
  'template-syntax',
  'over-limit',
];

/** For a drawing whose data or template has an error. Only problems in its text are reported, since the rest follow from that. */
export const withoutCascades =
  (report: Report): Report =>
  (code, place, message, hint) => {
    if (OF_TEXT.includes(code) || (typeof code !== 'string' && code.isOnce)) report(code, place, message, hint);
  };

export interface FigureDrawing extends Size {
  readonly root: Group;
}

const USUAL_CHART_WIDTH_MM = 186;

/** The units of the canvases that printers hand out: pixels, points, millimetres and inches. */
const UNITS_PER_INCH = [300, 600, 1200, 150, 96, 72, MM_PER_INCH, 1];
const BLEEDS_MM = { least: 1, most: 7, uneven: 0.4 };

/** The error for a viewBox that is the card with a bleed all round, if it is one. */
function asCanvasWithBleed(root: XmlElement, view: Box, size: Size): Complaint | undefined {
  for (const scale of UNITS_PER_INCH.map((units) => units / MM_PER_INCH)) {
    const [across, down] = [(view.width / scale - size.width) / 2, (view.height / scale - size.height) / 2];
    if (across < BLEEDS_MM.least || across > BLEEDS_MM.most || Math.abs(across - down) > BLEEDS_MM.uneven) continue;
    const trim = [view.x + across * scale, view.y + down * scale, size.width * scale, size.height * scale];
    const whole = `${rounded(view.width, 3)} × ${rounded(view.height, 3)}`;
    const fillsCanvas = root.children.some((child) => isElement(child) && child.attributes.width === '100%');
    return [
      `this template's ${whole} is the card with ${rounded(across, 1)} mm of bleed all round, and a viewBox is the card as it is cut`,
      `write viewBox="${trim.map((each) => rounded(each, 3)).join(' ')}"${fillsCanvas ? `, and ${whole} in place of 100% × 100%` : ''}; what lies outside it becomes the bleed`,
    ];
  }
  return undefined;
}

/** Draws a face or a back, from the top left corner of its trim. `sizePlace` is where the deck chooses its size, if it does. */
export function drawCard(
  run: TemplateRun,
  size: Size,
  resources: Resources,
  sizePlace?: () => Place,
  fileToAdd?: () => string | undefined,
): Group {
  const document = openTemplate(run, resources, size);
  const root = document.root.element;
  const { width = '', height = '' } = root.attributes;
  const trim = boxOf(size);
  if (!root.attributes.viewBox && /^(0|-.*)$/.test(width))
    document.root.report('bad-attribute', 'width', 'this template has no size', 'take its width and height out');
  // Without a viewBox, a plain width and height say what the units are.
  const written = viewBoxOf(document.root) ?? parseViewBox(`0 0 ${width} ${height}`.replaceAll('px', '')) ?? trim;
  // A viewBox that starts left of the trim or above it shows the bleed too.
  const viewBox = {
    x: Math.max(0, written.x),
    y: Math.max(0, written.y),
    width: written.width + 2 * Math.min(0, written.x),
    height: written.height + 2 * Math.min(0, written.y),
  };
  const isStretched = root.attributes.preserveAspectRatio === 'none' && !isSameShape(viewBox, size);
  if (!isSameShape(viewBox, size) && !isStretched) {
    if (saysHowItLies(document, size)) {
      const transform = fitInto(written, trim, aspectPlacementOf(document.root));
      document.root.viewport = written;
      document.unitsPerMm = 1 / transform[0];
      return drawRoot(document, run, transform);
    }
    const viewBoxHint = `viewBox="0 0 ${rounded(size.width)} ${rounded(size.height)}"`;
    const canvasFault = asCanvasWithBleed(root, written, size);
    if (canvasFault) document.root.report('bad-attribute', 'viewBox', ...canvasFault);
    else if (sizePlace) {
      const message = `a template is drawn for cards of another shape, ${rounded(viewBox.width)} by ${rounded(viewBox.height)}`;
      const [file, drawn] = [fileToAdd?.(), describePlace(root.place('viewBox'))];
      const hint = file
        ? `add ${file} with ${viewBoxHint}, and see that it is chosen before ${drawn}; or use a size of that shape`
        : `use a size of that shape, or redraw ${drawn} and any others for ${viewBoxHint}`;
      run.report('bad-attribute', sizePlace(), message, hint);
    } else {
      const message = `this template has another shape than the card, which is ${describeSize(size)}`;
      document.root.report('bad-attribute', 'viewBox', message, `write ${viewBoxHint}, or change the deck's size`);
    }
    return group([]);
  }
  document.root.viewport = viewBox;
  document.unitsPerMm = viewBox.width / size.width;

  if (isStretched) return drawRoot(document, run, fitInto(viewBox, trim, aspectPlacementOf(document.root)));
  const isScaled = Math.abs(document.unitsPerMm - 1) > 1e-9 || viewBox.x > 0 || viewBox.y > 0;
  const drawn = drawRoot(document, run, isScaled ? fitInto(viewBox, trim, COVERING) : undefined);
  if (written === trim && reachesFarPast(drawn, size))
    document.root.noteDifference(
      'a unit is a millimetre, and the drawing reaches far past the card. If it is in pixels, give it a viewBox.',
    );
  return drawn;
}

function reachesFarPast(drawn: Group, size: Size): boolean {
  const { x, y, width, height } = boundsOf(drawn) ?? boxOf(size);
  return x + width > 2 * size.width && y + height > 2 * size.height;
}

/** Whether a template's page has the card's shape, and it says how a viewBox of another shape lies on that page. */
function saysHowItLies({ root }: SvgDocument, size: Size): boolean {
  if (!root.text('preserveAspectRatio')) return false;
  const [width, height] = ['width', 'height'].map((name) => (root.text(name)?.endsWith('%') ? 0 : root.length(name)));
  return Boolean(width && height && isSameShape({ width, height }, size));
}

/** Draws a template that is as tall as its content, such as a chart. */
export function drawFigure(run: TemplateRun, resources: Resources): FigureDrawing {
  const document = openTemplate(run, resources);
  const viewBox = viewBoxOf(document.root);
  const given = (name: string) => (document.root.text(name)?.endsWith('%') ? undefined : document.root.extent(name));
  const [givenWidth, givenHeight] = [given('width'), given('height')];
  const width = givenWidth || viewBox?.width || USUAL_CHART_WIDTH_MM;
  const scale = viewBox ? width / viewBox.width : 1;
  document.root.viewport = viewBox ?? { width, height: width };
  document.unitsPerMm = 1 / scale;

  const drawn = drawRoot(document, run, [scale, 0, 0, scale, -(viewBox?.x ?? 0) * scale, -(viewBox?.y ?? 0) * scale]);
  const bounds = boundsOf(drawn);
  const height = givenHeight ?? (viewBox ? viewBox.height * scale : bounds ? bounds.y + bounds.height : 0);
  return { root: drawn, width, height };
}

function openTemplate(
  { template, output, report, onElement }: TemplateRun,
  resources: Resources,
  size?: Size,
): SvgDocument {
  const root = elementsOf(output, template.source.placeAt(0), report);
  return openDocument(root, { elements: ELEMENTS, resources, report, isTemplate: true, size, onElement });
}

function drawRoot({ root }: SvgDocument, { output }: TemplateRun, transform: Matrix | undefined): Group {
  const content = finishElement(root, group(drawChildren(root), { origin: root.element.origin }));
  return group(content ? [isolated(content)] : [], { transform, callAt: callsOf(output) });
}
