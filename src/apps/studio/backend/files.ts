// The game's files as files: to list, read, type in, add, rename and delete. None of it needs a deck that can be read.

import { basename, dirname, join, parse, resolve } from 'pathe';
import { declaredEncoding, XML_DECLARATION } from '../../../engine/base/bytes.ts';
import { attempt, ignoreProblems, UsageError } from '../../../engine/base/problems.ts';
import { Clash, type Draft } from '../../../engine/edit/draft.ts';
import { merged, splicesBetween } from '../../../engine/edit/merge.ts';
import { freeName } from '../../../engine/edit/settings.ts';
import { CHARSET } from '../../../engine/formats/po.ts';
import { IGNORED_FOLDERS, TEMPORARY_FILE } from '../../live/stamps.ts';
import type { Area } from './area.ts';
import { drawnBy } from './shown-on.ts';
import type { Studio } from './studio.ts';

/** A deck may lie in a folder as large as Downloads. */
const MOST_FILES = 5000;
/** Each keystroke sends the whole text. */
const MOST_TEXT_BYTES = 4 * 2 ** 20;
const NOT_TEXT = /\.(png|jpe?g|jfif|webp|avif|tiff?|gif|bmp|pdf|zip|xlsx|ods|ttf|otf|ttc|woff2?|icc)$/i;

interface OneFile {
  readonly path: string;
}

export type FileContent =
  | { readonly path: string; readonly kind: 'text'; readonly text: string }
  | { readonly path: string; readonly kind: 'binary' | 'huge' | 'missing' };

interface Writing extends OneFile {
  /** The text that the user changed. It is absent if there was no such file. */
  readonly base?: string;
  readonly text: string;
  readonly force?: boolean;
}

export const files = {
  questions: {
    list,
    read(studio: Studio, { path }: OneFile): FileContent {
      const draft = studio.draft();
      studio.follow(path);
      if (!draft.has(path)) return { path, kind: 'missing' };
      if (NOT_TEXT.test(path)) return { path, kind: 'binary' };
      if ((statusOf(studio, path)?.size ?? 0) > MOST_TEXT_BYTES) return { path, kind: 'huge' };
      const text = textOf(studio, draft, path);
      return text.includes('\0') ? { path, kind: 'binary' } : { path, kind: 'text', text };
    },
    bytes(studio: Studio, { path }: OneFile) {
      studio.follow(path);
      return { path, bytes: studio.draft().bytes(path) };
    },
    /** While the deck cannot be read, this is about the last one that could. */
    async drawn({ deck }: Studio, { path, line, lang }: OneFile & { line: number; lang: string }) {
      const { view } = await deck.stateOf(lang);
      return { path, place: view && (await drawnBy(view, path, line)) };
    },
  },
  edits: {
    /** What someone else has changed since `base` stays. */
    write(studio: Studio, { path, base, text, force }: Writing, draft: Draft) {
      const now = draft.has(path) ? textOf(studio, draft, path) : undefined;
      if (now === undefined && base !== undefined && !force) throw new Clash(`${path} has been moved or deleted`, '');
      const both = now === undefined || now === base ? text : merged(base ?? '', text, now, force);
      if (both === undefined) throw new Clash(`the same lines of ${path} were changed here and elsewhere`, now);
      if (now === undefined) draft.write(path, both);
      else draft.splice(path, splicesBetween(now, both));
      return { label: `Edit ${basename(path)}`, run: `write ${path}` };
    },
    add(studio: Studio, { added }: { added: readonly (OneFile & { content: Uint8Array | string })[] }, draft: Draft) {
      const paths = added.map(({ path, content }) => {
        const { dir, name, ext } = parse(allowedName(studio, draft, path));
        const free = freeName(draft, join(dir, name), ext);
        draft.write(free, content);
        return free;
      });
      const renamed = paths.filter((path, at) => basename(path) !== basename(added[at]?.path ?? ''));
      return {
        label: `Add ${paths.length === 1 ? basename(paths[0] ?? '') : `${paths.length} files`}`,
        note: renamed.length > 0 ? `Added as ${renamed.join(', ')}, since the name was taken.` : undefined,
        paths,
      };
    },
    replace(_studio: Studio, { path, bytes }: OneFile & { bytes: Uint8Array }, draft: Draft) {
      draft.write(path, bytes);
      return { label: `Replace ${basename(path)}` };
    },
    rename(studio: Studio, { path, to }: OneFile & { to: string }, draft: Draft) {
      const target = allowedName(studio, draft, to);
      if (draft.has(target)) throw new UsageError(`there is a file ${target} already`, 'choose another name');
      draft.write(target, draft.bytes(path));
      draft.remove(path);
      return { label: `Rename ${basename(path)}`, path: target };
    },
    remove(_studio: Studio, { path }: OneFile, draft: Draft) {
      draft.remove(path);
      return { label: `Delete ${basename(path)}`, note: `Deleted ${path}. Undo brings it back.` };
    },
  },
} satisfies Area;

const statusOf = ({ host, folder }: Studio, path: string) => host.files.status(resolve(folder, path));

const isListed = (name: string, folder: string) =>
  !TEMPORARY_FILE.test(name) && !(folder === '.' && IGNORED_FOLDERS.includes(name));

/** The nearest come first. A link to a folder is not followed. */
function list(studio: Studio) {
  const paths: string[] = [];
  const folders = ['.'];
  for (const folder of folders) {
    if (paths.length + folders.length > MOST_FILES) return { paths: paths.slice(0, MOST_FILES), isCut: true };
    studio.follow(folder);
    const entries = attempt(ignoreProblems, () => studio.host.files.list(resolve(studio.folder, folder))) ?? [];
    for (const { name, kind } of entries)
      if (isListed(name, folder)) (kind === 'folder' ? folders : paths).push(join(folder, name));
  }
  return { paths, isCut: false };
}

/** In the encoding that the engine would take it to have. */
function textOf(studio: Studio, draft: Draft, path: string): string {
  const settings = studio.deck.snapshot?.project.game.settings;
  const declaration = /\.pot?$/i.test(path) ? CHARSET : XML_DECLARATION;
  const encoding = declaredEncoding(draft.bytes(path), declaration) ?? settings?.encoding;
  return draft.text(path, { encoding, language: settings?.language });
}

/** A file must not vanish from the list as it is made, and its name must work on every system. */
function allowedName(studio: Studio, draft: Draft, typed: string): string {
  const path = draft.nameOf(typed.trim());
  const parts = path.split('/');
  const refuse = (why: string, hint = 'choose another name') => new UsageError(`"${typed}" ${why}`, hint);
  if (path === '' || /[/\\]$/.test(typed)) throw refuse('names no file', 'end it with a name, as in art/notes.txt');
  if (parts[0] === '..') throw refuse("is outside the game's folder");
  if (/[<>:"|?*\p{Cc}]/u.test(path)) throw refuse('cannot be the name of a file', 'leave out < > : " | ? and *');
  if (parts.some((part) => new TextEncoder().encode(part).length > 200)) throw refuse('is too long for a name');
  if (parts.some((part, at) => !isListed(part, at === 0 ? '.' : ''))) throw refuse('would be hidden from this list');
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder))
    if (draft.has(folder)) throw refuse(`needs a folder ${folder}, which is a file`);
  if (statusOf(studio, path)?.kind === 'folder') throw refuse('is a folder');
  return path;
}
