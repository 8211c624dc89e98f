import { remember } from '../../base/collections.ts';
import { toPoints } from '../../base/geometry.ts';
import type { Bookmark, Group, Page, SceneNode, Structure } from '../../scene/nodes.ts';
import {
  type Dictionary,
  type PdfFile,
  type PdfText,
  type PdfValue,
  pdfText,
  type Ref,
  type ReservedObject,
} from './pdf-file.ts';

// What lets a reader find its way about a PDF: links, destinations, bookmarks and the tagged structure.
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
      remember(this.byName, nameOf(name), () => [page, 'XYZ', toPoints(x), toPoints(height - y), 0]);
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

/** Marked content or an annotation. Its page, counted from 0, has no object until it has been drawn. */
interface ContentItem {
  readonly page: number;
  readonly entries: Dictionary;
}

interface StructureElement {
  readonly structure: Structure;
  readonly object: ReservedObject;
  readonly parent: Ref;
  readonly kids: (StructureElement | ContentItem)[];
}

/** The logical structure of a tagged file. It is written at the end, since an element can go on over many pages. */
export class StructureTree {
  private readonly root: ReservedObject;
  private readonly document: StructureElement;
  private readonly elements = new Map<Structure, StructureElement>();
  /** The parent tree: by key, the elements of a page's marked content or the element of an annotation. */
  private readonly parents: (Ref | Ref[])[] = [];
  private page = 0;
  private marked: Ref[] = [];

  constructor(private readonly file: PdfFile) {
    this.root = file.reserve();
    this.document = { structure: { type: 'Document' }, object: file.reserve(), parent: this.root.ref, kids: [] };
  }

  /** Gives the operator that begins the next piece of an element's content. */
  mark(structure: Structure): string {
    const { object, kids } = this.elementOf(structure);
    const id = this.marked.push(object.ref) - 1;
    kids.push({ page: this.page, entries: { Type: 'MCR', MCID: id } });
    return `/${structure.type}<</MCID ${id}>>BDC`;
  }

  /** Gives the annotation's key in the parent tree. */
  addLink(annotation: Ref, structure: Structure | undefined): number {
    const link = structure?.type === 'Link' ? structure : { type: 'Link', parent: structure };
    const { object, kids } = this.elementOf(link);
    kids.push({ page: this.page, entries: { Type: 'OBJR', Obj: annotation } });
    return this.parents.push(object.ref) - 1;
  }

  /** Gives the entries of the page's dictionary. */
  endPage(): Dictionary {
    const key = this.parents.push(this.marked) - 1;
    this.marked = [];
    this.page++;
    return { StructParents: key, Tabs: 'S' };
  }

  /** Gives the entries of the catalogue. */
  end(pages: readonly Ref[]): Dictionary {
    for (const { structure, object, parent, kids } of [this.document, ...this.elements.values()]) {
      object.fill({
        Type: 'StructElem',
        S: structure.type,
        P: parent,
        K: kids.map((kid) => ('object' in kid ? kid.object.ref : { ...kid.entries, Pg: pages[kid.page] })),
        Alt: structure.alt === undefined ? undefined : pdfText(structure.alt),
        A: structure.type === 'TH' ? { O: 'Table', Scope: 'Column' } : undefined,
      });
    }
    this.root.fill({
      Type: 'StructTreeRoot',
      K: [this.document.object.ref],
      ParentTree: this.file.add({ Nums: this.parents.flatMap((parent, key) => [key, parent]) }),
      ParentTreeNextKey: this.parents.length,
    });
    return { MarkInfo: { Marked: true }, StructTreeRoot: this.root.ref };
  }

  /** Gives an element its place in the reading order, even if it stays empty, as a table's cell may. */
  elementOf(structure: Structure): StructureElement {
    return remember(this.elements, structure, () => {
      const parent = structure.parent ? this.elementOf(structure.parent) : this.document;
      const element = { structure, object: this.file.reserve(), parent: parent.object.ref, kids: [] };
      parent.kids.push(element);
      return element;
    });
  }
}

const structured = new WeakMap<Group, boolean>();

/** Whether a node is part of the logical structure, or has such a part in it. */
export const holdsStructure = (node: SceneNode): boolean =>
  node.kind === 'group' &&
  remember(structured, node, () => node.structure !== undefined || node.children.some(holdsStructure));
