// A template as it is written: its elements, blocks and calls of partials, each with its place in the text.
import { remember } from '../../base/collections.ts';
import { inlineName } from '../../template/handlebars/scope.ts';
import {
  type BlockStatement,
  nameOfExpression,
  type PartialStatement,
  type Program,
  type Statement,
  type SyntaxNode,
  spanOfNode,
  type Template,
} from '../../template/handlebars/syntax.ts';

export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export interface WrittenAttribute extends Stretch {
  readonly name: string;
  readonly value: Stretch;
  /** A declaration in `style`. */
  readonly isStyle: boolean;
  /** It stands inside a block, so only some cards have it. */
  readonly isConditional: boolean;
}

export interface Tag extends Stretch {
  readonly name: string;
  readonly nameEnd: number;
  /** Where its last attribute ends. */
  readonly attributesEnd: number;
  /** A declaration in `style` comes after the attribute that it overrides. */
  readonly attributes: readonly WrittenAttribute[];
  /** What is between its tags. Undefined for `<tag/>`. */
  readonly inside?: Stretch;
  /** False if it is closed in another block or partial. */
  readonly isWhole: boolean;
}

interface Branch {
  readonly block: BlockStatement;
  /** The programs that are run to reach it, since each `{{else if}}` stands inside the one before it. */
  readonly programs: readonly Program[];
  readonly isElse: boolean;
  readonly nodes: readonly MarkupNode[];
}

/**
 * What one layer is written as. A condition around a single layer is its guard, and a `<g>` around a single call or block
 * is its tag. So showing, hiding and moving change no id.
 */
export interface MarkupNode extends Stretch {
  /** Its place among the nodes of its file, as in `0.2`. */
  id: string;
  readonly markup: Markup;
  /** Outermost first. */
  readonly guards: readonly BlockStatement[];
  /** The stretch without the guards. */
  readonly core: Stretch;
  readonly tag?: Tag;
  readonly call?: PartialStatement;
  readonly branches?: readonly Branch[];
  /** What is in its element, in the block of its call, or in all its branches. */
  readonly children: readonly MarkupNode[];
}

const [FIRST, MORE] = ['\ufdd0', '\ufdd1'];
const TOKEN =
  /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<[?!][^>]*>|<\/([^\s>]+)\s*>|<([^\s/>]+)(?:"[^"]*"|'[^']*'|[^>"'])*>|\ufdd0/gs;
const ATTRIBUTE = /([^\s=<\ufdd0\ufdd1]+)\s*=\s*("[^"]*"|'[^']*')/g;
const DECLARATION = /([\w-]+)(\s*:\s*)((?:&#?\w+;|[^;])*?)\s*(?=!\s*important|;|$)/g;

export const holds = (outer: Stretch, inner: Stretch) => outer.start <= inner.start && inner.end <= outer.end;

export const blockName = (block: BlockStatement) => nameOfExpression(block.path);

export const isPartialBlock = (call?: PartialStatement) => call && nameOfExpression(call.name) === '@partial-block';

const markups = new WeakMap<Template, Markup>();

export const markupOf = (template: Template): Markup => remember(markups, template, () => new Markup(template));

export class Markup {
  readonly text: string;
  /** The text with every Handlebars tag blanked out by noncharacters. */
  readonly flat: string;
  readonly nodes: readonly MarkupNode[];
  /** Each before those inside it. */
  readonly all: MarkupNode[] = [];
  readonly inlines = new Map<Program, readonly MarkupNode[]>();
  private readonly statements: (Stretch & { readonly node: Statement })[] = [];

  constructor(readonly template: Template) {
    this.text = template.source.text;
    let flat = '';
    const visit = (program: Program | undefined) => {
      for (const node of program?.body ?? []) {
        const { start, end } = this.spanOf(node);
        if (node.type === 'ContentStatement') flat = flat.padEnd(start, MORE) + this.text.slice(start, end);
        else this.statements.push({ start, end, node });
        const programs = ['program' in node && node.program, 'inverse' in node && node.inverse];
        for (const inner of programs) if (inner) visit(inner);
      }
    };
    visit(template.program);
    this.flat = flat.padEnd(this.text.length, MORE);
    this.nodes = this.nodesOf(template.program);
    const number = (nodes: readonly MarkupNode[], prefix: string) => {
      for (const [index, node] of nodes.entries()) {
        node.id = prefix + index;
        this.all.push(node);
        number(node.children, `${node.id}.`);
      }
    };
    number(this.nodes, '');
    for (const [index, nodes] of [...this.inlines.values()].entries()) number(nodes, `i${index}.`);
  }

  get file(): string {
    return this.template.source.file;
  }

  spanOf(node: SyntaxNode): Stretch {
    return spanOfNode(this.template, node);
  }

  slice({ start, end }: Stretch): string {
    return this.text.slice(start, end);
  }

  /** The outermost Handlebars statements in a stretch. */
  statementsIn(stretch: Stretch): (Stretch & { readonly node: Statement })[] {
    let end = stretch.start;
    return this.statements.filter((each) => {
      const isOutermost = each.start >= end && each.end <= stretch.end;
      if (isOutermost) end = each.end;
      return isOutermost;
    });
  }

  /** The opening tag of a block or a call, and its closing tag if it has one. */
  tagsOf(node: BlockStatement | PartialStatement): [Stretch, Stretch] {
    const { start, end } = this.spanOf(node);
    const last = node.hash?.pairs.at(-1) ?? node.params.at(-1) ?? ('name' in node ? node.name : node.path);
    return [
      { start, end: this.text.indexOf('}}', this.spanOf(last).end) + 2 },
      { start: this.text.lastIndexOf('{{', end - 1), end },
    ];
  }

  private nodesOf(program: Program | undefined): MarkupNode[] {
    const [first] = program?.body ?? [];
    if (!program || !first) return [];
    const base = this.spanOf(first).start;
    const statements = new Map<number, Statement>();
    let masked = '';
    for (const statement of program.body) {
      const { start, end } = this.spanOf(statement);
      masked = masked.padEnd(start - base, MORE);
      masked += statement.type === 'ContentStatement' ? this.text.slice(start, end) : FIRST;
      statements.set(start, statement);
    }
    const top: MarkupNode[] = [];
    const open: { name: string; at: Stretch; children: MarkupNode[] }[] = [];
    const add = (...nodes: MarkupNode[]) => (open.at(-1)?.children ?? top).push(...nodes);
    const abandon = (depth: number) => {
      for (const { name, at, children } of open.splice(depth)) add(this.element(name, at, [], false), ...children);
    };
    for (const { 0: token, 1: closed, 2: name, index } of masked.matchAll(TOKEN)) {
      const at = { start: base + index, end: base + index + token.length };
      if (token === FIRST) add(...this.statement(statements.get(at.start)));
      else if (name && token.endsWith('/>')) add(this.element(name, at, [], true));
      else if (name) open.push({ name, at, children: [] });
      else if (closed && open.some((each) => each.name === closed)) {
        abandon(open.findLastIndex((each) => each.name === closed) + 1);
        const last = open.pop();
        if (last) add(this.element(closed, last.at, last.children, true, at));
      }
    }
    abandon(0);
    return top;
  }

  private element(name: string, open: Stretch, children: MarkupNode[], isWhole: boolean, close?: Stretch): MarkupNode {
    const core = { start: open.start, end: (close ?? open).end };
    const opening = this.flat.slice(open.start, open.end);
    const blocks = this.statementsIn(open);
    const attributes = Array.from(opening.matchAll(ATTRIBUTE), ({ 0: all, 1: name = '', 2: quoted = '', index }) => {
      const [start, end] = [open.start + index, open.start + index + all.length];
      const isConditional = blocks.some((block) => holds(block, { start, end }));
      return {
        name,
        start,
        end,
        value: { start: end - quoted.length + 1, end: end - 1 },
        isStyle: false,
        isConditional,
      };
    });
    const declarations = attributes.flatMap((style) =>
      style.name === 'style' ? this.declarations(style, blocks) : [],
    );
    const tag = {
      ...core,
      name: name.replace(/^svg:/, ''),
      nameEnd: open.start + 1 + name.length,
      attributesEnd: open.start + opening.slice(0, opening.endsWith('/>') ? -2 : -1).trimEnd().length,
      attributes: [...attributes, ...declarations],
      inside: close && { start: open.end, end: close.start },
      isWhole,
    };
    const [only, another] = children;
    const isSized = attributes.some((each) => each.name === 'width');
    const isWrapper =
      tag.name === 'g' && !isSized && !another && only && !only.tag && !only.guards[0] && !isPartialBlock(only.call);
    return { id: '', markup: this, guards: [], children, ...(isWrapper && only), ...core, core, tag };
  }

  private declarations({ value: style }: WrittenAttribute, blocks: readonly Stretch[]): WrittenAttribute[] {
    const found = this.flat.slice(style.start, style.end).matchAll(DECLARATION);
    return Array.from(found, ({ 0: all, 1: name = '', 2: colon = '', 3: value = '', index }) => {
      const at = { start: style.start + index, end: style.start + index + all.length };
      const start = at.start + name.length + colon.length;
      const isConditional = blocks.some((block) => holds(block, at));
      return {
        ...at,
        name: name.toLowerCase(),
        value: { start, end: start + value.length },
        isStyle: true,
        isConditional,
      };
    });
  }

  private statement(node: Statement | undefined): MarkupNode[] {
    if (!node || !('params' in node) || node.type === 'MustacheStatement') return [];
    const { start, end } = this.spanOf(node);
    const plain = { id: '', markup: this, start, end, core: { start, end }, guards: [] };
    if ('name' in node) return [{ ...plain, call: node, children: this.nodesOf(node.program) }];
    if (node.type === 'DecoratorBlock') {
      if (node.program && inlineName(node)) this.inlines.set(node.program, this.nodesOf(node.program));
      return [];
    }
    const branches = this.branchesOf(node, []);
    const children = branches.flatMap(({ nodes }) => nodes);
    const [only, another] = children;
    if (!only) return [];
    const isGuard =
      !another && !node.inverse && /^(if|unless|with)$/.test(blockName(node)) && only.tag?.isWhole !== false;
    return [isGuard ? { ...only, start, end, guards: [node, ...only.guards] } : { ...plain, branches, children }];
  }

  private branchesOf(block: BlockStatement, way: readonly Program[]): Branch[] {
    const branch = (program: Program | undefined, isElse: boolean) =>
      program ? [{ block, programs: [...way, program], isElse, nodes: this.nodesOf(program) }] : [];
    const { program, inverse } = block;
    const next = inverse && 'chained' in inverse && inverse.chained ? inverse.body[0] : undefined;
    return [
      ...branch(program, false),
      ...(inverse && next?.type === 'BlockStatement'
        ? this.branchesOf(next, [...way, inverse])
        : branch(inverse, true)),
    ];
  }
}

/** The one that counts. */
export const attributeOf = ({ tag }: MarkupNode, name: string): WrittenAttribute | undefined =>
  tag?.attributes.findLast((each) => each.name === name);

export function writtenOn(node: MarkupNode, name: string): string | undefined {
  const attribute = attributeOf(node, name);
  return attribute && node.markup.slice(attribute.value);
}
