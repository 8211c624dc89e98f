import { ChevronDown, ChevronRight, File, FileCode, FileImage, FileSpreadsheet, FileText } from 'lucide-preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../../../engine/base/collections.ts';
import { isPicturePath } from '../../../../engine/base/picture-paths.ts';
import { problems } from '../../../ui/deck.ts';
import { problemCounts } from '../../../ui/problems.tsx';

interface Row {
  /** A folder's ends in a slash. */
  readonly path: string;
  readonly name: string;
  readonly parent: string;
  readonly level: number;
}

const isFolder = (path: string) => path.endsWith('/');
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** The files of a folder come before the folders in it, so that the game's main files are at the top. */
function rowsOf(paths: readonly string[], isOpen: (folder: string) => boolean, parent = '', level = 1): Row[] {
  const groups = groupBy(paths, (path) => /^[^/]*\/?/.exec(path.slice(parent.length))?.[0] ?? '');
  return [...groups]
    .sort(([one], [other]) => Number(isFolder(one)) - Number(isFolder(other)) || byName(one, other))
    .flatMap(([name, below]) => {
      const path = parent + name;
      const inner = isFolder(path) && isOpen(path) ? rowsOf(below, isOpen, path, level + 1) : [];
      return [{ path, name: name.replace('/', ''), parent, level }, ...inner];
    });
}

function iconOf(path: string) {
  if (isPicturePath(path as unknown)) return FileImage;
  if (/\.([ct]sv|xlsx|ods)$/i.test(path)) return FileSpreadsheet;
  if (/\.(hbs|json)$/i.test(path)) return FileCode;
  return /\.(ya?ml|md|po|txt)$/i.test(path) ? FileText : File;
}

interface TreeProps {
  readonly paths: readonly string[];
  readonly current: string;
  /** Opens every folder, as for the results of a search. */
  readonly isUnfolded: boolean;
  readonly onOpen: (path: string) => void;
  readonly onMenu: (path: string, at: { x: number; y: number }) => void;
  readonly onRename: (path: string) => void;
  readonly onDelete: (path: string) => void;
}

export function FileTree({ paths, current, isUnfolded, onOpen, onMenu, onRename, onDelete }: TreeProps) {
  const [turned, setTurned] = useState<Readonly<Record<string, boolean>>>({});
  const [focused, setFocused] = useState(current);
  const element = useRef<HTMLDivElement>(null);
  const isOpen = (folder: string) => isUnfolded || (turned[folder] ?? false);
  const rows = useMemo(() => rowsOf(paths, isOpen), [paths, turned, isUnfolded]);
  useLayoutEffect(() => {
    const around = Array.from(current.matchAll(/\//g), ({ index }) => [current.slice(0, index + 1), true]);
    setTurned({ ...turned, ...Object.fromEntries(around) });
    setFocused(current);
  }, [current]);
  const at = rows.findIndex(({ path }) => path === focused);
  const active = rows[at] ?? rows[0];
  useLayoutEffect(() => element.current?.children[at]?.scrollIntoView({ block: 'nearest' }), [focused, at >= 0]);
  const use = ({ path }: Row) => {
    setFocused(path);
    if (isFolder(path)) setTurned({ ...turned, [path]: !isOpen(path) });
    else onOpen(path);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!active) return;
    const { path, parent } = active;
    const go = (row: Row | undefined) => () => row && setFocused(row.path);
    const next = rows[rows.indexOf(active) + 1];
    const work = {
      ArrowDown: go(next),
      ArrowUp: go(rows[at - 1]),
      Home: go(rows[0]),
      End: go(rows.at(-1)),
      ArrowRight: isFolder(path) && (isOpen(path) ? go(next) : () => use(active)),
      ArrowLeft: isFolder(path) && isOpen(path) ? () => use(active) : go(rows.find((row) => row.path === parent)),
      Enter: () => use(active),
      ' ': () => use(active),
      F2: !isFolder(path) && (() => onRename(path)),
      Delete: !isFolder(path) && (() => onDelete(path)),
    }[event.key];
    if (!work || event.altKey) return;
    event.preventDefault();
    work();
  };
  return (
    <div
      ref={element}
      class="tree"
      role="tree"
      aria-label="The game's files"
      aria-activedescendant={active && `file-${rows.indexOf(active)}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row, index) => {
        const { path, name, level } = row;
        const Icon = isFolder(path) ? (isOpen(path) ? ChevronDown : ChevronRight) : iconOf(path);
        const own = problems.value.filter(({ file }) =>
          isFolder(path) ? !isOpen(path) && file.startsWith(path) : file === path,
        );
        const onContextMenu = (event: MouseEvent) => {
          event.preventDefault();
          onMenu(path, event);
        };
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus.
          <div
            key={path}
            id={`file-${index}`}
            role="treeitem"
            class={row === active ? 'is-active' : undefined}
            style={{ '--level': `${level}` }}
            title={path}
            data-path={path}
            aria-level={level}
            aria-expanded={isFolder(path) ? isOpen(path) : undefined}
            aria-selected={path === current}
            onClick={() => use(row)}
            onContextMenu={isFolder(path) ? undefined : onContextMenu}
          >
            <Icon aria-hidden="true" />
            <bdi>{name}</bdi>
            {own[0] && (
              <span class={`count ${own[0].severity}`} role="img" aria-label={problemCounts(own)}>
                {own.length}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}
