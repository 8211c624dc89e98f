import type { ASTNode, SourceRange } from '@marcbachmann/cel-js';
import { SETTLE } from './environment.ts';

/** The card in hand, under a name that no loop's variable hides. */
export const OWN_CARD = '_card';

export const LOOPS = ['all', 'exists', 'exists_one', 'map', 'filter'];
export const SIGNS = ['+', '-', '*', '/', '%'];

type Part = string | ASTNode;

const separated = (items: readonly Part[][]): Part[] => items.flatMap((item, at) => (at > 0 ? [', ', ...item] : item));
const withCommas = (nodes: readonly ASTNode[]) => separated(nodes.map((node) => [node]));
const settled = (...parts: Part[]): Part[] => [`${SETTLE}(`, ...parts, ')'];

/**
 * An expression as it is run. CEL's own operators cannot be replaced, so this is how 7 / 2 comes to be 3.5, a field
 * called `type` is no CEL type, and work is counted.
 */
export class Rewritten {
  text = '';
  /** Inner nodes come before outer ones. */
  private readonly spans: (SourceRange & { node: ASTNode })[] = [];

  /** `bareFields` are the names that stand for fields of the card in hand. */
  constructor(
    private readonly root: ASTNode,
    private readonly bareFields: ReadonlySet<ASTNode>,
  ) {
    this.write(root);
  }

  /** The node, as it was typed, that a part of the text comes from. */
  nodeAt(range: SourceRange | undefined): ASTNode {
    return (range && this.spans.find(({ start, end }) => start <= range.start && range.end <= end)?.node) ?? this.root;
  }

  private write(node: ASTNode): void {
    const start = this.text.length;
    for (const part of this.partsOf(node)) {
      if (typeof part === 'string') this.text += part;
      else this.write(part);
    }
    this.spans.push({ start, end: this.text.length, node });
  }

  private partsOf(node: ASTNode): Part[] {
    switch (node.op) {
      case 'value':
        return [node.input.slice(node.start, node.end)];
      case 'id':
        return [this.bareFields.has(node) ? `${OWN_CARD}.${node.args}` : node.args];
      case '.':
      case '.?':
        return ['(', node.args[0], `).${node.args[1]}`];
      case '[]':
      case '[?]':
        return [node.args[0], '[', node.args[1], ']'];
      case 'list':
        return ['[', ...withCommas(node.args), ']'];
      case 'map':
        return ['{', ...separated(node.args.map(([key, value]) => [key, ': ', value])), '}'];
      case '!_':
      case '-_':
        return [`(${node.op[0]}`, node.args, ')'];
      case '?:':
        return ['(', node.args[0], ' ? dyn(', node.args[1], ') : dyn(', node.args[2], '))'];
      case 'call': {
        const [name, args] = node.args;
        const [only] = args;
        if (name !== 'has') return settled(`${name}(`, ...withCommas(args), ')');
        if (only?.op === '[]') return ['(', only.args[1], ' in ', only.args[0], ')'];
        return only?.op === '.' ? [`("${only.args[1]}" in `, only.args[0], ')'] : ['has(', ...withCommas(args), ')'];
      }
      case 'rcall': {
        const [name, receiver, args] = node.args;
        const call = [`.${name}(`, ...withCommas(args), ')'];
        return LOOPS.includes(name) ? [...settled(receiver), ...call] : settled(receiver, ...call);
      }
      case '&&':
      case '||':
        // As conditions, each side is blamed for itself if it is no boolean.
        return ['((', node.args[0], ` ? true : false) ${node.op} (`, node.args[1], ' ? true : false))'];
      case 'in':
        return ['(dyn(', node.args[0], ') in ', node.args[1], ')'];
      default: {
        const parts = [node.args[0], node.op === '/' ? ' * 1.0 / ' : ` ${node.op} `, node.args[1]];
        return SIGNS.includes(node.op) ? settled(...parts) : ['(', ...parts, ')'];
      }
    }
  }
}
