import { type Matrix, multiply } from '../../core/geometry.ts';
import type { Path } from '../../core/path.ts';
import { decimal, decimalsAt, matrixText, stretchOf } from '../precision.ts';
import type { Dictionary, Ref } from './pdf-file.ts';
import type { Resource } from './resources.ts';

/** A part of the graphics state that is written only when it changes. */
type Setting = 'fill' | 'stroke' | 'width' | 'cap' | 'join' | 'mitre' | 'dash' | 'font';

interface State {
  readonly toStream: Matrix;
  readonly scale: number;
  readonly decimals: number;
  readonly settings: Readonly<Record<Setting, string>>;
}

const UNSET = { fill: '', stroke: '', width: '', cap: '', join: '', mitre: '', dash: '', font: '' };

const OPERATORS: Readonly<Record<string, string>> = { M: 'm ', L: 'l ', C: 'c ', Z: 'h ' };

/** The content stream of a page or a form, and the resources that it names. */
export class Content {
  /** One character a byte. */
  operators = '';
  private readonly used = new Set<Resource>();
  private state: State;

  constructor(toStream: Matrix, scale: number) {
    this.state = { toStream, scale, decimals: decimalsAt(scale), settings: UNSET };
  }

  /** From the current coordinates to the stream's own, which patterns are placed in. */
  get toStream(): Matrix {
    return this.state.toStream;
  }

  /** How many millimetres of paper one unit now covers. */
  get scale(): number {
    return this.state.scale;
  }

  get decimals(): number {
    return this.state.decimals;
  }

  get transparent(): boolean {
    return [...this.used].some((resource) => resource.transparent);
  }

  add(operators: string): void {
    this.operators += `${operators}\n`;
  }

  set(setting: Setting, operator: string): void {
    if (this.state.settings[setting] === operator) return;
    const { toStream, scale, decimals, settings } = this.state;
    const changed = { ...settings };
    changed[setting] = operator;
    this.state = { toStream, scale, decimals, settings: changed };
    this.add(operator);
  }

  /** The name to write for a resource. */
  use(resource: Resource): string {
    this.used.add(resource);
    return `/${resource.name}`;
  }

  /** Undoes whatever `draw` does to the graphics state. */
  isolated(draw: () => void): void {
    const saved = this.state;
    this.operators += 'q ';
    draw();
    this.add('Q');
    this.state = saved;
  }

  transform(matrix: Matrix, decimals = this.decimals): void {
    this.add(`${matrixText(matrix, decimals)} cm`);
    const scale = this.scale * stretchOf(matrix);
    const { toStream, settings } = this.state;
    this.state = { toStream: multiply(toStream, matrix), scale, decimals: decimalsAt(scale), settings };
  }

  /** A path, and the operator that paints it or clips to it. */
  path({ steps, points }: Path, operator: string): void {
    const { decimals } = this;
    let written = '';
    let at = 0;
    for (const step of steps) {
      const end = at + (step === 'C' ? 6 : step === 'Z' ? 0 : 2);
      for (; at < end; at++) written += `${decimal(points[at] ?? 0, decimals)} `;
      written += OPERATORS[step];
    }
    this.add(written + operator);
  }

  clip(path: Path, evenOdd = false): void {
    this.path(path, evenOdd ? 'W* n' : 'W n');
  }

  resources(): Dictionary {
    const kinds: Record<string, Record<string, Ref>> = {};
    for (const { kind, name, ref } of this.used) {
      const named = kinds[kind] ?? {};
      named[name] = ref;
      kinds[kind] = named;
    }
    return kinds;
  }

  bytes(): Uint8Array {
    return Buffer.from(this.operators || '\n', 'latin1');
  }
}
