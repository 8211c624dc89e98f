// Shows what an edit would make of a game, before anything is saved.

import { unicodeOf } from '../../../engine/base/bytes.ts';
import { RecentMap } from '../../../engine/base/collections.ts';
import { boxOf } from '../../../engine/base/geometry.ts';
import type { Host } from '../../../engine/base/host.ts';
import { whenLoaded } from '../../../engine/base/loader.ts';
import { type Diagnostic, Problems, UsageError } from '../../../engine/base/problems.ts';
import { editionIn } from '../../../engine/commands/open/edition.ts';
import { openProject } from '../../../engine/commands/open/project.ts';
import { type DeckLocation, readSource } from '../../../engine/commands/open/source.ts';
import { printSettings } from '../../../engine/commands/shared/options.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { columnsOf } from '../../../engine/edit/game/columns.ts';
import type { CardImport, Upload } from '../../../engine/edit/game/new-game.ts';
import { type Card, copiesOf, filesOf } from '../../../engine/model/game.ts';
import { isWorkbook } from '../../../engine/model/read/read-file.ts';
import type { Edition } from '../../../engine/template/edition.ts';
import { summaryOf } from '../../live/components.ts';
import { lookDigest, thumbnailOf } from '../../live/pictures.ts';
import { problemOf } from '../../live/problem-list.ts';
import type { Studio } from './studio.ts';

const SHOWN_CARDS = 12;
const PIXELS = 520;

/** Files that a page has sent once, so that each trial need not bring them again. */
export const heldUploads = new RecentMap<string, readonly Upload[]>(2);

export type HeldImport = CardImport & { readonly held?: string };

export function withUploads({ held, ...from }: HeldImport): CardImport {
  const uploads = held === undefined ? from.uploads : (from.uploads ?? heldUploads.get(held));
  if (held !== undefined && !uploads) throw new UsageError('the studio no longer has those files', 'choose them again');
  return { ...from, uploads };
}

export async function openEdition(host: Host, location: DeckLocation, problems: Problems) {
  const project = await openProject(host, location, problems);
  return project && editionIn(project, project.game.language, problems, { marksFaults: true });
}

export async function faceOf(edition: Edition, card: Card, pixels = PIXELS) {
  const { host, project } = edition;
  const scene = { nodes: [await whenLoaded(() => edition.face(card))], box: boxOf(card.component.size) };
  return {
    name: card.name || card.id,
    component: summaryOf(edition, card.component, printSettings(project, {})),
    picture: { type: 'image/jpeg', bytes: await thumbnailOf(host, await lookDigest(host, scene), scene, pixels) },
  };
}

/** A deck that was a spreadsheet alone is its folder's once the draft has given it settings. */
function locationOf(studio: Studio, draft: Draft): DeckLocation {
  const isNew = draft.changes().some(({ path }) => path === 'cards.yaml');
  return { ...studio.location(), ...(isNew && { deck: studio.folder }) };
}

function refusalFor({ message, hint, place }: Diagnostic, draft: Draft): UsageError {
  const file = draft.nameOf(place.file);
  const where = place.file && file !== 'cards.yaml' ? [file, place.cell ?? (place.line && `line ${place.line}`)] : [];
  return new UsageError(where.length > 0 ? `in ${where.filter(Boolean).join(', ')}: ${message}` : message, hint);
}

function unreadable(problems: Problems, draft: Draft): UsageError {
  const [first] = problems.errors();
  return first
    ? refusalFor(first, draft)
    : new UsageError('no cards were found', 'put one in each row, below headings');
}

/** Throws if the draft leaves a game that cannot be read, or one with a new mistake in its settings. */
export async function refuseIfBroken(studio: Studio, draft: Draft): Promise<void> {
  const problems = new Problems();
  const source = await readSource(draft.host, locationOf(studio, draft), problems);
  if (!source || source.game.cards.length === 0) throw unreadable(problems, draft);
  const known = new Set(studio.deck.snapshot?.problems.list().map(({ message }) => message));
  const main = source.files.label(source.game.files?.[0]?.path ?? '');
  const isNew = ({ cards, place, message }: Diagnostic) =>
    cards.length === 0 && place.file === main && !known.has(message);
  const fault = problems.errors().find(isNew);
  if (fault) throw refusalFor(fault, draft);
}

/** Some pieces of one component as the draft has them, and how they were read. The default is the first. */
export async function trialOf(studio: Studio, draft: Draft, name?: string) {
  const problems = new Problems();
  const edition = await openEdition(draft.host, locationOf(studio, draft), problems);
  if (!edition?.game.cards.length) throw unreadable(problems, draft);
  const { game, project } = edition;
  const component = project.game.components.find((each) => each.name === name) ?? project.game.components[0];
  const cards = game.cards.filter((card) => card.component.name === component.name);
  const shown = Math.min(SHOWN_CARDS, cards.length);
  const spread = Array.from({ length: shown }, (_, at) => cards[Math.floor((at * cards.length) / shown)] ?? []).flat();
  const faces = await Promise.all(spread.map((card) => faceOf(edition, card)));
  const files = filesOf(project.game, component).filter(({ columns }) => columns?.length);
  const [file] = files;
  const isOurs = ({ cards: on }: Diagnostic) =>
    on.length === 0 || on.some(({ id }) => cards.some((card) => card.id === id));
  return {
    title: game.title,
    size: component.size.name,
    faces,
    cards: cards.length,
    copies: copiesOf(cards),
    columns: columnsOf(draft, project, component),
    /** The fields that the rules declare, which a column may be read as too. */
    fields: Object.keys(project.rules?.file.fields ?? {}),
    sheet: files.some(({ sheet }) => sheet !== file?.sheet) ? 'all' : file?.sheet,
    sheets: file?.sheets ?? [],
    isEncodingGuessed: file !== undefined && !isWorkbook(file.path) && !unicodeOf(project.files.read(file.path)),
    notes: problems.notes(),
    problems: problems
      .list()
      .filter(isOurs)
      .map((each) => problemOf(each, studio.folder, game.cards)),
  };
}

export type Trial = Awaited<ReturnType<typeof trialOf>>;
