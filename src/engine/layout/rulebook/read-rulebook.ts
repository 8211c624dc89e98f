import { sum, unique } from '../../base/collections.ts';
import { PLURAL_FORMS } from '../../base/language.ts';
import { LIMITS } from '../../base/limits.ts';
import { suggestion, unknownCard, unknownChart } from '../../base/messages.ts';
import { attempt, Fault, type Place } from '../../base/problems.ts';
import { isFields, numberFrom } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import { baseCardsOf, type Card } from '../../model/game.ts';
import { componentsData } from '../../template/contents.ts';
import type { Edition } from '../../template/edition.ts';
import type { Helper, HelperCall } from '../../template/handlebars/helpers.ts';
import { Interpolation, joinOutput } from '../../template/handlebars/output.ts';
import { isTruthy, LocatedValue } from '../../template/handlebars/scope.ts';
import type { Template } from '../../template/handlebars/syntax.ts';
import { type BlockOf, BlockValue, phraseInlines, printedAs, type RulebookBlock, textOf } from './blocks.ts';
import { contentsList, countTable } from './contents.ts';
import { MarkdownReader } from './markdown.ts';

// Runs rulebook.md through Handlebars, with the rulebook's own helpers, and then through Markdown.

export function readRulebook(edition: Edition, template: Template) {
  const whole = template.source.placeAt(0);
  const globals = {
    'page-break': new BlockValue({ kind: 'page-break' }),
    components: printedAs(
      componentsData(edition.project.game, edition.label),
      contentsOf(edition, () => whole),
    ),
  };
  const { report } = edition;
  const output = attempt(report, () => edition.run(template, { helpers: rulebookHelpers(edition), globals }).output);
  if (!output) return undefined;
  const values = output.filter((part) => part instanceof Interpolation);
  const joined = joinOutput(output, whole);
  const length = sum(values.map(({ located: { value } }) => (typeof value === 'string' ? value.length : 0)));
  if (joined.text.length + length > LIMITS.textLength) {
    report('over-limit', whole, 'the rulebook is longer than a million characters', 'shorten it, or its loops');
    return undefined;
  }
  const written = new MarkdownReader(joined, { values, text: edition.resources.text, report }).blocks();

  // An opening heading of level 1 is the title, if it is the only one of that level.
  const [first, ...others] = headingsIn(written);
  const hasTitle = first?.level === 1 && others.length > 0 && others.every(({ level }) => level > 1);
  const levels = unique((hasTitle || !first ? others : [first, ...others]).map(({ level }) => level)).sort();
  const body = written.filter((block) => !hasTitle || block !== first);
  const blocks = relevel(body, levels);
  return { title: hasTitle ? textOf(first.words) : undefined, blocks, headings: headingsIn(blocks) };
}

/** A deck of one component has room for a row for each category. */
const contentsOf = (edition: Edition, place: () => Place): RulebookBlock =>
  edition.game.components.length > 1
    ? contentsList(edition, false, place)
    : countTable(edition, edition.game.cards, edition.titleOf(edition.game.components[0]), place);

function headingsIn(blocks: readonly RulebookBlock[]): BlockOf<'heading'>[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'list') return block.items.flatMap(headingsIn);
    return block.kind === 'callout' ? headingsIn(block.blocks) : block.kind === 'heading' ? block : [];
  });
}

/** Whatever level the author gave to chapters becomes level 1. */
function relevel(blocks: readonly RulebookBlock[], levels: readonly number[]): RulebookBlock[] {
  return blocks.map((block) => {
    if (block.kind === 'list') return { ...block, items: block.items.map((item) => relevel(item, levels)) };
    if (block.kind === 'callout') return { ...block, blocks: relevel(block.blocks, levels) };
    return block.kind === 'heading' ? { ...block, level: Math.max(1, levels.indexOf(block.level) + 1) } : block;
  });
}

function allowOnly(call: HelperCall, names: readonly string[]): void {
  const unknown = Object.keys(call.hash).find((name) => !names.includes(name));
  if (unknown) call.refuse(`${call.name} has no setting "${unknown}"`, suggestion(unknown, names));
}

const wordsAt = (call: HelperCall, name: string) =>
  phraseInlines(() => call.interpolate(call.hash[name]).phrase(), call.context.text, call.context.report);

function plural(call: HelperCall): Phrase {
  allowOnly(call, PLURAL_FORMS);
  if (!call.hash.other) call.refuse('plural needs the form "other"', 'add other="# cards"');
  const forms = Object.entries(call.hash).map(([name, form]) => `${name} {${call.interpolate(form).text()}}`);
  return new Phrase(`{number, plural, ${forms.join(' ')}}`, { number: call.number(0) }, call.place);
}

function rulebookHelpers(edition: Edition): Record<string, Helper> {
  const { game, project } = edition;
  const cards = new Map([...baseCardsOf(project.game), ...game.cards].map((card) => [card.id, card]));
  const { charts } = project.templates;

  /** A card is named by its id, or given whole, as in a loop over `cards`. */
  const cardFor = (given: unknown, call: HelperCall): Card => {
    const id = String(isFields(given) ? given.id : given);
    const card = cards.get(id);
    if (card) return card;
    throw new Fault('unknown-card', call.place(), ...unknownCard(id, cards.keys()));
  };

  return {
    plural,
    card(call) {
      const { name, fields } = cardFor(call.value(0), call);
      return new LocatedValue(name, fields, 'name');
    },
    picture(call) {
      allowOnly(call, ['caption', 'width', 'side']);
      call.argument(0);
      const { side = 'face', width } = call.named;
      if (side !== 'face' && side !== 'back') return call.refuse(`a card has no side "${side}"`, 'use face or back');
      if (width !== undefined && !((numberFrom(width) ?? 0) >= 5))
        call.refuse(`width cannot be ${width}`, 'give millimetres, such as 40');
      const shown = call.given.flatMap(({ value }) => value).map((given) => cardFor(given, call));
      const caption = wordsAt(call, 'caption');
      return new BlockValue({ kind: 'pictures', cards: shown, side, width: numberFrom(width), caption });
    },
    labelled(call) {
      const labels = Object.keys(call.hash).map((part) => ({ part, words: wordsAt(call, part) }));
      return new BlockValue({ kind: 'labelled', card: cardFor(call.value(0), call), labels, place: call.place });
    },
    components(call) {
      allowOnly(call, ['pictures']);
      if (call.count === 0) return new BlockValue(contentsList(edition, isTruthy(call.named.pictures), call.place));
      if (call.hash.pictures) call.refuse('the table of one component has no pictures', 'take out its name');
      const name = call.text(0);
      const names = game.components.map((each) => each.name);
      const component =
        game.components.find((each) => each.name === name) ??
        call.refuse(`there is no component "${name}"`, suggestion(name, names));
      const own = game.cards.filter((card) => card.component === component);
      return new BlockValue(countTable(edition, own, edition.titleOf(component), call.place));
    },
    chart(call) {
      const name = call.text(0);
      const template = charts.get(name);
      if (charts.has(name)) return new BlockValue(template && { kind: 'chart', name, template });
      throw new Fault('missing-template', call.place(), ...unknownChart(name, charts.keys()));
    },
  };
}
