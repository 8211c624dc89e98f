import { RecentMap } from '../../base/collections.ts';
import { type Matrix, multiply, type Path } from '../../base/geometry.ts';
import { decimal, decimalsAt, decimalsOfTurn, isLargePath, stretchOf } from '../vector.ts';
import type { Dictionary, Ref } from './pdf-file.ts';

/** An object that content refers to by name. Names hold for a whole file, so equal art gives equal bytes. */
export interface Resource {
  readonly kind: 'Font' | 'XObject' | 'ExtGState' | 'Shading' | 'Pattern' | 'ColorSpace';
  readonly name: string;
  readonly ref: Ref;
  /** Whether it, or anything in it, lets what is behind show through. */
  readonly transparent: boolean;
}

/** A part of the graphics state that is written only when it changes. */
type Setting = 'fill' | 'stroke' | 'width' | 'cap' | 'join' | 'mitre' | 'dash' | 'font';

const LINE_FEED = 0x0a;
const SPACE = 0x20;

/** Cards repeat the same frames and pages the same clips, so the text of recent paths is kept. */
const pathTexts = new RecentMap<Path, { readonly decimals: number; readonly text: string }>(500);

const FIRST_SIZE = 2048;

/** The content stream of a page or a form, and the resources that it names. */
export class ContentStream {
  decimals: number;
  /** Text is stored as one byte a character, since joining strings would make garbage for every part. */
  private buffer = new Uint8Array(FIRST_SIZE);
  /** The buffer's length, which is slower to ask for. */
  private capacity = FIRST_SIZE;
  private length = 0;
  private readonly used = new Set<Resource>();
  private readonly settings = new Map<Setting, string | undefined>();
  /** What each setting was before it was changed, the latest last. */
  private readonly replaced: { readonly setting: Setting; readonly operator: string | undefined }[] = [];

  constructor(
    /** From the current coordinates to the stream's own, which patterns are placed in. */
    public toStream: Matrix,
    /** How many millimetres of paper one unit now covers. */
    public scale: number,
  ) {
    this.decimals = decimalsAt(scale);
  }

  get transparent(): boolean {
    return [...this.used].some((resource) => resource.transparent);
  }

  /** Writes text without ending the line. */
  write(text: string): void {
    const start = this.length;
    const count = text.length;
    if (start + count > this.capacity) this.grow(4 * (start + count));
    const { buffer } = this;
    for (let index = 0; index < count; index++) buffer[start + index] = text.charCodeAt(index);
    this.length = start + count;
  }

  /** Writes text and ends the line. */
  add(operators: string): void {
    this.write(operators);
    this.writeByte(LINE_FEED);
  }

  /** Writes a number and a space. */
  operand(value: number, decimals = this.decimals): void {
    this.write(decimal(value, decimals));
    this.writeByte(SPACE);
  }

  set(setting: Setting, operator: string): void {
    const before = this.settings.get(setting);
    if (before === operator) return;
    this.replaced.push({ setting, operator: before });
    this.settings.set(setting, operator);
    this.add(operator);
  }

  /** Adds a resource to those of this stream, and gives its name. */
  use(resource: Resource): string {
    this.used.add(resource);
    return `/${resource.name}`;
  }

  place(form: Resource): void {
    this.add(`${this.use(form)} Do`);
  }

  /** Undoes whatever `draw` does to the graphics state. */
  isolated(draw: () => void): void {
    const { toStream, scale, decimals, replaced } = this;
    const kept = replaced.length;
    this.write('q ');
    draw();
    this.add('Q');
    this.toStream = toStream;
    this.scale = scale;
    this.decimals = decimals;
    while (replaced.length > kept) {
      const last = replaced.pop();
      if (last) this.settings.set(last.setting, last.operator);
    }
  }

  transform(matrix: Matrix): void {
    const fine = decimalsOfTurn(matrix);
    for (let index = 0; index < 6; index++) this.operand(matrix[index] ?? 0, index < 4 ? fine : this.decimals);
    this.add('cm');
    this.toStream = multiply(this.toStream, matrix);
    this.scale *= stretchOf(matrix);
    this.decimals = decimalsAt(this.scale);
  }

  /** Writes a path and the operator that paints it or clips to it. */
  path(path: Path, operator: string): void {
    const { decimals } = this;
    let known = pathTexts.get(path);
    if (known?.decimals !== decimals) {
      known = { decimals, text: pathText(path, decimals) };
      if (!isLargePath(path)) pathTexts.set(path, known);
    }
    this.write(known.text);
    this.add(operator);
  }

  clip(path: Path, evenOdd = false): void {
    this.path(path, evenOdd ? 'W* n' : 'W n');
  }

  resources(): Dictionary {
    const kinds: Record<string, Record<string, Ref>> = {};
    for (const { kind, name, ref } of this.used) {
      kinds[kind] ??= {};
      kinds[kind][name] = ref;
    }
    return kinds;
  }

  bytes(): Uint8Array {
    return this.length > 0 ? this.buffer.subarray(0, this.length) : Uint8Array.of(LINE_FEED);
  }

  private writeByte(byte: number): void {
    if (this.length === this.capacity) this.grow(4 * this.capacity);
    this.buffer[this.length++] = byte;
  }

  private grow(capacity: number): void {
    const larger = new Uint8Array(capacity);
    larger.set(this.buffer.subarray(0, this.length));
    this.buffer = larger;
    this.capacity = capacity;
  }
}

function pathText({ steps, points }: Path, decimals: number): string {
  const parts: string[] = [];
  let at = 0;
  for (const step of steps) {
    const end = at + (step === 'C' ? 6 : step === 'Z' ? 0 : 2);
    for (; at < end; at++) parts.push(decimal(points[at] ?? 0, decimals));
    parts.push(step === 'Z' ? 'h' : step === 'C' ? 'c' : step === 'L' ? 'l' : 'm');
  }
  parts.push('');
  return parts.join(' ');
}
