// One file: its text to edit, its picture, or why there is neither.

import type { EditorView } from '@codemirror/view';
import { type Signal, useSignal } from '@preact/signals';
import { Download, FileQuestion, FileSpreadsheet, FileX } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { choose } from '../../../ui/choices.ts';
import { Button, Empty } from '../../../ui/controls.tsx';
import { download } from '../../../ui/download.ts';
import { sentence } from '../../../ui/words.ts';
import { addressOf, ask, useAnswer } from '../connection.ts';
import { openFile, useFile } from '../editor/open-file.ts';
import { TextEditor } from '../editor/text-editor.tsx';
import { sayFailure } from '../toasts.ts';
import { Beside } from './beside.tsx';

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** While the studio is stopped, the text in the editor can still be taken away. */
export async function downloadFile(path: string): Promise<void> {
  const { content, typed, settled } = openFile(path);
  const known = content.value;
  if (known?.kind === 'text' && typed.value > settled.value) download(nameOf(path), known.text);
  else await ask('files.bytes', { path }).then(({ bytes }) => download(nameOf(path), bytes), sayFailure);
}

interface FileProps {
  readonly path: string;
  readonly view: Signal<EditorView | undefined>;
  /** Its toolbar. */
  readonly children: ComponentChildren;
}

export function FileView({ path, view, children }: FileProps) {
  const { content, failure } = useFile(path);
  const line = useSignal(1);
  const kind = content?.kind;
  return (
    <>
      <div class="file">
        {children}
        {kind === 'text' && <TextEditor path={path} view={view} line={line} />}
        {kind === 'binary' && <NotText path={path} />}
        {kind === 'huge' && (
          <Elsewhere path={path} title="This file is too large to edit here">
            Open it in a text editor, and the studio will follow what you save.
          </Elsewhere>
        )}
        {(kind === 'missing' || (!kind && failure)) && (
          <Empty icon={FileX} title={kind ? 'There is no such file' : 'This file cannot be opened'}>
            <p>
              {kind || !failure
                ? 'It may have been moved or deleted. Choose another from the list.'
                : `${sentence(failure.message)}. ${sentence(failure.hint)}.`}
            </p>
          </Empty>
        )}
      </div>
      {kind === 'text' && <Beside path={path} line={line} />}
    </>
  );
}

const Elsewhere = ({ path, title, children }: { path: string; title: string; children: ComponentChildren }) => (
  <Empty icon={FileQuestion} title={title}>
    <p>{children}</p>
    <Button icon={Download} onClick={() => downloadFile(path)}>
      Download
    </Button>
  </Empty>
);

function NotText({ path }: { path: string }) {
  if (/\.(png|jpe?g|jfif|webp|avif|gif|bmp)$/i.test(path)) return <Photo path={path} />;
  if (/\.(xlsx|ods)$/i.test(path))
    return (
      <Empty icon={FileSpreadsheet} title="This is a workbook">
        <p>It is not text. If the game's cards are in it, you can see them under Cards.</p>
        <Button onClick={() => choose({ screen: 'data' }, true)}>Go to Cards</Button>
      </Empty>
    );
  return (
    <Elsewhere path={path} title="This file is not text">
      The studio cannot show it, but you can open it in another program.
    </Elsewhere>
  );
}

function Photo({ path }: { path: string }) {
  const { value } = useAnswer('files.bytes', { path });
  const [size, setSize] = useState('');
  // The browser tells the format from the bytes.
  const address = useMemo(() => value && addressOf({ type: 'image/png', bytes: value.bytes }), [value]);
  useEffect(() => () => URL.revokeObjectURL(address ?? ''), [address]);
  return (
    <figure class="picture-stage">
      {address && (
        <img
          src={address}
          alt={nameOf(path)}
          onLoad={({ currentTarget: image }) => setSize(`${image.naturalWidth} × ${image.naturalHeight} pixels`)}
          onError={() => setSize('This picture is damaged, or the browser cannot show it.')}
        />
      )}
      <figcaption>{size}</figcaption>
    </figure>
  );
}
