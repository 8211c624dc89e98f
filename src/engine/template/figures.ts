import { remember } from '../base/cache.ts';
import type { Size } from '../base/geometry.ts';
import { attempt, type Problems, type Report } from '../base/problems.ts';
import { unknownCard } from '../base/unknown.ts';
import type { Card } from '../model/game.ts';
import { type Group, group } from '../scene/nodes.ts';
import { checkResolution } from '../scene/pictures/placed.ts';
import type { CardSides } from './card-sides.ts';
import { drawCard, drawFigure, type FigureDrawing } from './draw-template.ts';
import { withoutEchoes } from './echoes.ts';
import type { Template } from './handlebars/syntax.ts';
import type { CardPictures, Resources } from './resources.ts';
import { elementsOf } from './svg/fill-template.ts';
import type { XmlElement } from './svg/xml.ts';
import type { Extras, TemplateRunner } from './template-runner.ts';

/** Draws the templates that belong to no card, and may therefore show cards. */
export class Figures {
  /** Leaves out what would only echo a faulty card. */
  readonly report: Report;
  private readonly charts = new Map<Template, FigureDrawing | undefined>();
  private cardsById: ReadonlyMap<string, Card> | undefined;

  constructor(
    private readonly runner: TemplateRunner,
    private readonly sides: CardSides,
    private readonly problems: Problems,
  ) {
    this.report = sides.faultyCards.size > 0 ? withoutEchoes(problems.report) : problems.report;
  }

  chart(template: Template): FigureDrawing | undefined {
    return remember(this.charts, template, () => {
      const chart = this.draw(template, {}, drawFigure);
      if (chart) this.checkPictures(chart.root);
      return chart;
    });
  }

  page(template: Template | undefined, size: Size, data: object): Group {
    const draw = (root: XmlElement, resources: Resources, report: Report) => drawCard(root, size, resources, report);
    const page = (template && this.draw(template, { data: { ...data, ...size } }, draw)) ?? group([]);
    this.checkPictures(page);
    return page;
  }

  private draw<Drawn>(
    template: Template,
    extras: Extras,
    draw: (root: XmlElement, resources: Resources, report: Report) => Drawn,
  ): Drawn | undefined {
    const { resources } = this.runner;
    const cards = { draw: this.drawCardNamed };
    return attempt(this.problems.report, () => {
      const { output, report } = this.runner.run(template, extras, this.report);
      return draw(elementsOf(output, template.source.placeAt(0), report), { ...resources, cards }, report);
    });
  }

  private readonly drawCardNamed: CardPictures['draw'] = (id, side, place, report) => {
    this.cardsById ??= new Map(this.runner.project.game.cards.map((card) => [card.id, card]));
    const card = this.cardsById.get(id);
    if (!card) report('unknown-card', place(), ...unknownCard(id, this.cardsById.keys()));
    return card && { scene: this.sides[side](card), component: card.component };
  };

  private checkPictures(scene: Group): void {
    if (!this.runner.project.icons.pictures.isEmpty) checkResolution(scene, this.problems.report);
  }
}
