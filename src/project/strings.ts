import { basename } from 'node:path';
import type { Place } from '../core/place.ts';
import { placeOf } from '../deck/values.ts';
import type { Template } from '../scene/handlebars/syntax.ts';
import { type DataString, deckStrings } from '../translate/deck-strings.ts';
import { hasWords, WordKeys } from '../translate/keys.ts';
import type { SourceString } from '../translate/model.ts';
import { type Passage, rulebookPassages } from '../translate/rulebook-strings.ts';
import { WORDS, WORDS_WHERE } from '../translate/words.ts';
import { builtInLabels } from './card-data.ts';
import { labelUses } from './labels.ts';
import type { Project } from './project.ts';
import { ENDING } from './template-names.ts';

/** Only a deck with such a book has these, but they are not printed in it. */
const ERRATA_NOTES: readonly string[] = [WORDS.newCharts, WORDS.newRulebook];

/** Every string that a deck prints, by how its translation is put in. */
interface Strings {
  readonly data: readonly DataString[];
  readonly labels: readonly SourceString[];
  readonly passages: readonly Passage[];
  readonly all: readonly SourceString[];
}

export function stringsOf(project: Project): Strings {
  const data = deckStrings(project.deck, project.rules);
  const labels = labelsOf(project);
  const passages = project.rulebook ? rulebookPassages(project.rulebook.source) : [];
  return { data, labels, passages, all: [...data, ...labels, ...passages] };
}

/** The same words are one label, wherever they stand. */
function labelsOf(project: Project): SourceString[] {
  const { deck, rules, templates, rulebook } = project;
  const labels = new Map<string, { place(): Place; wheres: Set<string> }>();
  const add = (text: unknown, where: string, place: () => Place) => {
    if (hasWords(text))
      labels.set(text, {
        place: labels.get(text)?.place ?? place,
        wheres: new Set(labels.get(text)?.wheres).add(where),
      });
  };
  for (const { template, texts, place } of labelUses(project))
    for (const text of texts ?? []) add(text, whereIn(template), place);
  const nowhere = () => placeOf(deck.settings);
  if (templates.cards.size === 0 || templates.all().some(({ source }) => /@(kind|fields)\b/.test(source.text)))
    for (const text of builtInLabels(deck)) add(text, 'the cards', nowhere);
  if (!rules?.vocabulary.has('categories'))
    for (const { fields } of deck.cards) add(fields.category, 'the lists of contents', nowhere);
  const isPrinted = {
    sheets: true,
    box: true,
    errata: true,
    charts: templates.charts.size > 0,
    rulebook: rulebook !== undefined,
  };
  for (const [name, text] of Object.entries(WORDS)) {
    const part = WORDS_WHERE[name as keyof typeof WORDS];
    const where = ERRATA_NOTES.includes(text) ? 'errata' : part;
    if (isPrinted[part]) add(text, where === 'sheets' ? 'the margins of the sheets' : `the ${where}`, nowhere);
  }
  const keys = new WordKeys();
  return Array.from(labels, ([text, { place, wheres }]) => ({
    key: keys.next('label', text),
    text,
    syntax: 'card-text',
    where: `A label in ${[...wheres].slice(0, 4).join(', ')}`,
    place,
  }));
}

/** `the chart "scoring"` */
function whereIn({ source: { file } }: Template): string {
  const [, folder] = /templates[\\/](\w+)[\\/]/.exec(file) ?? [];
  const kind = {
    cards: 'face',
    backs: 'back',
    charts: 'chart',
    partials: 'part',
    rulebook: "rulebook's",
    box: "box's",
  }[folder ?? ''];
  return kind ? `the ${kind} "${basename(file, ENDING)}"` : 'the rulebook';
}
