import { remember } from '../../base/collections.ts';
import type { Group, SceneNode, Structure } from '../../scene/nodes.ts';
import { type Dictionary, type PdfFile, pdfText, type Ref, type ReservedObject } from './pdf-file.ts';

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

  /** Gives an element its place in the reading order, even if it stays empty, as a table's cell may. */
  include(structure: Structure): void {
    this.elementOf(structure);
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

  private elementOf(structure: Structure): StructureElement {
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
