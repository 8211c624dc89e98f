import { remember } from '../base/collections.ts';
import { type Path, parsePath } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { innerScenesOf } from './effects.ts';
import type { SceneNode } from './nodes.ts';

export const GAME_ICON_BOX = { x: 0, y: 0, width: 512, height: 512 };

interface IconSet {
  readonly icons: Readonly<Record<string, { readonly body: string }>>;
  readonly aliases: Readonly<Record<string, { readonly parent: string }>>;
}

// Every host has the same icons, so they are parsed once a process.
let bodies: Map<string, string> | undefined;
const pathsByName = new Map<string, Path | undefined>();
const iconPaths = new WeakSet<Path>();

function allBodies(host: Host): Map<string, string> {
  if (!bodies) {
    const json = host.files.read(host.bundled('icons.json', '@iconify-json/game-icons'));
    const set: IconSet = JSON.parse(new TextDecoder().decode(json));
    bodies = new Map(Object.entries(set.icons).map(([name, { body }]) => [name, body]));
    for (const [name, { parent }] of Object.entries(set.aliases)) bodies.set(name, bodies.get(parent) ?? '');
  }
  return bodies;
}

export const gameIconNames = (host: Host): Iterable<string> => allBodies(host).keys();

export const isGameIconName = (host: Host, name: string): boolean => allBodies(host).has(name);

/** Each game-icons.net icon is a single path. */
export function gameIconPath(host: Host, name: string): Path | undefined {
  const body = allBodies(host).get(name);
  if (body === undefined) return undefined;
  const path = remember(pathsByName, name, () => parsePath(/ d="([^"]+)"/.exec(body)?.[1] ?? ''));
  if (path) iconPaths.add(path);
  return path;
}

/** Whether a node draws any of these icons, whose licence asks for a credit to game-icons.net. */
export const needsCredit = (node: SceneNode): boolean =>
  pathsByName.size > 0 &&
  ((node.kind === 'group' ? node.children.some(needsCredit) : node.kind === 'shape' && iconPaths.has(node.path)) ||
    innerScenesOf(node).some(([nodes]) => nodes.some(needsCredit)));
