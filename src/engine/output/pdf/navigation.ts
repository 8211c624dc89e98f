// The links, destinations and bookmarks of a PDF.
import { toPoints } from '../../base/length.ts';
import type { Bookmark, Page } from '../../scene/page.ts';
import {
  type Dictionary,
  type PdfFile,
  type PdfText,
  type PdfValue,
  pdfText,
  type Ref,
  type ReservedObject,
} from './pdf-file.ts';
import type { StructureTree } from './tags.ts';

const ADDRESS = /^(https?|mailto):/i;
const PRINTABLE = 4;

const percentEncoded = (byte: number) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;

/** An address must be ASCII, and readers disagree on how to look up a name that is not. */
const escaped = (words: string, unsafe: RegExp): string =>
  words.replace(unsafe, (run) => Array.from(new TextEncoder().encode(run), percentEncoded).join(''));

const nameOf = (anchor: string): string => escaped(anchor, /[^!-$&-~]+/g);

const destinationOf = (anchor: string): PdfText => pdfText(nameOf(anchor));

/** Writes a page's link annotations. Only web and mail addresses get one, since other kinds could start a program. */
export function writeLinks(file: PdfFile, { links = [], height }: Page, tags?: StructureTree): Ref[] {
  return links.flatMap(({ box, to, structure }) => {
    const isInternal = to.startsWith('#');
    if (!isInternal && !ADDRESS.test(to)) return [];
    const { ref, fill } = file.reserve();
    fill({
      Type: 'Annot',
      Subtype: 'Link',
      Rect: [box.x, height - box.y - box.height, box.x + box.width, height - box.y].map(toPoints),
      Border: [0, 0, 0],
      F: PRINTABLE,
      // What a screen reader says of the link.
      Contents: pdfText(isInternal ? to.slice(1) : to),
      Dest: isInternal ? destinationOf(to.slice(1)) : undefined,
      A: isInternal ? undefined : { S: 'URI', URI: pdfText(escaped(to, /[^!-~]+/g)) },
      StructParent: tags?.addLink(ref, structure),
    });
    return [ref];
  });
}

/** The places that links and bookmarks lead to. Of two anchors with one name, the first counts. */
export class Destinations {
  private readonly byName = new Map<string, PdfValue>();

  add({ anchors = [], height }: Page, page: Ref): void {
    for (const { name, x, y } of anchors) {
      // A zoom of 0 keeps the reader's own.
      if (!this.byName.has(nameOf(name)))
        this.byName.set(nameOf(name), [page, 'XYZ', toPoints(x), toPoints(height - y), 0]);
    }
  }

  /** Readers use a binary search, so the names are sorted by their bytes. */
  nameTree(): Dictionary | undefined {
    const sorted = [...this.byName].sort(([one], [other]) => (one < other ? -1 : 1));
    return sorted.length > 0 ? { Names: sorted.flatMap(([name, place]) => [pdfText(name), place]) } : undefined;
  }
}

interface OutlineNode {
  readonly object: ReservedObject;
  readonly children: OutlineItem[];
}

type OutlineItem = OutlineNode & Bookmark;

/** Writes each bookmark under the last one of a lower level, and gives the entries of the catalogue. */
export function writeOutline(file: PdfFile, bookmarks: readonly Bookmark[]): Dictionary {
  if (bookmarks.length === 0) return {};
  const root: OutlineNode = { object: file.reserve(), children: [] };
  let open: OutlineItem[] = [];
  for (const bookmark of bookmarks) {
    const item = { ...bookmark, object: file.reserve(), children: [] };
    open = open.filter(({ level }) => level < bookmark.level);
    (open.at(-1) ?? root).children.push(item);
    open.push(item);
  }
  root.object.fill({ Type: 'Outlines', ...writeChildren(root), Count: root.children.length });
  return { Outlines: root.object.ref, PageMode: 'UseOutlines' };
}

function writeChildren({ object, children }: OutlineNode): Dictionary {
  for (const [index, item] of children.entries()) {
    item.object.fill({
      Title: pdfText(item.title),
      Dest: destinationOf(item.anchor),
      Parent: object.ref,
      Prev: children[index - 1]?.object.ref,
      Next: children[index + 1]?.object.ref,
      ...writeChildren(item),
      // A negative count makes the item start closed.
      Count: -item.children.length || undefined,
    });
  }
  return { First: children[0]?.object.ref, Last: children.at(-1)?.object.ref };
}
