// The one file that a translator needs: the studio, with the game and its catalogue packed in at the end.

import { strFromU8, strToU8, zipSync } from 'fflate';
import { basename, dirname, relative, resolve } from 'pathe';
import { joinBytes } from '../../base/bytes.ts';
import { isInside, kindOfPath } from '../../base/files.ts';
import { attempt, ignoreProblems, Problems } from '../../base/problems.ts';
import { splitDeckPath } from '../../model/read/read-file.ts';
import { notOverwritten } from '../../model/translation/exchange/index.ts';
import type { Project } from '../../template/project.ts';
import { editionIn } from '../open/edition.ts';
import type { DeckLocation } from '../open/source.ts';
import { drawEverything, withPictures } from './draw.ts';
import { ownPaper } from './options.ts';

/** What the page is told of the game in it. Paths start from the top of its zip. */
export interface Commission extends Pick<DeckLocation, 'sheet' | 'encoding'> {
  readonly language: string;
  readonly title: string;
  readonly folder: string;
  /** The main file, if the deck was named by that. */
  readonly file?: string;
  readonly catalogue: string;
  /** Differs whenever any of its files does. */
  readonly id: string;
}

const MARK = '<script type="application/zip" id="game"';

/** Any date would do. A fixed one gives the same game the same file. */
const PACKED_AT = new Date(2000, 0, 1);

/** `catalogue` is the path and the text that the language's PO file is about to have. */
export async function translatorFile(
  project: Project,
  location: DeckLocation & { readonly language: string },
  catalogue: { readonly path: string; readonly text: string },
  target: string,
): Promise<Uint8Array> {
  const { files } = project;
  const { host } = files;
  if (kindOfPath(host, target) === 'file' && !strFromU8(host.files.read(target), true).includes(MARK))
    throw notOverwritten({ file: target }, 'this is no file for a translator');
  const page = host.libraries.studioPage();
  const { language, encoding } = location;
  const contents = await filesNeeded(project, language);
  contents.set(resolve(files.ownLabel(catalogue.path)), strToU8(catalogue.text));
  let top = resolve(files.folder);
  for (const path of contents.keys()) while (!isInside(top, path)) top = dirname(top);
  const entries = [...contents].map(([path, bytes]) => [relative(top, path), bytes] as const);
  const zip = zipSync(Object.fromEntries(entries), { mtime: PACKED_AT });
  const { path: named = '.', sheet = location.sheet } = splitDeckPath(host, location.deck);
  const commission: Commission = {
    language,
    title: project.game.title,
    sheet,
    encoding,
    folder: relative(top, resolve(files.folder)),
    file: kindOfPath(host, named) === 'file' ? basename(named) : undefined,
    catalogue: relative(top, resolve(files.ownLabel(catalogue.path))),
    id: host.hash([language, zip]),
  };
  const facts = encodeURIComponent(JSON.stringify(commission));
  return joinBytes([page, strToU8(`${MARK} data-commission="${facts}">${host.base64(zip)}</script>\n`)]);
}

/** Only what drawing reads, and what a translation may come to use, since a folder can hold private things too. */
async function filesNeeded(project: Project, language: string): Promise<Map<string, Uint8Array>> {
  for (const each of [project.game.language, language]) {
    const problems = new Problems();
    const edition = await editionIn(project, each, problems);
    if (edition) await withPictures([edition], () => drawEverything(edition, ownPaper(project)));
  }
  const contents = new Map<string, Uint8Array>();
  for (const files of project.files.withBases()) {
    const shared = ['templates', 'fonts'].flatMap((folder) => files.listOwn(folder).map((name) => `${folder}/${name}`));
    for (const path of [...files.used, ...shared]) {
      const bytes = attempt(ignoreProblems, () => files.read(path));
      if (bytes) contents.set(resolve(files.label(path)), bytes);
    }
  }
  return contents;
}
