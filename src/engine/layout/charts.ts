import { portrait, type Size } from '../base/geometry.ts';
import { fromPoints } from '../base/length.ts';
import { unknownChart } from '../base/unknown.ts';
import { placeOf } from '../base/values.ts';
import { WORDS } from '../model/translation/words.ts';
import { needsCredit } from '../scene/game-icons.ts';
import { group, moved, type SceneNode } from '../scene/nodes.ts';
import type { PagedDocument } from '../scene/page.ts';
import type { Edition } from '../template/edition.ts';
import type { Template } from '../template/handlebars/syntax.ts';
import { setCaption } from './caption.ts';
import { splitChart } from './split-chart.ts';

const MARGIN = 12;
const FOOT = 5;
const GAP = 7;
const FOOT_SIZE = fromPoints(7);
/** Below this, a chart that was shrunk to fit the page's height is hard to read. */
const LEAST_SCALE = 0.7;

function chartTemplates({ game, project, problems }: Edition): Template[] {
  const { charts } = project.templates;
  const names = game.settings.charts ?? [...charts.keys()];
  return names.flatMap((name, index) => {
    if (!charts.has(name))
      problems.report('missing-template', placeOf(names, index), ...unknownChart(name, charts.keys()));
    return charts.get(name) ?? [];
  });
}

/** The deck's charts, one below another; undefined if it has none. */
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
    pages
      .at(-1)
      ?.push(
        group([chart.root], { transform: [scale, 0, 0, scale, (width - chart.width * scale) / 2, MARGIN + used] }),
      );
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
