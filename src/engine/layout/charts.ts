import {
  type Box,
  fromPoints,
  IDENTITY,
  type Matrix,
  type Mm,
  multiply,
  portrait,
  rectangle,
  type Size,
  transformBox,
  translation,
} from '../base/geometry.ts';
import { unknownChart } from '../base/messages.ts';
import { placeOf } from '../base/values.ts';
import { WORDS } from '../model/translation/words.ts';
import { needsCredit } from '../scene/game-icons.ts';
import { group, moved, type PagedDocument, type SceneNode } from '../scene/nodes.ts';
import { boundsOf } from '../scene/walk.ts';
import type { FigureDrawing } from '../template/draw-template.ts';
import type { Edition } from '../template/edition.ts';
import type { Template } from '../template/handlebars/syntax.ts';
import { setCaption } from './plain-text.ts';

const MARGIN = 12;
const FOOT = 5;
const GAP = 7;
const FOOT_SIZE = fromPoints(7);
/** Below this, a chart that was shrunk to fit the page's height is hard to read. */
const LEAST_SCALE = 0.7;
/** A chart that fits once it is shrunk this far is better kept whole. */
const LEAST_WHOLE_SCALE = 0.75;
/** Rows that touch overlap by the width of their rules. */
const OVERLAP = 0.3;

/** Lays out the deck's charts one below another. It returns undefined if the deck has none. */
export function chartPages(edition: Edition, paper: Size): PagedDocument | undefined {
  const { width, height } = portrait(paper);
  const room = { width: width - 2 * MARGIN, height: height - 2 * MARGIN - FOOT };
  const pages: SceneNode[][] = [];
  let used = Infinity;
  const pieces = chartTemplates(edition).flatMap((template) => {
    const whole = edition.chart(template);
    const tallest = room.height / Math.min(1, room.width / (whole?.width ?? 1));
    return (whole ? splitChart(whole, tallest) : []).map((chart) => ({ chart, template }));
  });
  for (const { chart, template } of pieces) {
    const toWidth = Math.min(1, room.width / chart.width);
    const scale = Math.min(toWidth, room.height / chart.height);
    if (scale < toWidth * LEAST_SCALE) {
      const message = `this chart is shrunk to ${Math.round(100 * scale)}% to fit the page`;
      edition.problems.report('chart-too-large', template.source.placeAt(0), message, 'split it into several charts');
    }
    if (used + chart.height * scale > room.height + 1e-6) {
      pages.push([]);
      used = 0;
    }
    const left = (width - chart.width * scale) / 2;
    pages.at(-1)?.push(group([chart.root], { transform: [scale, 0, 0, scale, left, MARGIN + used] }));
    used += chart.height * scale + GAP;
  }
  if (pages.length === 0) return undefined;
  const { game, resources } = edition;
  const title = edition.say(WORDS.charts, { title: game.title });
  const words = pages.flat().some(needsCredit) ? `${title} · ${edition.say(WORDS.credit)}` : title;
  const caption = setCaption(resources.typesetter, words, FOOT_SIZE, room.width);
  const foot = caption ? [moved(caption.node, (width - caption.width) / 2, height - MARGIN - caption.height)] : [];
  return {
    title,
    language: game.language,
    pages: pages.map((nodes) => ({ width, height, nodes: [...nodes, ...foot] })),
  };
}

function chartTemplates({ game, project, problems }: Edition): Template[] {
  const { charts } = project.templates;
  const names = game.settings.charts ?? [...charts.keys()];
  return names.flatMap((name, index) => {
    if (!charts.has(name))
      problems.report('missing-template', placeOf(names, index), ...unknownChart(name, charts.keys()));
    return charts.get(name) ?? [];
  });
}

/** A chart for the rulebook. One that reads `@embedded` loses the blank room at its top and foot. */
export function embeddedChart(edition: Edition, template: Template): FigureDrawing | undefined {
  const use = { hasAsked: false };
  const chart = edition.drawChart(template, () => {
    use.hasAsked = true;
    return true;
  });
  const ink = chart && use.hasAsked && boundsOf(chart.root);
  if (!ink) return chart;
  const top = Math.max(0, ink.y);
  const height = Math.min(chart.height, ink.y + ink.height) - top;
  return { root: group([chart.root], { transform: translation(0, -top) }), width: chart.width, height };
}

/** Cuts a chart between its rows into pieces no taller than `room`. It stays whole if it nearly fits, or cannot be cut. */
export function splitChart(chart: FigureDrawing, room: Mm): FigureDrawing[] {
  if (chart.height * LEAST_WHOLE_SCALE <= room) return [chart];
  const gaps: Mm[] = [];
  let reached = 0;
  for (const { y, height } of wholeParts(chart.root, IDENTITY, room / 4).sort((a, b) => a.y - b.y)) {
    if (y >= reached - OVERLAP) gaps.push((y + reached) / 2);
    reached = Math.max(reached, y + height);
  }
  const pieces: FigureDrawing[] = [];
  for (let top = 0; top < chart.height; ) {
    const bottom =
      top + room >= chart.height ? chart.height : gaps.findLast((y) => y > top + OVERLAP && y <= top + room);
    if (bottom === undefined) return [chart];
    const window = rectangle({
      x: -room,
      y: top - OVERLAP,
      width: chart.width + 2 * room,
      height: bottom - top + 2 * OVERLAP,
    });
    const root = group(nodesBetween(chart.root, IDENTITY, top, bottom + (bottom === chart.height ? OVERLAP : 0)), {
      transform: translation(0, -top),
      clip: { path: window },
    });
    pieces.push({ root, width: chart.width, height: bottom - top });
    top = bottom;
  }
  return pieces;
}

function boundsOnChart(node: SceneNode, toChart: Matrix): Box | undefined {
  const bounds = boundsOf(node);
  return bounds && transformBox(toChart, bounds);
}

/** The boxes that must not be cut through, such as rows. A shape that is taller than `tallest` may be cut. */
function wholeParts(node: SceneNode, toChart: Matrix, tallest: Mm): Box[] {
  const box = boundsOnChart(node, toChart);
  if (!box || (box.height > tallest && node.kind === 'shape')) return [];
  if (box.height <= tallest || node.kind !== 'group' || node.role === 'symbol') return [box];
  return node.children.flatMap((child) => wholeParts(child, multiply(toChart, node.transform ?? IDENTITY), tallest));
}

/** Drops the nodes outside a piece. If they were only clipped, a search would find their words on every page. */
function nodesBetween(node: SceneNode, toChart: Matrix, top: Mm, bottom: Mm): SceneNode[] {
  const box = boundsOnChart(node, toChart);
  if (!box || box.y >= bottom - OVERLAP || (top > 0 && box.y + box.height <= top + OVERLAP)) return [];
  if (node.kind !== 'group' || (box.y >= top && box.y + box.height <= bottom)) return [node];
  const inner = multiply(toChart, node.transform ?? IDENTITY);
  return [{ ...node, children: node.children.flatMap((child) => nodesBetween(child, inner, top, bottom)) }];
}
