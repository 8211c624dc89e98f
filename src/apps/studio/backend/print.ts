// Runs `build`, `export` and `calibrate` into memory: once to show their pages, and again to hand over their files.

import { zipSync } from 'fflate';
import { basename, dirname, join, relative } from 'pathe';
import { randomId } from '../../../engine/base/bytes.ts';
import { RecentMap } from '../../../engine/base/collections.ts';
import { boxOf, grow, rounded } from '../../../engine/base/geometry.ts';
import type { Host } from '../../../engine/base/host.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import { slug } from '../../../engine/base/strings.ts';
import { type BuildOptions, build } from '../../../engine/commands/build.ts';
import { calibrate } from '../../../engine/commands/calibrate.ts';
import { type ExportOptions, exportDeck } from '../../../engine/commands/export.ts';
import type { DeckLocation } from '../../../engine/commands/open/source.ts';
import { type PrintOptions, type Progress, printSettings } from '../../../engine/commands/shared/options.ts';
import type { PageOutput, Produced } from '../../../engine/commands/shared/produce.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { setSetting } from '../../../engine/edit/settings.ts';
import { kindOf } from '../../../engine/model/piece-kind.ts';
import { describeOffset, sheetSettings } from '../../../engine/model/print-settings.ts';
import { describeBracket } from '../../../engine/model/rules/setup.ts';
import { group, type Page, type SceneNode } from '../../../engine/scene/nodes.ts';
import { holdsPlates } from '../../../engine/scene/plates.ts';
import { lookDigest, svgOf, thumbnailOf } from '../../live/pictures.ts';
import { problemOf } from '../../live/problem-list.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';
import { refuseIfBroken } from './trial.ts';

type Flags = BuildOptions & Omit<ExportOptions, 'target'>;

export type Choices = Omit<Flags, keyof DeckLocation | 'out' | 'progress' | 'preflightOnly'>;

export interface Order extends Choices {
  /** `sheets`, `bundle`, `calibration`, or a target of `export`. */
  readonly product: string;
}

/** Later pages of a file are laid out and checked, but not kept to be shown. */
const MOST_PAGES = 120;
const PICTURES_ONLY = ['png', 'mpc', 'gamecrafter', 'tts'];
const PREVIEW_DPI = 70;

/** The pages of each file, by the id of their preview. A picture stands for itself. */
const previews = new RecentMap<string, Map<string, readonly Page[] | Uint8Array>>(2);

/** A worker hears of nothing while it paints. This lets it listen before each picture, and stop there if it is cancelled. */
function stoppable(host: Host, given?: Progress): { host: Host; progress: Progress } {
  let last: Parameters<Progress>[0] | undefined;
  let turn = Promise.resolve();
  const rasterise: Host['pictures']['rasterise'] = async (...all) => {
    turn = turn.then(host.pause);
    await turn;
    if (last) given?.(last);
    return host.pictures.rasterise(...all);
  };
  const progress: Progress = (step) => {
    last = step;
    given?.(step);
  };
  return { host: { ...host, pictures: { ...host.pictures, rasterise } }, progress };
}

async function run(studio: Studio, given: Host, { product, ...choices }: Order, more: Flags): Promise<Produced> {
  const { host, progress } = stoppable(given, more.progress);
  const { deck, root, sheet, encoding } = studio.location();
  const options = { deck, root, sheet, encoding, ...choices, ...more, progress };
  if (product === 'sheets') return build(host, options);
  if (product === 'bundle') {
    const built = await build(host, { ...options, bundle: true });
    return { ...built, files: built.files.filter(({ path }) => basename(path).startsWith('print-and-play')) };
  }
  if (product !== 'calibration') return exportDeck(host, { ...options, target: product });
  const { files, ...result } = await calibrate(host, options);
  const suited = files.filter(({ suitsDeck }) => suitsDeck);
  return { ...result, files: suited.length > 0 ? suited : files };
}

/** No earlier export lies here, and nothing is ever saved here. */
const nowhereIn = ({ folder }: Studio) => join(folder, `output-${randomId()}`);

/** What a maker calls a file. */
function titleOf(studio: Studio, path: string): string {
  const name = basename(path);
  const folder = basename(dirname(path));
  if (folder === 'punchboards' || folder === 'outlines') return `${folder}/${name}`;
  const components = studio.deck.snapshot?.project.game.components ?? [];
  const [own] = components
    .filter((each) => name.startsWith(`${each.name}-`))
    .sort((one, other) => other.name.length - one.name.length);
  const [book] = /^(rulebook|charts)\b/.exec(name) ?? [];
  const stem = own?.name ?? book;
  if (!stem || !name.endsWith('.pdf')) return name;
  const title =
    own?.isNamed && own.settings.title?.includes('{') === false
      ? own.settings.title
      : stem.replace(/^./, (first) => first.toUpperCase());
  const [, kind] = /-(backs|booklet|box)\b/.exec(name.slice(stem.length)) ?? [];
  return kind ? `${title}, ${kind}` : title;
}

function outcomeOf(studio: Studio, { ok, diagnostics, notes = [], isPartlySound, files }: Produced) {
  const cards = studio.deck.snapshot?.project.game.cards ?? [];
  return {
    ok,
    mayDraft: isPartlySound === true,
    notes,
    problems: diagnostics
      .map((each) => problemOf(each, studio.folder, cards))
      .sort((one, other) => one.severity.localeCompare(other.severity)),
    files: files.map((file) => ({ ...file, name: basename(file.path), title: titleOf(studio, file.path) })),
  };
}

/** Only a press shows a die's plate, but whoever orders one wants to see it. */
function withDies(node: SceneNode): SceneNode {
  if (node.kind !== 'group' || !holdsPlates(node)) return node;
  return node.plate?.kind === 'die' ? group(node.children) : { ...node, children: node.children.map(withDies) };
}

const frameOf = (page: Page) => ({
  nodes: page.nodes.map(withDies),
  box: grow(boxOf(page), (page.bleed ?? 0) + (page.slug ?? 0)),
});

async function preview(studio: Studio, order: Order, progress: Progress) {
  const draft = studio.draft();
  const kept = new Map<string, readonly Page[] | Uint8Array>();
  const output = (folder: string): PageOutput => ({
    ...draft.host.output(folder),
    async takePages(path, all) {
      const pages: Page[] = [];
      let count = 0;
      for (const page of all) {
        if (++count <= MOST_PAGES) pages.push(page);
        await studio.host.pause();
      }
      kept.set(join(folder, path), pages);
      return count;
    },
  });
  const produced = await run(studio, { ...draft.host, output }, order, {
    out: nowhereIn(studio),
    progress: (step) => progress({ ...step, doing: step.doing.replace(/^Writing/, 'Laying out') }),
    preflightOnly: PICTURES_ONLY.includes(order.product),
    ...(order.product === 'cricut' && { dpi: PREVIEW_DPI }),
  });
  const [id, outcome] = [randomId(), outcomeOf(studio, produced)];
  for (const { path } of produced.files) if (path.endsWith('.png')) kept.set(path, draft.bytes(path));
  previews.set(id, kept);
  const extentsOf = (pages: readonly Page[] | Uint8Array = []) =>
    pages instanceof Uint8Array ? [undefined] : pages.map((page) => frameOf(page).box);
  return { ...outcome, id, files: outcome.files.map((file) => ({ ...file, shown: extentsOf(kept.get(file.path)) })) };
}

/** `without` are the titles of the files that are not wanted. */
async function make(
  studio: Studio,
  { without = [], ...order }: Order & { without?: readonly string[] },
  progress: Progress,
) {
  // Without an address, a saved object names its pictures by where they lie on this computer, so they must stay there.
  const staysHere = order.product === 'tts' && order.baseUrl === undefined;
  if (staysHere && !studio.state().isInstalled)
    throw new UsageError(
      'a browser cannot tell where the pictures will lie',
      'give the web address that you will upload them to',
    );
  const { host } = staysHere ? studio : studio.draft();
  const produced = await run(studio, host, order, { progress, ...(!staysHere && { out: nowhereIn(studio) }) });
  const outcome = outcomeOf(studio, produced);
  const files = outcome.files.filter(({ title }) => !without.includes(title));
  const [first] = files;
  if (!first || !produced.ok) return { ...outcome, files: [], download: undefined, folder: undefined };
  let top = dirname(first.path);
  while (!files.every(({ path }) => path.startsWith(`${top}/`))) top = dirname(top);
  const contents = Object.fromEntries(files.map(({ path }) => [relative(top, path), host.files.read(path)]));
  const stem = [
    slug(studio.deck.snapshot?.project.game.title ?? '', 'game'),
    order.lang,
    order.product,
    order.draft && 'draft',
  ];
  const download =
    files.length === 1
      ? { name: first.name, bytes: host.files.read(first.path) }
      : { name: `${stem.filter(Boolean).join('-')}.zip`, bytes: zipSync(contents, { level: 0 }) };
  return { ...outcome, files, download, folder: staysHere ? top : undefined };
}

export const print = {
  questions: {
    /** What holds where nothing is chosen, and what there is to choose from. */
    usual(studio: Studio) {
      const project = studio.project();
      const { game, rules, files } = project;
      const all = printSettings(project, {});
      const mm = (length: number) => `${rounded(length)} mm`;
      const bleeds = new Set(game.components.map((each) => mm(sheetSettings(each, all).bleed)));
      return {
        paper: all.paper.name,
        backs: all.backs,
        marks: all.marks,
        lowInk: all.lowInk,
        orientation: all.orientation,
        margin: mm(all.margin),
        gap: mm(all.gap),
        bleed: bleeds.size === 1 ? [...bleeds].join() : "Each set's own",
        backOffset: describeOffset(all.backOffset),
        punchboard: game.settings.punchboard?.size,
        hasTokens: game.components.some((each) => kindOf(each) === 'tile'),
        players: (rules?.file.setup?.brackets ?? []).map(describeBracket),
        profiles: files
          .list('.', 0)
          .filter((name) => /\.ic[cm]$/i.test(name))
          .map((name) => [join(studio.folder, name), name] as const),
      };
    },
    preview,
    /** Without a size in pixels, it is SVG. */
    async page({ host }: Studio, { id, path, at, size }: { id: string; path: string; at: number; size?: number }) {
      const pages = previews.get(id)?.get(path);
      if (pages instanceof Uint8Array) return { type: 'image/png', bytes: pages };
      if (!pages?.[at]) return undefined;
      const scene = frameOf(pages[at]);
      const look = await lookDigest(host, scene);
      return size
        ? { type: 'image/jpeg', bytes: await thumbnailOf(host, look, scene, size) }
        : { type: 'image/svg+xml', bytes: await svgOf(host, look, scene, 0) };
    },
    make,
  },
  edits: {
    async keep(studio: Studio, { choices }: { choices: PrintOptions }, draft: Draft) {
      let deck: Parameters<typeof setSetting>[1] = studio.project();
      for (const [name, value] of Object.entries(choices))
        deck = setSetting(draft, deck, ['print', name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)], value);
      await refuseIfBroken(studio, draft);
      return { label: 'Keep the choices for printing' };
    },
  },
} satisfies Area;
