// What a folder with no game shows: the three ways to begin.

import { ArrowLeft, ArrowRight, FileSpreadsheet, FolderOpen, LoaderCircle } from 'lucide-preact';
import { basename } from 'pathe';
import { useState } from 'preact/hooks';
import { counted } from '../../../../engine/base/messages.ts';
import type { CardImport } from '../../../../engine/edit/game/new-game.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Empty, Field } from '../../../ui/controls.tsx';
import { keysOf, sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { edit, waiting } from '../outbox.ts';
import { Face } from './face.tsx';
import { ImportFields, useHeld, withMore } from './importing.tsx';
import { correctionsFor, Reading, Refusal } from './reading.tsx';
import { SizeField, Typed } from './sizes.tsx';
import { chooseFiles, useUploads } from './uploads.ts';
import './start.css';

const EXAMPLES: Readonly<Record<string, string>> = {
  starter: 'The easiest to learn from: a small game with a rulebook.',
  'board-game': 'Cards, hex tiles, tokens, player mats and a board.',
  'playing-cards': 'Four suits and jokers, to give a look of your own.',
  mercenaries: 'A full expansion, with charts, rules and translations.',
};

const isBusy = () => waiting.value.length > 0;

/** A game opens on its cards, whatever the address held before. */
const begun = (result: unknown) => result && choose({ screen: '', card: '', lang: '' });

export function StartScreen() {
  const [from, setFrom] = useState<CardImport>();
  const isOver = useUploads((more) => setFrom((before) => withMore(before, more)));
  return (
    <div class="start" data-drop={isOver ? '' : undefined}>
      {from ? <Import key={from.file} from={from} onChange={setFrom} /> : <Welcome onImport={setFrom} />}
    </div>
  );
}

function Welcome({ onImport }: { onImport: (from: CardImport) => void }) {
  const { examples = [], files = [] } = useAnswer('start.choices', {}).value ?? {};
  const pick = (webkitdirectory: boolean) => () =>
    chooseFiles((uploads) => onImport(withMore(undefined, uploads)), { webkitdirectory });
  return (
    <div class="welcome">
      <header>
        <h2>Make a game you can print tonight</h2>
        <p class="quiet">Your game stays in plain files that are yours. Nothing is sent anywhere.</p>
      </header>
      <section class="own-cards" aria-labelledby="own-cards">
        <FileSpreadsheet aria-hidden="true" />
        <h3 id="own-cards">Drop your spreadsheet here</h3>
        <p class="quiet">
          Excel, OpenDocument or CSV, with a card in each row. Bring its pictures too. From Google Sheets, copy the
          cells and press <kbd>{keysOf('Ctrl+V')}</kbd>
        </p>
        <div>
          <Button class={files.length > 0 ? '' : 'primary'} onClick={pick(false)}>
            Choose files…
          </Button>
          <Button icon={FolderOpen} onClick={pick(true)}>
            Choose a folder…
          </Button>
        </div>
        {files.length > 0 && (
          <div class="found">
            <span class="quiet">Already in this folder:</span>
            {files.map((file, at) => (
              <Button
                key={file}
                class={at === 0 ? 'primary' : ''}
                icon={FileSpreadsheet}
                onClick={() => onImport({ file })}
              >
                {file}
              </Button>
            ))}
          </div>
        )}
      </section>
      <Blank />
      <section class="examples" aria-labelledby="examples">
        <h3 id="examples">Or take an example apart</h3>
        <ul>
          <Examples names={examples} isDue />
        </ul>
      </section>
    </div>
  );
}

function Blank() {
  const [title, setTitle] = useState('');
  const [size, setSize] = useState('poker');
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (!isBusy()) edit('start.begin', { title: title.trim() || 'My game', size }).then(begun);
  };
  return (
    <form class="blank" aria-labelledby="blank" onSubmit={onSubmit}>
      <h3 id="blank">Start a new game</h3>
      <Field label="Name">
        <input
          dir="auto"
          placeholder="My game"
          value={title}
          onInput={({ currentTarget }) => setTitle(currentTarget.value)}
        />
      </Field>
      <div>
        <SizeField label="Card size" value={size} onChange={setSize} />
      </div>
      <Button type="submit">
        Create the game <ArrowRight aria-hidden="true" />
      </Button>
    </form>
  );
}

/** Each is drawn after the one before it, so that the first shows soon and a click need not wait for all. */
function Examples({ names: [name, ...others], isDue }: { names: readonly string[]; isDue: boolean }) {
  const { value, isFresh } = useAnswer('start.example', name && isDue ? { name } : undefined, name && isDue);
  if (!name) return null;
  return (
    <>
      <li>
        <Button onClick={() => isBusy() || edit('start.copy', { name }).then(begun)}>
          <span class="fan">
            {value?.faces.map((face, at) => (
              <Face key={at} face={face} isDecor />
            ))}
          </span>
          <strong>{value?.title ?? sentence(`${name.replace('-', ' ')} `)}</strong>
          <span class="quiet">
            {EXAMPLES[name]} {value && `${counted(value.copies, value.noun)}.`}
          </span>
        </Button>
      </li>
      <Examples names={others} isDue={isFresh} />
    </>
  );
}

function Import({ from, onChange }: { from: CardImport; onChange: (from?: CardImport) => void }) {
  const [settings, setSettings] = useState<{ title?: string; size?: string }>({});
  const held = useHeld(from);
  const {
    value: trial,
    failure,
    isFresh,
  } = useAnswer('start.trial', held && !isBusy() ? { ...settings, from: held } : undefined);
  const name = from.file ? basename(from.file) : 'what you chose';
  return (
    <>
      <div class="import-head">
        <Button icon={ArrowLeft} label="Back" onClick={() => onChange(undefined)} />
        <h2 dir="auto">{trial || !failure ? `How ${name} was read` : sentence(`no cards from ${name}`)}</h2>
        <span class="spacer" />
        <Button
          class="primary"
          disabled={!trial || Boolean(failure)}
          onClick={() => isBusy() || edit('start.begin', { ...settings, from }).then(begun)}
        >
          Use these cards <ArrowRight aria-hidden="true" />
        </Button>
      </div>
      <div class="import-fields">
        {trial && (
          <Typed
            label="Name of the game"
            value={settings.title ?? trial.title}
            onChange={(title) => setSettings({ ...settings, title })}
          />
        )}
        {trial && (
          <SizeField
            label="Card size"
            value={settings.size ?? trial.size}
            onChange={(size) => setSettings({ ...settings, size })}
          />
        )}
        <ImportFields from={from} trial={trial} onChange={onChange} />
        {failure && <Refusal failure={failure} />}
      </div>
      {trial && (
        <Reading
          trial={trial}
          isFresh={isFresh && !failure}
          onCorrect={(column, field) =>
            onChange({ ...from, columns: { ...from.columns, ...correctionsFor(trial, column, field) } })
          }
        />
      )}
      {!trial && (
        <Empty
          icon={failure ? FileSpreadsheet : LoaderCircle}
          title={failure ? 'Drop another file here' : 'Reading your cards…'}
        >
          {failure && (
            <Button onClick={() => chooseFiles((more) => onChange(withMore(from, more)))}>Choose files…</Button>
          )}
        </Empty>
      )}
    </>
  );
}
