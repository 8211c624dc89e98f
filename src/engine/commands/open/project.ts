import type { DeckFiles } from '../../base/files.ts';
import type { Host } from '../../base/host.ts';
import { isPicturePath, pictureName } from '../../base/picture-paths.ts';
import { attempt, type Problems, type Report, reportFault } from '../../base/problems.ts';
import { checkData } from '../../checks/data/index.ts';
import type { Game } from '../../model/game.ts';
import { mechanicsOf } from '../../model/games/index.ts';
import type { BackMode } from '../../model/print-settings.ts';
import { NO_CACHE, type ProjectCache } from '../../model/read/project-cache.ts';
import { group } from '../../scene/nodes.ts';
import { wholeSide } from '../../scene/walk.ts';
import { IconLibrary } from '../../template/icons.ts';
import { backsOf, type Project, type Source } from '../../template/project.ts';
import { Templates } from '../../template/templates.ts';
import { FontLibrary } from '../../text/fonts/library.ts';
import { type DeckLocation, readSource } from './source.ts';

/** Returns undefined if the deck is too broken to draw. */
export async function openProject(
  host: Host,
  location: DeckLocation & { readonly backs?: BackMode },
  problems: Problems,
  cache = NO_CACHE,
): Promise<Project | undefined> {
  const source = await readSource(host, location, problems, cache);
  return source && projectOf(source, problems, cache, location.backs);
}

async function projectOf(
  source: Source,
  problems: Problems,
  cache: ProjectCache,
  backs?: BackMode,
): Promise<Project | undefined> {
  const { files, game, rules } = source;
  const base = source.base && (await projectOf(source.base, problems.ofBase(), cache));
  if (source.base && !base) return undefined;
  const { report } = problems;
  const templates = new Templates(files, game.settings, report, cache);
  const fonts = await cache.opened(files, openFonts, report);
  // The icons depend on the fonts, since an icon with text in it keeps its layout.
  const icons = await cache.opened(files, openIcons, reportOnCardsThatUse(source, problems), fonts);
  if (source.lacksRules) return undefined;
  await icons.preload(pictureNamesIn(game, templates));
  const mechanics = rules && (await mechanicsOf(rules, report));
  const project = {
    ...source,
    base,
    cache,
    mechanics,
    templates,
    fonts,
    icons,
    ...backsOf(game, templates, backs),
    rulebook: templates.rulebook,
  };
  await checkData(project, problems);
  // Without its game, every use of that game's helpers would be reported as well.
  return rules?.file.game !== undefined && !mechanics ? undefined : project;
}

async function openIcons(files: DeckFiles, report: Report): Promise<IconLibrary> {
  const { host } = files;
  const icons = new IconLibrary(files, report);
  icons.pictures.sceneTools = {
    svgOf: async (nodes, view, pixels) => (await import('../../output/svg.ts')).toSvg(host, nodes, view, { pixels }),
    keyOf: async (nodes) => {
      const { keyedMarksIn } = await import('../../checks/sign-off/fingerprint.ts');
      return (await keyedMarksIn(host, wholeSide(group(nodes)))).map(({ key }) => key()).join('\n');
    },
  };
  return icons;
}

const PICTURE_IN_TEMPLATE = /(?<=["'(])[^"'(){}<>\n]+\.(?:png|jpe?g|jfif|webp|avif|tiff?)(?=["') ])/gi;

/** The pictures that a deck names outright. A path that a template puts together is found only by layout. */
function pictureNamesIn({ cards }: Game, templates: Templates): string[] {
  const names: string[] = [];
  for (const { fields } of cards)
    for (const field in fields) {
      const value = fields[field];
      if (isPicturePath(value) || (field === 'art' && typeof value === 'string')) names.push(value.trim());
    }
  const texts = [...templates.all(), templates.rulebook].map((template) => template?.source.text ?? '');
  return [...names, ...texts.flatMap((text) => text.match(PICTURE_IN_TEMPLATE) ?? [])];
}

/** The deck's own fonts with those that ship. A file that cannot be used is reported and left out. */
async function openFonts(files: DeckFiles, report: Report): Promise<FontLibrary> {
  const own = (attempt(report, () => files.list('fonts')) ?? [])
    .filter((name) => /\.(ttf|otf|ttc|otc|woff2?)$/i.test(name))
    .map((name) => ({ name: `fonts/${name}`, read: () => files.read(`fonts/${name}`) }));
  const fonts = await FontLibrary.open(files.host, own);
  const hint = 'download it again, or take it out of the folder';
  for (const { name, reason, fault } of fonts.broken) {
    if (fault) reportFault(fault, report);
    else report('broken-font', { file: files.label(name) }, `this font cannot be used: ${reason}`, hint);
  }
  return fonts;
}

const nameOf = (path: string) => pictureName(path).toLowerCase();

/** A picture's file is read only once, so its problems are reported here for each card that names it. */
function reportOnCardsThatUse({ game, files }: Source, problems: Problems): Report {
  return (code, place, message, hint) => {
    // A picture that is not at the path which the card gives was found by its name.
    const mayMean = (path: string) => !files.has(path) && nameOf(path) === nameOf(place.file);
    const isThatFile = (value: unknown) =>
      isPicturePath(value) && (files.label(value.trim()) === place.file || mayMean(value.trim()));
    const users = game.cards.filter(({ fields }) => Object.values(fields).some(isThatFile));
    for (const report of users.length > 0 ? users.map((card) => problems.about(card)) : [problems.report])
      report(code, place, message, hint);
  };
}
