// The proof's opening pages: totals, changes, problems, sign-off and plots.
import { remember, sum, unique } from '../../base/collections.ts';
import { describeSize, type Mm, type Size } from '../../base/geometry.ts';
import { languageInEnglish } from '../../base/language.ts';
import { counted, grouped, listed, tally } from '../../base/messages.ts';
import type { Diagnostic } from '../../base/problems.ts';
import { describePieceChange, hasComponents, nounOf } from '../../model/cut.ts';
import { copiesOf } from '../../model/game.ts';
import { group } from '../../scene/nodes.ts';
import { gap, sliceOf } from '../paginate.ts';
import { plainTitle, printedName } from '../plain-text.ts';
import { byComponent, copiesIn, type Selection } from '../selection.ts';
import {
  assumptionWords,
  describeComponent,
  editionOf,
  type Proof,
  type ProofEntry,
  type ProofSection,
  SIGN_OFF_LABELS,
  VERBS,
  writeFinding,
} from './model.ts';
import { writeBarPlot, writeColumnPlot, writeProgress } from './plots.ts';
import { costCurve, type Distribution, distributionBy, factionDistribution } from './statistics.ts';
import {
  COLUMN_GAP,
  drawAt,
  isolated,
  ProofGalley,
  type ProofTypesetter,
  SIZES,
  SMALL,
  STYLES,
  type StyledText,
  sideBySide,
  unbroken,
} from './typesetting.ts';
import { assumedIn, assumedOn } from './values.ts';

type Part = (galley: ProofGalley, proof: Proof) => void;

/** On narrower paper, the summary has one column. */
const TWO_COLUMNS: Mm = 150;
/** A section may start on a page that has this share of its height left. */
const LEAST_START = 0.25;
const NARROWEST_BAR: Mm = 6;

const cardsHave = (count: number, { edition }: Proof) =>
  `${counted(count, nounOf(edition.game))} ${count === 1 ? 'has' : 'have'}`;

export function summarySections(proof: Proof, { width, height }: Size, typesetter: ProofTypesetter): ProofSection[] {
  const section = (anchor: string, parts: readonly Part[]): ProofSection => {
    const each = (width - 1.5 * COLUMN_GAP * (parts.length - 1)) / parts.length;
    const flows = parts.map((part, index) => {
      const galley = new ProofGalley(typesetter, each);
      part(galley, proof);
      return { x: index * (each + 1.5 * COLUMN_GAP), slices: galley.slices };
    });
    return { anchor, flows, minRoom: height * LEAST_START };
  };
  const pair = (anchor: string, ...parts: Part[]) =>
    section(anchor, width >= TWO_COLUMNS ? parts : [(galley) => parts.forEach((part) => void part(galley, proof))]);
  const opening = [
    section('Summary', [writeTitle]),
    ...(hasComponents(proof.edition.game) ? [section('Components', [writeComponents])] : []),
    ...(proof.since ? [section('What changed', [writeChanges])] : []),
    section('Problems', [writeProblems]),
    pair('Sign-off and assumed values', writeSignOff, writeAssumed),
  ];
  if (!hasComponents(proof.edition.game)) {
    const kinds = kindPlots(proof, proof.selection.cards, 'By');
    const costs: Part = (galley) => writeCosts(galley, proof, proof.selection.cards, 'Cost curve');
    return [
      ...opening,
      pair('Costs and factions', costs, (galley) => writeFactions(galley, proof, kinds.length > 0)),
      ...(kinds.length > 0 ? [pair('Counts', ...kinds)] : []),
    ];
  }
  // The cost of a tile says nothing of the cost of a card, so each component has plots of its own.
  const plots = byComponent(proof.edition.game, proof.selection).flatMap(({ component, cards }) => {
    const title = isolated(proof.edition.titleOf(component));
    const factions = factionDistribution(proof.edition, cards);
    const parts: (Part | undefined)[] = [
      costCurve(cards, 2) && ((galley) => writeCosts(galley, proof, cards, `${title}: cost curve`)),
      factions && ((galley) => writeDistribution(galley, proof, `${title}: by faction`, 'faction', factions)),
      ...kindPlots(proof, cards, `${title}: by`),
    ];
    return parts.filter((part) => part !== undefined).map((part) => ({ title, part }));
  });
  const pairs = plots.flatMap(({ title, part }, index) => {
    const next = plots[index + 1];
    if (index % 2 === 1) return [];
    const titles = listed(unique([title, next?.title ?? title]), 'and');
    return { ...pair(`plots-${index}`, part, next?.part ?? (() => {})), title: `Counts: ${titles}` };
  });
  return [...opening, ...pairs];
}

function kindPlots(proof: Proof, cards: Selection['cards'], by: string): Part[] {
  return (['category', 'type'] as const).flatMap((field): Part[] => {
    const distribution = distributionBy(proof.edition, cards, field);
    return distribution ? [(galley) => writeDistribution(galley, proof, `${by} ${field}`, field, distribution)] : [];
  });
}

/** A line for each component: how it is cut, and how many pieces, copies, problems and sign-offs it has. */
function writeComponents(galley: ProofGalley, { edition, selection, diagnostics, signOffs }: Proof): void {
  const { typesetter, width } = galley;
  const step = 15;
  const headings = [`${nounOf(edition.game)}s`, 'copies', 'problems', 'signed off'];
  const left = width - headings.length * step;
  const figures = (texts: readonly StyledText[], size?: Mm) =>
    texts.map((words, index) => ({
      x: left + index * step,
      slices: typesetter.lines(words, step, { size, align: 'right' }),
    }));
  galley.heading('Components');
  galley.addKept(
    sideBySide(
      ...figures(
        headings.map((text) => [[text, STYLES.aside]]),
        SIZES.small,
      ),
    ),
  );
  for (const { component, cards } of byComponent(edition.game, selection)) {
    const ids = new Set(cards.map(({ card }) => card.id));
    const found = diagnostics.filter((each) => each.cards.some(({ id }) => ids.has(id)));
    const worst = found.some(({ severity }) => severity === 'error') ? STYLES.error : STYLES.warning;
    const signed = cards.filter(({ card }) => signOffs?.cards.get(card)?.state === 'approved').length;
    const name: StyledText = [
      [isolated(edition.titleOf(component)), STYLES.strong],
      [` · ${describeComponent(edition, component)}`, STYLES.quiet],
    ];
    const counts = figures([
      grouped(cards.length),
      grouped(copiesIn(cards)),
      [[grouped(found.length), found.length > 0 ? worst : STYLES.plain]],
      [[grouped(signed), signed === cards.length ? STYLES.good : STYLES.plain]],
    ]);
    galley.add([...sideBySide({ x: 0, slices: typesetter.lines(name, left) }, ...counts), gap(0.4)]);
  }
}

export const proofSubtitle = ({ since }: Proof): string => (since ? `Changes since ${isolated(since.name)}` : 'Proof');

function writeTitle(galley: ProofGalley, proof: Proof): void {
  const { edition, selection, source, diagnostics, signOffs } = proof;
  const { game, project } = edition;
  const { cards, players } = selection;
  galley.text([[plainTitle(edition), STYLES.strong]], { size: SIZES.title, isData: true, align: 'left' });
  galley.text([[proofSubtitle(proof), STYLES.aside]], { size: SIZES.heading });
  const own = languageInEnglish(game.language);
  const noun = nounOf(game);
  const left = game.cards.length - cards.length;
  const facts = [
    !source
      ? own
      : edition.name === game.language
        ? `${own}, from ${languageInEnglish(source.game.language)}`
        : 'Pseudo text',
    !hasComponents(game) && `cards of ${describeSize(game.components[0].size)}`,
    players && `for ${counted(players, 'player')}`,
    left > 0 &&
      `${left} of the deck's ${counted(game.cards.length, noun)} left out${copiesIn(cards) === copiesOf(game.cards) ? ', for having no copies' : ''}`,
  ];
  galley.space(1);
  galley.text([[facts.filter(Boolean).join(' · '), STYLES.quiet]]);
  galley.space(5);

  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const assumed = sum(cards.map(({ card }) => assumedOn(card).length)) + assumedIn(project.rules).length;
  const signed = [...(signOffs?.cards.values() ?? [])].filter(({ state }) => state === 'approved').length;
  const figures = [
    [cards.length, `distinct ${noun}`, `distinct ${noun}s`, STYLES.plain],
    [copiesIn(cards), 'copy', 'copies', STYLES.plain],
    [errors, 'error', 'errors', errors > 0 ? STYLES.error : STYLES.plain],
    [warnings, 'warning', 'warnings', warnings > 0 ? STYLES.warning : STYLES.plain],
    [assumed, 'assumed value', 'assumed values', STYLES.plain],
    [signed, `${noun} signed off`, `${noun}s signed off`, STYLES.plain],
  ] as const;
  const step = galley.width / figures.length;
  const tiles = figures.map(([count, one, many, style], index) => {
    const tile = unbroken([
      ...galley.typesetter.lines([[grouped(count), style]], step, { size: SIZES.figure }),
      ...galley.typesetter.lines([[count === 1 ? one : many, STYLES.quiet]], step - 1, SMALL),
    ]);
    return { height: tile.height, nodes: drawAt(tile, index * step, 0) };
  });
  galley.add([sliceOf(group(tiles.flatMap(({ nodes }) => nodes)), Math.max(...tiles.map(({ height }) => height)))]);
}

const numbered = (proof: Proof, entry: ProofEntry, index: number) =>
  `${isolated(printedName(editionOf(proof, entry), entry.card))} (no.\u00a0${index + 1})`;

function writeChanges(galley: ProofGalley, proof: Proof): void {
  const { entries, since } = proof;
  const noun = nounOf(proof.edition.game);
  galley.heading('What changed');
  if (!since?.old) galley.note('The earlier version is not in this language, so everything is new.');
  if (entries.length === 0) galley.text(`No ${noun} has changed.`);
  for (const { name, change, old } of since?.components ?? [])
    galley.row('Component', `${old === undefined ? name : old} was ${change}${old === undefined ? '' : ` to ${name}`}`);
  const recut = entries.flatMap((entry) =>
    entry.kind === 'changed' && entry.change.piece.every(({ setting }) => setting !== 'component')
      ? entry.change.piece.map((change) => `${entry.card.component.name}: its ${describePieceChange(change)}`)
      : [],
  );
  if (hasComponents(proof.edition.game)) for (const words of unique(recut)) galley.row('Component', words);
  for (const [kind, verb] of Object.entries(VERBS)) {
    const names = entries.flatMap((entry, index) => (entry.kind === kind ? numbered(proof, entry, index) : []));
    if (names.length > 0) galley.row(verb, [[`${counted(names.length, noun)}: `, STYLES.strong], [names.join(', ')]]);
  }
  const books = since?.books.map((name) => `the ${name}`) ?? [];
  if (books.length > 0) galley.row('Also changed', listed(books, 'and'));
}

function writeProblems(galley: ProofGalley, proof: Proof): void {
  const { diagnostics, elsewhere, edition, entries } = proof;
  galley.heading('Problems');
  if (diagnostics.length + elsewhere.length === 0) galley.text('No problems were found.');
  if (elsewhere.length > 0) galley.note(`The components that are left out have ${tally(elsewhere)}.`);
  const shown = new Map(
    entries.flatMap((entry, index) => (entry.kind === 'removed' ? [] : [[entry.card.id, { entry, index }] as const])),
  );
  const byCode = new Map<string, Diagnostic[]>();
  for (const each of diagnostics) {
    if (each.cards.some(({ id }) => shown.has(id))) remember(byCode, each.code, () => []).push(each);
    else {
      const names = each.cards.map(({ id, name }) => isolated(name || id));
      writeFinding(galley, edition, each, listed(names, 'and'));
    }
  }
  if (byCode.size > 0) galley.note('These are told in full beside their cards:');
  for (const [code, alike] of byCode) {
    const ids = new Set(alike.flatMap(({ cards }) => cards.map(({ id }) => id)));
    const cards = [...ids].flatMap((id) => shown.get(id) ?? []).sort((one, other) => one.index - other.index);
    const names = cards.map(({ entry, index }) => numbered(proof, entry, index));
    galley.space(0.6);
    galley.text([[code, STYLES[alike[0]?.severity ?? 'error']], [`: ${tally(alike)}, on ${listed(names, 'and')}`]]);
  }
}

function writeSignOff(galley: ProofGalley, { signOffs, edition }: Proof): void {
  const noun = nounOf(edition.game);
  galley.heading('Sign-off');
  if (!signOffs) {
    galley.note('The file of approvals cannot be read, so nothing counts as signed off.');
    return;
  }
  const { cards, books, dropped } = signOffs;
  const inState = (wanted: string) => [...cards.values()].filter(({ state }) => state === wanted).length;
  galley.text(`${grouped(inState('approved'))} of ${counted(cards.size, noun)} signed off.`);
  writeProgress(galley, inState('approved'), cards.size);
  for (const state of ['reopened', 'open'] as const)
    if (inState(state) > 0) galley.row(counted(inState(state), noun), [SIGN_OFF_LABELS[state]]);
  for (const [name, { state }] of books)
    galley.row(name === 'charts' ? 'Charts' : 'Rulebook', [SIGN_OFF_LABELS[state]]);
  if (dropped.length > 0) galley.row('Gone', `Signed off, and no longer printed: ${listed(dropped, 'and')}`);
}

function writeAssumed(galley: ProofGalley, { edition, selection }: Proof): void {
  galley.heading('Assumed values');
  const counts = selection.cards.map(({ card }) => assumedOn(card).length).filter(Boolean);
  const ofRules = assumedIn(edition.project.rules);
  if (counts.length + ofRules.length === 0) galley.text('No value is marked as assumed.');
  if (counts.length > 0)
    galley.text(`${counted(sum(counts), 'value')} on ${counted(counts.length, nounOf(edition.game))}.`);
  if (ofRules.length > 0) galley.text(`${counted(ofRules.length, 'value')} in the rules model:`);
  galley.space(0.8);
  for (const each of ofRules) galley.task(assumptionWords(each));
}

function writeCosts(galley: ProofGalley, proof: Proof, cards: Selection['cards'], heading: string): void {
  galley.heading(heading);
  const curve = costCurve(cards, Math.floor(galley.width / NARROWEST_BAR));
  if (!curve) {
    galley.note('No card has a number as its cost, so there is no curve.');
    return;
  }
  const { field, bars, mean, without } = curve;
  writeColumnPlot(galley, bars);
  galley.note(`Copies by ${field}. The average is ${mean}.${without > 0 ? ` ${cardsHave(without, proof)} none.` : ''}`);
}

function writeFactions(galley: ProofGalley, proof: Proof, hasKinds: boolean): void {
  const distribution = factionDistribution(proof.edition, proof.selection.cards);
  if (distribution) writeDistribution(galley, proof, 'Spread by faction', 'faction', distribution);
  else {
    const instead = hasKinds ? 'the spread is by category or type, below' : 'there is no plot';
    galley.heading('Spread by faction');
    galley.note(`No card has a faction, so ${instead}.`);
  }
}

function writeDistribution(
  galley: ProofGalley,
  proof: Proof,
  heading: string,
  noun: string,
  distribution: Distribution,
): void {
  const { bars, without, shared } = distribution;
  galley.heading(heading);
  writeBarPlot(galley, bars, `${nounOf(proof.edition.game)}s`);
  galley.space(1);
  if (shared > 0) galley.note(`${cardsHave(shared, proof)} more than one ${noun}, and each is counted.`);
  if (without > 0) galley.note(`${cardsHave(without, proof)} no ${noun}.`);
}
