// Files on their way into a game: which of them has the cards, and how it is to be read.

import { ImagePlus } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { randomId } from '../../../../engine/base/bytes.ts';
import { counted } from '../../../../engine/base/messages.ts';
import { isPicturePath } from '../../../../engine/base/picture-paths.ts';
import { cardFilesAmong } from '../../../../engine/edit/game/card-files.ts';
import type { CardImport, Upload } from '../../../../engine/edit/game/new-game.ts';
import { Button, Field, type Options, Select } from '../../../ui/controls.tsx';
import type { HeldImport, Trial } from '../../backend/trial.ts';
import { ask, loss } from '../connection.ts';
import { sayFailure } from '../toasts.ts';
import { chooseFiles } from './uploads.ts';

const pathsOf = (uploads: readonly Upload[] = []) => uploads.map(({ path }) => path);

/** Pictures join the cards that are there already, and other cards take their place. */
export function withMore(from: CardImport | undefined, more: readonly Upload[]): CardImport {
  const [file] = cardFilesAmong(pathsOf(more));
  const kept = (from?.uploads ?? []).filter(
    ({ path }) => !pathsOf(more).includes(path) && (file ? isPicturePath(path) : from?.file || isPicturePath(path)),
  );
  return { ...(file ? { file } : from), uploads: [...kept, ...more] };
}

/** Sends the files once. It gives what a trial needs instead of them, as soon as they are there. */
export function useHeld({ uploads, ...reading }: CardImport): HeldImport | undefined {
  const [sent, setSent] = useState<{ held: string; uploads: readonly Upload[] }>();
  useEffect(() => {
    const next = uploads && !loss.value && { held: randomId(), uploads };
    if (next) ask('start.hold', next).then(() => setSent(next), sayFailure);
  }, [uploads, loss.value]);
  if (!uploads) return reading;
  return sent?.uploads === uploads ? { ...reading, held: sent.held } : undefined;
}

const ENCODINGS: Options = [
  ['', 'As guessed'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['macintosh', 'Western, from a Mac'],
  ['shift_jis', 'Japanese'],
  ['gbk', 'Simplified Chinese'],
  ['big5', 'Traditional Chinese'],
  ['euc-kr', 'Korean'],
];

interface ImportProps {
  readonly from: CardImport;
  readonly trial: Trial | undefined;
  readonly onChange: (from: CardImport) => void;
}

export function ImportFields({ from, trial, onChange }: ImportProps) {
  const { uploads, file, sheet = trial?.sheet ?? '', encoding = '' } = from;
  const files = cardFilesAmong(pathsOf(uploads));
  const pictures = pathsOf(uploads).filter(isPicturePath).length;
  const asOptions = (names: readonly string[]) => names.map((name) => [name, name] as const);
  return (
    <>
      {files.length > 1 && (
        <Field label="File">
          <Select
            label="File"
            value={file ?? ''}
            options={asOptions(files)}
            onChange={(file) => onChange({ uploads, file })}
          />
        </Field>
      )}
      {trial && trial.sheets.length > 1 && (
        <Field label="Sheet">
          <Select
            label="Sheet"
            value={sheet}
            options={[...asOptions(trial.sheets), ['all', 'All sheets']]}
            onChange={(sheet) => onChange({ uploads, file, sheet })}
          />
        </Field>
      )}
      {trial?.isEncodingGuessed && (
        <Field label="Alphabet, if letters look wrong">
          <Select
            label="Alphabet, if letters look wrong"
            value={encoding}
            options={ENCODINGS}
            onChange={(encoding) => onChange({ uploads, file, encoding })}
          />
        </Field>
      )}
      <Button
        icon={ImagePlus}
        onClick={() => chooseFiles((more) => onChange(withMore(from, more)), { accept: 'image/*' })}
      >
        {pictures > 0 ? `${counted(pictures, 'picture')}. Add more…` : 'Add pictures…'}
      </Button>
    </>
  );
}
