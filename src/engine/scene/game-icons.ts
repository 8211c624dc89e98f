import { readFileSync } from 'node:fs';
import { remember } from '../base/collections.ts';
import { loadPackage } from '../base/installation.ts';
import { type Path, parsePath } from '../base/path.ts';
import type { SceneNode } from './nodes.ts';

export const GAME_ICON_BOX = { x: 0, y: 0, width: 512, height: 512 };

interface IconSet {
  readonly icons: Readonly<Record<string, { readonly body: string }>>;
  readonly aliases: Readonly<Record<string, { readonly parent: string }>>;
}

let bodies: Map<string, string> | undefined;
const handedOut = new WeakSet<Path>();
const paths = new Map<string, Path | undefined>();

function allBodies(): Map<string, string> {
  if (!bodies) {
    const set: IconSet = JSON.parse(readFileSync(loadPackage.resolve('@iconify-json/game-icons/icons.json'), 'utf8'));
    bodies = new Map(Object.entries(set.icons).map(([name, { body }]) => [name, body]));
    for (const [name, { parent }] of Object.entries(set.aliases)) bodies.set(name, bodies.get(parent) ?? '');
  }
  return bodies;
}

export const gameIconNames = (): Iterable<string> => allBodies().keys();

export const isGameIconName = (name: string): boolean => allBodies().has(name);

/** Each game-icons.net icon is a single path. */
export function gameIconPath(name: string): Path | undefined {
  const body = allBodies().get(name);
  const path =
    body === undefined ? undefined : remember(paths, name, () => parsePath(/ d="([^"]+)"/.exec(body)?.[1] ?? ''));
  if (path) handedOut.add(path);
  return path;
}

const isGameIcon = (path: Path): boolean => handedOut.has(path);

/** Whether what a node draws must carry the game-icons.net credit. */
export const needsCredit = (node: SceneNode): boolean =>
  node.kind === 'group' ? node.children.some(needsCredit) : node.kind === 'shape' && isGameIcon(node.path);
