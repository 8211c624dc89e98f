// Selectors beyond a name, classes and an id, such as `g > rect` and `[fill]`.
import { compile, type Options } from 'css-select';
import { parse, type Selector } from 'css-what';
import { isElement, type XmlChild, type XmlElement } from './xml.ts';

/** Gives nothing for a selector that it cannot read. */
export type SelectorReader = (
  text: string,
) => { specificity: number; matches(element: XmlElement): boolean } | undefined;

export function selectorReader(root: XmlElement): SelectorReader {
  let adapter: Options<XmlChild, XmlElement>['adapter'];
  return (text) => {
    adapter ??= adapterFor(root);
    try {
      const [parts = []] = parse(text);
      const specificity = parts.reduce((total, part) => total + weightOf(part), 0);
      return { specificity, matches: compile(text, { adapter, xmlMode: true, relativeSelector: false }) };
    } catch {
      return undefined;
    }
  };
}

function weightOf(part: Selector): number {
  if (part.type === 'attribute' && part.name === 'id' && part.ignoreCase === 'quirks') return 10_000;
  return part.type === 'attribute' || part.type === 'pseudo' ? 100 : Number(part.type === 'tag');
}

function adapterFor(root: XmlElement): Options<XmlChild, XmlElement>['adapter'] {
  const parents = new Map<XmlChild, XmlElement>();
  const getChildren = (node: XmlChild): XmlElement[] => (isElement(node) ? node.children.filter(isElement) : []);
  const index = (parent: XmlElement) => {
    for (const child of getChildren(parent)) {
      parents.set(child, parent);
      index(child);
    }
  };
  index(root);
  return {
    isTag: isElement,
    getChildren,
    getName: ({ name }) => name,
    getAttributeValue: ({ attributes }, name) => attributes[name],
    hasAttrib: ({ attributes }, name) => name in attributes,
    getParent: (element) => parents.get(element) ?? null,
    getSiblings: (node) => {
      const parent = parents.get(node);
      return parent ? getChildren(parent) : [node];
    },
    getText: () => '',
    removeSubsets: (nodes) => nodes,
  };
}
