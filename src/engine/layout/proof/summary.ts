import { remember, sum, tally } from '../../base/collections.ts';
import { BLACK, type Colour, lightness, mix, WHITE } from '../../base/colour.ts';
import type { Box, Mm } from '../../base/geometry.ts';
import { describeSize } from '../../base/length.ts';
import { counted, listed } from '../../base/messages.ts';
import { rectangle } from '../../base/path.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { copiesOf } from '../../model/game.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { plainTitle } from '../plain-text.ts';
import { copiesIn } from '../selection.ts';
import { editionOf, VERBS } from './card-sections.ts';
import { type Proof, type ProofEntry, printedName } from './model.ts';
import type { Section } from './paginate.ts';
import { type Bar, costCurve, type Distribution, distributionBy, factionDistribution } from './statistics.ts';
import {
  abreast,
  type Block,
  COLOURS,
  COLUMN_GAP,
  gap,
  isolated,
  kept,
  ProofGalley,
  type ProofTypesetter,
  rule,
  SIZES,
  STYLES,
  type StyledText,
  stacked,
} from './typesetting.ts';
import { assumedIn, assumedOn } from './values.ts';
import { assumptionWords, SIGN_OFF_LABELS, writeFinding } from './wording.ts';

type Part = (galley: ProofGalley, proof: Proof) => void;

/** On narrower paper, the summary has one column. */
const TWO_COLUMNS: Mm = 150;
const NARROWEST_BAR: Mm = 6;

const note = (galley: ProofGalley, text: string) => galley.text([[text, STYLES.aside]]);

const having = (count: number) => `${counted(count, 'card')} ${count === 1 ? 'has' : 'have'}`;

/** The opening pages. Each section's `anchor` is also its title among the bookmarks. */
export function summarySections(proof: Proof, width: Mm, typesetter: ProofTypesetter): Section[] {
  const section = (anchor: string, parts: readonly Part[]): Section => {
    const each = (width - 1.5 * COLUMN_GAP * (parts.length - 1)) / parts.length;
    const columns = parts.map((part, index) => {
      const galley = new ProofGalley(typesetter, each);
      part(galley, proof);
      return { x: index * (each + 1.5 * COLUMN_GAP), blocks: galley.blocks };
    });
    return { anchor, label: 'Summary', head: () => gap(0), columns };
  };
  const pair = (anchor: string, ...parts: Part[]) =>
    section(anchor, width >= TWO_COLUMNS ? parts : [(galley) => parts.forEach((part) => void part(galley, proof))]);
  const kinds = (['category', 'type'] as const).flatMap((field): Part[] => {
    const spread = distributionBy(proof.edition, proof.selection.cards, field);
    return spread ? [(galley) => writeDistribution(galley, `By ${field}`, field, spread)] : [];
  });
  return [
    section('Summary', [writeTitle]),
    ...(proof.since ? [section('What changed', [writeChanges])] : []),
    section('Problems', [writeProblems]),
    pair('Sign-off and assumed values', writeSignOff, writeAssumed),
    pair('Costs and factions', writeCosts, (galley) => writeFactions(galley, proof, kinds.length > 0)),
    ...(kinds.length > 0 ? [pair('Counts', ...kinds)] : []),
  ];
}

export const kindOfProof = ({ since }: Proof): string => (since ? `Changes since ${isolated(since.name)}` : 'Proof');

function writeTitle(galley: ProofGalley, proof: Proof): void {
  const { edition, selection, source, diagnostics, signOffs } = proof;
  const { game, project } = edition;
  const { cards, players } = selection;
  galley.text([[plainTitle(edition), STYLES.strong]], { size: SIZES.title, isData: true, align: 'left' });
  galley.text([[kindOfProof(proof), STYLES.aside]], { size: SIZES.heading });
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'code' });
  const language = (tag: string) => {
    try {
      return names.of(tag);
    } catch {
      return tag;
    }
  };
  const own = language(game.language);
  const left = game.cards.length - cards.length;
  const facts = [
    !source ? own : edition.name === game.language ? `${own}, from ${language(source.game.language)}` : 'Pseudo text',
    ...game.components.map(({ name, size }) => `${name} of ${describeSize(size)}`),
    players && `for ${counted(players, 'player')}`,
    left > 0 &&
      `${left} of the deck's ${counted(game.cards.length, 'card')} left out${copiesIn(cards) === copiesOf(game.cards) ? ', for having no copies' : ''}`,
  ];
  galley.space(1);
  galley.text([[facts.filter(Boolean).join(' · '), STYLES.quiet]]);
  galley.space(5);

  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const assumed = sum(cards.map(({ card }) => assumedOn(card).length)) + assumedIn(project.rules).length;
  const signed = [...(signOffs?.cards.values() ?? [])].filter(({ state }) => state === 'approved').length;
  const figures = [
    [cards.length, 'distinct card', 'distinct cards', STYLES.plain],
    [copiesIn(cards), 'copy', 'copies', STYLES.plain],
    [errors, 'error', 'errors', errors > 0 ? STYLES.error : STYLES.plain],
    [warnings, 'warning', 'warnings', warnings > 0 ? STYLES.warning : STYLES.plain],
    [assumed, 'assumed value', 'assumed values', STYLES.plain],
    [signed, 'card signed off', 'cards signed off', STYLES.plain],
  ] as const;
  const step = galley.width / figures.length;
  const tiles = figures.map(([count, one, many, voice], index) => {
    const tile = stacked([
      ...galley.typesetter.lines([[count.toLocaleString('en'), voice]], step, { size: SIZES.figure }),
      ...galley.typesetter.lines([[count === 1 ? one : many, STYLES.quiet]], step - 1, { size: SIZES.small }),
    ]);
    return { height: tile.height, node: moved(tile.node, index * step, 0) };
  });
  galley.add([{ height: Math.max(...tiles.map(({ height }) => height)), node: group(tiles.map(({ node }) => node)) }]);
}

const numbered = (proof: Proof, entry: ProofEntry, index: number) =>
  `${isolated(printedName(editionOf(proof, entry), entry.card))} (no.\u00a0${index + 1})`;

function writeChanges(galley: ProofGalley, proof: Proof): void {
  const { entries, since } = proof;
  galley.heading('What changed');
  if (!since?.old) note(galley, 'The earlier version is not in this language, so everything is new.');
  if (entries.length === 0) galley.text('No card has changed.');
  for (const [kind, verb] of Object.entries(VERBS)) {
    const names = entries.flatMap((entry, index) => (entry.kind === kind ? numbered(proof, entry, index) : []));
    if (names.length > 0) galley.row(verb, [[`${counted(names.length, 'card')}: `, STYLES.strong], [names.join(', ')]]);
  }
  if (since?.books.length)
    galley.row(
      'Also changed',
      listed(
        since.books.map((name) => `the ${name}`),
        'and',
      ),
    );
}

function writeProblems(galley: ProofGalley, proof: Proof): void {
  const { diagnostics, edition, entries } = proof;
  galley.heading('Problems');
  if (diagnostics.length === 0) galley.text('No problems were found.');
  const shown = new Map(
    entries.flatMap((entry, index) => (entry.kind === 'removed' ? [] : [[entry.card.id, { entry, index }] as const])),
  );
  const byCode = new Map<string, Diagnostic[]>();
  for (const each of diagnostics) {
    if (each.cards.some(({ id }) => shown.has(id))) remember(byCode, each.code, () => []).push(each);
    else
      writeFinding(
        galley,
        edition,
        each,
        listed(
          each.cards.map(({ id, name }) => isolated(name || id)),
          'and',
        ),
      );
  }
  if (byCode.size > 0) note(galley, 'These are told in full beside their cards:');
  for (const [code, alike] of byCode) {
    const ids = new Set(alike.flatMap(({ cards }) => cards.map(({ id }) => id)));
    const cards = [...ids].flatMap((id) => shown.get(id) ?? []).sort((one, other) => one.index - other.index);
    const names = cards.map(({ entry, index }) => numbered(proof, entry, index));
    galley.space(0.6);
    galley.text([[code, STYLES[alike[0]?.severity ?? 'error']], [`: ${tally(alike)}, on ${listed(names, 'and')}`]]);
  }
}

function writeSignOff(galley: ProofGalley, { signOffs }: Proof): void {
  galley.heading('Sign-off');
  if (!signOffs) {
    note(galley, 'The file of approvals cannot be read, so nothing counts as signed off.');
    return;
  }
  const { cards, books, dropped } = signOffs;
  const inState = (wanted: string) => [...cards.values()].filter(({ state }) => state === wanted).length;
  galley.text(`${inState('approved').toLocaleString('en')} of ${counted(cards.size, 'card')} signed off.`);
  writeProgress(galley, inState('approved'), cards.size);
  for (const state of ['reopened', 'open'] as const)
    if (inState(state) > 0) galley.row(counted(inState(state), 'card'), [SIGN_OFF_LABELS[state]]);
  for (const [name, { state }] of books)
    galley.row(name === 'charts' ? 'Charts' : 'Rulebook', [SIGN_OFF_LABELS[state]]);
  if (dropped.length > 0) galley.row('Gone', `Signed off, and no longer printed: ${listed(dropped, 'and')}`);
}

function writeAssumed(galley: ProofGalley, { edition, selection }: Proof): void {
  galley.heading('Assumed values');
  const counts = selection.cards.map(({ card }) => assumedOn(card).length).filter(Boolean);
  const ofRules = assumedIn(edition.project.rules);
  if (counts.length + ofRules.length === 0) galley.text('No value is marked as assumed.');
  if (counts.length > 0) galley.text(`${counted(sum(counts), 'value')} on ${counted(counts.length, 'card')}.`);
  if (ofRules.length > 0) galley.text(`${counted(ofRules.length, 'value')} in the rules model:`);
  galley.space(0.8);
  for (const each of ofRules) galley.task(assumptionWords(each));
}

function writeCosts(galley: ProofGalley, { selection }: Proof): void {
  galley.heading('Cost curve');
  const curve = costCurve(selection.cards, Math.floor(galley.width / NARROWEST_BAR));
  if (!curve) {
    note(galley, 'No card has a number as its cost, so there is no curve.');
    return;
  }
  const { field, bars, mean, without } = curve;
  writeColumns(galley, bars);
  note(galley, `Copies by ${field}. The average is ${mean}.${without > 0 ? ` ${having(without)} none.` : ''}`);
}

function writeFactions(galley: ProofGalley, { edition, selection }: Proof, hasKinds: boolean): void {
  const spread = factionDistribution(edition, selection.cards);
  if (spread) writeDistribution(galley, 'Spread by faction', 'faction', spread);
  else {
    galley.heading('Spread by faction');
    note(
      galley,
      `No card has a faction, so ${hasKinds ? 'the spread is by category or type, below' : 'there is no plot'}.`,
    );
  }
}

function writeDistribution(
  galley: ProofGalley,
  heading: string,
  noun: string,
  { bars, without, shared }: Distribution,
): void {
  galley.heading(heading);
  writeBars(galley, bars);
  galley.space(1);
  if (shared > 0) note(galley, `${having(shared)} more than one ${noun}, and each is counted.`);
  if (without > 0) note(galley, `${having(without)} no ${noun}.`);
}

const SMALL = { size: SIZES.small };
const PLOT_HEIGHT: Mm = 30;
const BAR_HEIGHT: Mm = 2.6;
const FIGURE_WIDTH: Mm = 10;

const numeral = (count: number) => count.toLocaleString('en');

const mostIn = (bars: readonly Bar[]) => bars.reduce((most, { copies }) => Math.max(most, copies), 1);

/** A tint inside a line takes little ink, and the line keeps a white bar in sight. */
const bar = (box: Box, colour: Colour = COLOURS.blue): SceneNode => ({
  kind: 'shape',
  path: rectangle(box),
  fill: mix(colour, WHITE, 0.6),
  stroke: solidStroke(0.2, lightness(colour) > 0.8 ? mix(colour, BLACK, 0.4) : colour),
});

/** Upright bars, each with its copies above it and its label below. */
function writeColumns(galley: ProofGalley, bars: readonly Bar[]): void {
  const { typesetter, width } = galley;
  const step = Math.min(width / bars.length, 16);
  const most = mostIn(bars);
  const centred = (words: StyledText) => typesetter.lines(words, step, { ...SMALL, align: 'center' });
  const top = 4.5;
  const nodes = bars.flatMap(({ copies }, index) => {
    if (copies === 0) return [];
    const height = (PLOT_HEIGHT * copies) / most;
    const [x, y] = [index * step, top + PLOT_HEIGHT - height];
    const count = stacked(centred(numeral(copies)));
    return [bar({ x: x + step * 0.15, y, width: step * 0.7, height }), moved(count.node, x, y - count.height - 0.2)];
  });
  const labels = bars.map(({ label }, index) => ({ x: index * step, blocks: centred([[label, STYLES.quiet]]) }));
  const plot = { height: top + PLOT_HEIGHT, node: group(nodes) };
  galley.add([stacked([plot, rule(step * bars.length, COLOURS.grey), gap(0.5), ...abreast(...labels), gap(1)])]);
}

/** A table of cards and copies, with a level bar for the copies. */
function writeBars(galley: ProofGalley, bars: readonly Bar[]): void {
  const { typesetter, width } = galley;
  const labelWidth = Math.min(50, width * 0.42);
  const barAt = labelWidth + 2 * FIGURE_WIDTH + 2;
  const most = mostIn(bars);
  const figures = (texts: readonly StyledText[], size?: Mm) =>
    texts.map((words, index) => ({
      x: labelWidth + index * FIGURE_WIDTH,
      blocks: typesetter.lines(words, FIGURE_WIDTH, { size, align: 'right' }),
    }));
  galley.add(kept(abreast(...figures([[['cards', STYLES.aside]], [['copies', STYLES.aside]]], SIZES.small))));
  for (const { label, cards, copies, colour } of bars) {
    const box = { x: 0, y: 0, width: ((width - barAt) * copies) / most, height: BAR_HEIGHT };
    const level: Block[] = copies > 0 ? [{ height: BAR_HEIGHT, node: bar(box, colour) }] : [];
    const name = typesetter.lines(label, labelWidth, { isData: true, align: 'left' });
    galley.add(
      abreast({ x: 0, blocks: name }, ...figures([numeral(cards), numeral(copies)]), { x: barAt, blocks: level }),
    );
  }
}

/** How much of something is done. */
function writeProgress(galley: ProofGalley, done: number, of: number): void {
  const box = { x: 0, y: 0, width: galley.width, height: BAR_HEIGHT };
  const track: SceneNode = { kind: 'shape', path: rectangle(box), stroke: solidStroke(0.2, COLOURS.rule) };
  const filled = done > 0 ? [bar({ ...box, width: (box.width * done) / of }, COLOURS.green)] : [];
  galley.add([gap(1), { height: BAR_HEIGHT, node: group([track, ...filled]) }, gap(1.5)]);
}
