import type { Bookmark } from '../../scene/page.ts';
import { destinationOf } from './links.ts';
import { type Dictionary, type PdfFile, type Reserved, text } from './pdf-file.ts';

interface Branch {
  readonly object: Reserved;
  readonly children: Item[];
}

type Item = Branch & Bookmark;

/** Writes each bookmark under the last one of a lower level, and gives the entries of the catalogue. */
export function writeOutline(file: PdfFile, bookmarks: readonly Bookmark[]): Dictionary {
  if (bookmarks.length === 0) return {};
  const root: Branch = { object: file.reserve(), children: [] };
  let open: Item[] = [];
  for (const bookmark of bookmarks) {
    const item = { ...bookmark, object: file.reserve(), children: [] };
    open = open.filter(({ level }) => level < bookmark.level);
    (open.at(-1) ?? root).children.push(item);
    open.push(item);
  }
  root.object.fill({ Type: 'Outlines', ...writeChildren(root), Count: root.children.length });
  return { Outlines: root.object.ref, PageMode: 'UseOutlines' };
}

function writeChildren({ object, children }: Branch): Dictionary {
  for (const [index, item] of children.entries()) {
    item.object.fill({
      Title: text(item.title),
      Dest: destinationOf(item.anchor),
      Parent: object.ref,
      Prev: children[index - 1]?.object.ref,
      Next: children[index + 1]?.object.ref,
      ...writeChildren(item),
      // Below zero, the item starts closed.
      Count: -item.children.length || undefined,
    });
  }
  return { First: children[0]?.object.ref, Last: children.at(-1)?.object.ref };
}
