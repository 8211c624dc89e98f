import { remember } from '../../base/collections.ts';
import { type Colour, parseColour, rgb, WHITE } from '../../base/colour.ts';
import { boxOf, type Mm, portrait } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { counted, listed } from '../../base/messages.ts';
import { attempt, ignoreProblems, UsageError } from '../../base/problems.ts';
import { boxPages } from '../../layout/box/pages.ts';
import { planBoxes } from '../../layout/box/plan.ts';
import { copiesIn, sampleCards } from '../../layout/selection.ts';
import { fileTagOf } from '../../model/game.ts';
import { rasterise } from '../rasterise.ts';
import type { ExportJob, Target } from './shared/target.ts';

/** The thickness of a usual playing card. */
const THICKNESS_MM = 0.32;

export const box: Target = {
  takes: ['thickness', 'paper', 'margin'],
  needsBacks: true,
  needsWholeGame: true,
  needs: () => ({ who: 'a tuck box' }),
  async writeGame({ edition, choices, print, parts, pdf }) {
    const plan = (part: ExportJob) => planBoxes(edition, part, choices.thickness ?? THICKNESS_MM, print);
    // A component that is asked for by itself gets its box, or the error that says why not.
    const reasons = parts.map((part) => (parts.length > 1 ? whyNoBox(part, plan) : undefined));
    const leftOut = parts.flatMap(({ component }, at) => (reasons[at] ? `"${component.name}" (${reasons[at]})` : []));
    const hint = 'ask for one by itself with --component';
    if (leftOut.length === parts.length) throw new UsageError(`no tuck box suits ${listed(leftOut)}`, hint);
    if (leftOut.length > 0)
      edition.problems.note(`There is no box for ${listed(leftOut)}. To try all the same, ${hint}.`);
    for (const part of parts.filter((_, at) => !reasons[at])) {
      const name = [fileTagOf(part.component), 'box', print.paper.name].filter(Boolean).join('-');
      await pdf(`${name}.pdf`, boxPages(edition, plan(part), await deckColour(part)));
    }
  },
};

/** Smaller pieces are kept in a bag, and fewer lie loose. */
const LEAST_SIDE: Mm = 35;
const FEWEST_PIECES = 6;

function whyNoBox(part: ExportJob, plan: (part: ExportJob) => unknown): string | undefined {
  const { component, cards, print } = part;
  if (portrait(component.size).width < LEAST_SIDE) return 'too small';
  if (!attempt(ignoreProblems, () => plan(part))) return `too large for ${print.paper.name} paper`;
  return component.isNamed && copiesIn(cards) < FEWEST_PIECES ? `only ${counted(copiesIn(cards), 'piece')}` : undefined;
}

const SAMPLE = { width: 160, height: 160 };
const CHARCOAL = rgb(50, 52, 56);
/** How far apart a colour's channels must be for it to be more than a grey. */
const LEAST_CHROMA = 24;

/** The colour that the deck names for its rulebook, else the one that stands out on its backs, else on its faces. */
async function deckColour({ host, edition, cards, component }: ExportJob): Promise<Colour> {
  const { settings } = edition.game;
  let colour = parseColour(settings.rulebook?.colour ?? '');
  // The plain back says nothing of the deck.
  for (const side of edition.project.backed.has(component.name) ? (['back', 'face'] as const) : (['face'] as const)) {
    const paint = () =>
      sampleCards(cards, 5).map((card) =>
        rasterise(host, [edition[side](card)], boxOf(card.component.size), SAMPLE, WHITE),
      );
    colour ??= strongestColour(await Promise.all(paint()));
  }
  return colour ?? CHARCOAL;
}

/** Similar colours are counted together, and a vivid pixel counts for more than a pale one. */
function strongestColour(rasters: readonly Pixels[]): Colour | undefined {
  const votes = new Map<number, { colour: Colour; weight: number }>();
  for (const { data } of rasters) {
    for (let at = 0; at < data.length; at += 4) {
      const [red = 0, green = 0, blue = 0] = data.subarray(at, at + 3);
      const chroma = Math.max(red, green, blue) - Math.min(red, green, blue);
      if (chroma < LEAST_CHROMA) continue;
      const bucket = ((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4);
      remember(votes, bucket, () => ({ colour: rgb(red, green, blue), weight: 0 })).weight += chroma ** 3;
    }
  }
  return [...votes.values()].sort((one, other) => other.weight - one.weight)[0]?.colour;
}
