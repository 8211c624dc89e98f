// The game's folder. It needs no deck that can be read, since this is where a broken one is mended.

import { openSearchPanel } from '@codemirror/search';
import type { EditorView } from '@codemirror/view';
import { useSignal } from '@preact/signals';
import { Download, Ellipsis, FilePlus, Files, Pencil, Replace, Search, Trash2, Upload } from 'lucide-preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { NewPicture } from '../../../../engine/edit/add-picture.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Dialog, Empty, Field } from '../../../ui/controls.tsx';
import { blockers } from '../../../ui/deck.ts';
import { Menu, MenuButton, type MenuItem } from '../../../ui/menu.tsx';
import { sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { chooseFiles } from '../editor/choose-files.ts';
import { edit } from '../outbox.ts';
import { useDrop } from '../pickers/dropping.ts';
import { downloadFile, FileView, nameOf } from './file-view.tsx';
import { FileTree } from './tree.tsx';
import './files.css';

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
const open = (file: string | undefined) => file && choose({ file, line: '' });

/** The list outlasts the screen, so that it is there while the studio is stopped. */
let lastList: { paths: string[]; isCut: boolean } | undefined;

export function FilesScreen() {
  lastList = useAnswer('files.list', {}).value ?? lastList;
  const { paths, isCut = false } = lastList ?? {};
  const [search, setSearch] = useState('');
  const [naming, setNaming] = useState<{ from?: string }>();
  const [menu, setMenu] = useState<{ path: string; at: { x: number; y: number } }>();
  const view = useSignal<EditorView | undefined>(undefined);
  const path = chosen('file');
  const [blocker] = blockers.value;
  useEffect(() => {
    if (path || !paths) return;
    if (blocker && paths.includes(blocker.file)) choose({ file: blocker.file, line: String(blocker.line ?? '') });
    else open(paths.find((each) => /^cards\./.test(each)) ?? paths[0]);
  }, [path, paths]);
  const found = useMemo(
    () => paths?.filter((each) => each.toLowerCase().includes(search.trim().toLowerCase())) ?? [],
    [paths?.join('\n'), search],
  );
  const upload = async (files: readonly NewPicture[], folder: string) => {
    const added = files.map(({ name, bytes }) => ({ path: folder + name, content: bytes }));
    if (added.length > 0) open((await edit('files.add', { added }))?.paths[0]);
  };
  const drop = useDrop((files, target) =>
    upload(files, folderOf(target.closest<HTMLElement>('[data-path]')?.dataset.path ?? '')),
  );
  const rename = (from: string) => setNaming({ from });
  const remove = async (gone: string) => {
    const next = found[found.indexOf(gone) + 1] ?? found[found.indexOf(gone) - 1];
    if ((await edit('files.remove', { path: gone })) && chosen('file') === gone) open(next);
  };
  const replace = async (old: string) => {
    const [file] = await chooseFiles({ accept: /\.\w+$/.exec(old)?.[0] });
    if (file) edit('files.replace', { path: old, bytes: file.bytes });
  };
  const itemsFor = (file: string): MenuItem[] => [
    { label: 'Rename or move…', icon: Pencil, keys: 'F2', run: () => rename(file) },
    { label: 'Replace with a file…', icon: Replace, run: () => replace(file) },
    { label: 'Download', icon: Download, run: () => downloadFile(file) },
    '-',
    { label: 'Delete', icon: Trash2, run: () => remove(file) },
  ];
  const onUpload = async () => upload(await chooseFiles({ multiple: true }), folderOf(path));
  return (
    <div class="files-screen">
      <div class="list" {...drop}>
        <div class="toolbar">
          <input
            type="search"
            aria-label="Find a file"
            placeholder="Find a file"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
          <Button icon={FilePlus} label="New file" onClick={() => setNaming({})} />
          <Button icon={Upload} label={`Add files to ${folderOf(path) || 'the game'}`} onClick={onUpload} />
        </div>
        {found.length > 0 && (
          <FileTree
            paths={found}
            current={path}
            isUnfolded={search !== ''}
            onOpen={open}
            onMenu={(path, at) => setMenu({ path, at })}
            onRename={rename}
            onDelete={remove}
          />
        )}
        {search && found.length === 0 && <p class="quiet">No file has that in its name.</p>}
        {isCut && <p class="quiet">The folder has more files than can be listed.</p>}
      </div>
      {path ? (
        <FileView key={path} path={path} view={view}>
          <div class="toolbar">
            <h2>
              <span class="quiet">{folderOf(path)}</span>
              {nameOf(path)}
            </h2>
            <span class="spacer" />
            {view.value && (
              <Button
                icon={Search}
                label="Find and replace"
                keys="Ctrl+F"
                onClick={() => view.value && openSearchPanel(view.value)}
              />
            )}
            <MenuButton icon={Ellipsis} label="More for this file" items={itemsFor(path)} />
          </div>
          {blocker && blocker.file !== path && (
            <p class="elsewhere error" role="alert">
              <strong>{blocker.place || 'The game'} cannot be read.</strong> {sentence(blocker.message)}.{' '}
              {paths?.includes(blocker.file) && (
                <Button class="link" onClick={() => choose({ file: blocker.file, line: String(blocker.line ?? '') })}>
                  Show me
                </Button>
              )}
            </p>
          )}
        </FileView>
      ) : (
        paths && (
          <Empty icon={Files} title="No file is open">
            <p>Choose one from the list, or drop files on the list to add them to the game.</p>
          </Empty>
        )
      )}
      {menu && <Menu at={menu.at} items={itemsFor(menu.path)} onClose={() => setMenu(undefined)} />}
      {naming && <NameDialog {...naming} folder={folderOf(path)} onClose={() => setNaming(undefined)} />}
    </div>
  );
}

/** It stays open if the name is refused. */
function NameDialog({ from, folder, onClose }: { from?: string; folder: string; onClose: () => void }) {
  const [name, setName] = useState(from ?? folder);
  const [isSent, setSent] = useState(false);
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (name === from) return onClose();
    if (isSent) return;
    setSent(true);
    const made = from
      ? (await edit('files.rename', { path: from, to: name }))?.path
      : (await edit('files.add', { added: [{ path: name, content: '' }] }))?.paths[0];
    setSent(false);
    if (!made) return;
    onClose();
    open(made);
  };
  const selectName = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const start = folderOf(input.value).length;
    input.setSelectionRange(start, start + (nameOf(input.value).split('.')[0]?.length ?? 0));
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button class="primary" disabled={nameOf(name).trim() === ''} onClick={onSubmit}>
        {from ? 'Rename' : 'Make the file'}
      </Button>
    </>
  );
  return (
    <Dialog title={from ? 'Rename or move' : 'New file'} onClose={onClose} actions={actions}>
      <form onSubmit={onSubmit}>
        <Field label="Name">
          <input
            autofocus
            spellcheck={false}
            value={name}
            onFocus={selectName}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </Field>
      </form>
      <p class="quiet">
        To put it in a folder, type a slash, as in art/notes.txt.
        {from && ' Cards and templates that use the old name are not changed.'}
      </p>
    </Dialog>
  );
}
