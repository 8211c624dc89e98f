// Adding a language, and the files that go to a translator and come back.

import { signal } from '@preact/signals';
import { FileCode, FileSpreadsheet, FileText, Globe, Send, Upload } from 'lucide-preact';
import { counted } from '../../../../engine/base/messages.ts';
import { canonicalLanguage } from '../../../../engine/commands/open/languages.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Dialog } from '../../../ui/controls.tsx';
import { hello } from '../../../ui/deck.ts';
import { download } from '../../../ui/download.ts';
import { MenuButton } from '../../../ui/menu.tsx';
import { languageName, sentence } from '../../../ui/words.ts';
import { type ArgsOf, ask, type CallsOf, type ResultOf } from '../connection.ts';
import { chooseFiles } from '../editor/choose-files.ts';
import { ListPicker } from '../editor/list-picker.tsx';
import { allSaved, edit } from '../outbox.ts';
import { say, sayFailure } from '../toasts.ts';
import { inOurWords } from '../wording.ts';
import type { Strings } from './strings.ts';

/** Any other can be typed as its code. */
const USUAL =
  'af ar be bg bn ca cs cy da de el en en-GB en-US eo es es-419 et eu fa fi fil fr fr-CA ga gl he hi hr hu hy id is it ja ka ko la lt lv mk ms nb nl pl pt pt-BR ro ru sk sl sq sr sr-Latn sv sw ta th tr uk ur vi zh-Hans zh-Hant';

function rowFor(code: string) {
  const own = new Intl.DisplayNames(code, { type: 'language' }).of(code);
  return [code, languageName(code), own === languageName(code) ? code : `${own} · ${code}`] as const;
}

export function AddLanguage({ onClose }: { onClose: () => void }) {
  const isNew = (code: string) => !hello.value?.languages.includes(code);
  const rows = USUAL.split(' ').filter(isNew).map(rowFor);
  const typedRow = (search: string) => {
    const code = canonicalLanguage(search.trim());
    return code && isNew(code) && languageName(code) !== code ? rowFor(code) : undefined;
  };
  const add = async (language: string) => {
    say({ text: `Adding ${languageName(language)}…` });
    if (await edit('translate.addLanguage', { language })) choose({ into: language, string: '' });
  };
  return (
    <ListPicker
      title="Add a language"
      rows={rows.sort((one, other) => one[1].localeCompare(other[1]))}
      typedRow={typedRow}
      nothing=""
      onPick={add}
      onClose={onClose}
    />
  );
}

type Imported = ResultOf<CallsOf<'edits'>['translate.import']>;

const MOST_LISTED = 50;

export function SendOut({ lang }: { lang: string }) {
  const send = (ending: 'html' | 'xlsx' | 'xlf' | 'po') => async () => {
    say({ text: `Making ${lang}.${ending}…` });
    await allSaved();
    await ask('translate.file', { lang, ending }).then(({ name, bytes }) => {
      download(name, bytes);
      say({ text: `Send ${name} to your translator. When a file comes back, choose Import.` });
    }, sayFailure);
  };
  return (
    <MenuButton
      icon={Send}
      items={[
        { label: 'A web page with the cards in it', icon: Globe, keys: `${lang}.html`, run: send('html') },
        { label: 'A spreadsheet', icon: FileSpreadsheet, keys: `${lang}.xlsx`, run: send('xlsx') },
        { label: 'A file for Poedit', icon: FileText, keys: `${lang}.po`, run: send('po') },
        { label: 'XLIFF, for an agency', icon: FileCode, keys: `${lang}.xlf`, run: send('xlf') },
      ]}
    >
      File for a translator
    </MenuButton>
  );
}

const shownReport = signal<Imported>();

/** It gives whether the file was taken. */
export async function importFile(file: ArgsOf<CallsOf<'edits'>['translate.import']>): Promise<boolean> {
  const result = await edit('translate.import', file);
  if (result && result.replaced.length + result.warnings.length > 0) shownReport.value = result;
  else if (result) say({ text: result.summary });
  return result !== undefined;
}

export function TakeIn({ strings, children }: { strings: Strings; children: string }) {
  const report = shownReport.value;
  const takeIn = async () => {
    const [file] = await chooseFiles({ accept: '.po,.xlsx,.ods,.csv,.xlf,.xliff' });
    if (file) await importFile({ lang: strings.lang, ...file });
  };
  return (
    <>
      <Button icon={Upload} onClick={takeIn}>
        {children}
      </Button>
      {report && (
        <Dialog title="Imported" class="import-report" onClose={() => (shownReport.value = undefined)}>
          <p>{report.summary}</p>
          <ul class="problem-list">
            {report.warnings.slice(0, MOST_LISTED).map((warning) => (
              <li key={warning} class="problem warning">
                {sentence(inOurWords(warning))}
              </li>
            ))}
          </ul>
          {report.replaced.length > 0 && (
            <p>
              It replaced {counted(report.replaced.length, 'finished translation')}. An old file can undo a correction.
            </p>
          )}
          {report.replaced.slice(0, MOST_LISTED).map(({ key, before, after }) => {
            const row = strings.rows.value?.find((each) => each.key === key);
            const isBack = row?.translation === before;
            return (
              <p key={key} class="changes" dir="auto">
                <del>{isBack ? after : before}</del> <ins>{isBack ? before : after}</ins>{' '}
                <Button class="link" onClick={() => row && strings.type(row, 'translation', isBack ? after : before)}>
                  {isBack ? 'Take the file’s' : 'Put back'}
                </Button>
              </p>
            );
          })}
        </Dialog>
      )}
    </>
  );
}
