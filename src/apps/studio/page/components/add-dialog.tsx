import { FileSpreadsheet } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../../engine/base/messages.ts';
import type { Design, Filling } from '../../../../engine/edit/game/components.ts';
import type { CardImport } from '../../../../engine/edit/game/new-game.ts';
import { Button, Dialog, Field, type Options, Select } from '../../../ui/controls.tsx';
import { ProblemList } from '../../../ui/problems.tsx';
import type { Listed } from '../../backend/components.ts';
import { useAnswer } from '../connection.ts';
import { edit, waiting } from '../outbox.ts';
import { Face } from '../start/face.tsx';
import { ImportFields, useHeld, withMore } from '../start/importing.tsx';
import { correctionsFor, Reading, Refusal } from '../start/reading.tsx';
import { Typed } from '../start/sizes.tsx';
import { chooseFiles, useUploads } from '../start/uploads.ts';
import { CutFields } from './cut-fields.tsx';
import { KINDS, type Kind } from './kinds.ts';

const SIZES: Readonly<Record<string, string>> = { rectangle: 'poker', circle: '20mm', hexagon: '44mm' };

function changed(design: Design, change: Design): Design {
  if (change.outline) return { ...design, ...change, shape: change.outline.path, size: '40mm', orientation: '' };
  if (change.shape) return { ...design, ...change, size: SIZES[change.shape], orientation: '', outline: undefined };
  return { ...design, ...(change.size && { orientation: '' }), ...change };
}

export function AddDialog({
  components,
  sheets,
  onClose,
}: {
  components: readonly Listed[];
  /** Those of the game's own workbooks that are not in use. */
  sheets: readonly CardImport[];
  onClose: (added?: string) => void;
}) {
  const [kind, setKind] = useState(KINDS[0]);
  const [design, setDesign] = useState(kind.design);
  const [split, setSplit] = useState('');
  const [from, setFrom] = useState<CardImport>();
  const onUploads: Parameters<typeof useUploads>[0] = (more) => setFrom((before) => withMore(before, more));
  useUploads(onUploads);
  const held = useHeld(from ?? {});
  const own: Filling = split ? JSON.parse(split) : { rows: kind.rows };
  const isBusy = waiting.value.length > 0;
  const {
    value: trial,
    failure,
    isFresh,
  } = useAnswer('components.trial', held && !isBusy ? { design, filling: from ? { from: held } : own } : undefined);
  const splits: Options = components.flatMap(({ name, kinds }) =>
    kinds.flatMap(({ field, values }) =>
      values.map(
        ({ value, count }) =>
          [JSON.stringify({ split: name, field, value }), `Move ${count} whose ${field} is ${value}`] as const,
      ),
    ),
  );
  const spare: Options = sheets.map(({ file, sheet }, at) => [`${at}`, `The sheet ${sheet} of ${file}`]);
  const onStart = (value: string) => {
    const sheet = value ? sheets[Number(value)] : undefined;
    if (!sheet) return setSplit(value);
    setFrom(sheet);
    if (design.title === kind.design.title) setDesign({ ...design, title: sheet.sheet });
  };
  const onKind = (chosen: Kind) => {
    setKind(chosen);
    setDesign(chosen.design);
  };
  const add = async () => {
    const result = await edit('components.add', { design, filling: from ? { from } : own });
    if (result) onClose(result.name);
  };
  const actions = (
    <Button class="primary" disabled={Boolean(failure && isFresh) || isBusy} onClick={add}>
      Add to the game
    </Button>
  );
  return (
    <Dialog
      title="Add pieces"
      class={`add-pieces ${from ? 'is-importing' : ''}`}
      onClose={() => onClose()}
      actions={actions}
    >
      <div class="piece-kinds">
        {KINDS.map((each) => (
          <Button
            key={each.design.title}
            icon={each.icon}
            autofocus={each === KINDS[0]}
            aria-pressed={each === kind}
            onClick={() => onKind(each)}
          >
            {each.design.title}
          </Button>
        ))}
      </div>
      <div class="piece-form">
        <Typed label="Name" value={design.title ?? ''} onChange={(title) => setDesign({ ...design, title })} />
        <CutFields
          key={kind.design.title}
          design={design}
          onChange={(change) => setDesign((before) => changed(before, change))}
        />
        {from ? (
          <>
            <ImportFields from={from} trial={trial} onChange={setFrom} />
            <Button onClick={() => setFrom(undefined)}>Do without these files</Button>
          </>
        ) : (
          <>
            {spare.length + splits.length > 0 && (
              <Field label="Start with">
                <Select
                  label="Start with"
                  value={split}
                  options={[['', 'A small table to type over'], ...spare, ...splits]}
                  onChange={onStart}
                />
              </Field>
            )}
            <Button icon={FileSpreadsheet} onClick={() => chooseFiles(onUploads)}>
              Use a spreadsheet…
            </Button>
          </>
        )}
      </div>
      <div class="piece-trial">
        {failure && <Refusal failure={failure} />}
        {trial && !failure && from && (
          <Reading
            trial={trial}
            isFresh={isFresh}
            onCorrect={(column, field) =>
              setFrom({ ...from, columns: { ...from.columns, ...correctionsFor(trial, column, field) } })
            }
          />
        )}
        {trial && !failure && !from && (
          <>
            <div class="piece-stage" style={{ '--room-x': `${Math.floor(90 / Math.min(3, trial.faces.length))}%` }}>
              {trial.faces.slice(0, 3).map((face, at) => (
                <Face key={at} face={face} />
              ))}
            </div>
            <p class="quiet" role="status">
              {counted(trial.copies, 'piece')}, {trial.faces[0]?.component.cut}
            </p>
            {trial.problems.length > 0 && <ProblemList problems={trial.problems} most={1} />}
          </>
        )}
      </div>
    </Dialog>
  );
}
