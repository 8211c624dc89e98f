import { type Signal, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { remember } from '../../../../engine/base/collections.ts';
import { addressOf, ask, studio } from '../connection.ts';
import './pickers.css';

/** Few enough that a keystroke's edit never waits long behind them. */
const AT_ONCE = 24;
/** A file is seldom redrawn, while the revision changes with each keystroke. */
const RECHECK_MS = 800;

/** Null: there is no such icon or picture. */
type Shown = { readonly look: string; readonly isInk: boolean; readonly address: string } | null;

const known = new Map<string, Signal<Shown | undefined>>();
const wanted = new Set<string>();
let isAsking = false;

const shownFor = (name: string) => remember(known, name, () => signal<Shown | undefined>(undefined));

async function askAll(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  await new Promise((resolve) => setTimeout(resolve));
  while (wanted.size > 0) {
    const names = [...wanted].slice(0, AT_ONCE);
    for (const name of names) wanted.delete(name);
    const all = names.map((name) => ({ name, known: shownFor(name).peek()?.look }));
    const answers = await ask('art.thumbnails', { wanted: all }).catch(() => []);
    for (const [index, answer] of answers.entries()) {
      const shown = shownFor(names[index] ?? '');
      if (answer && !answer.picture) continue;
      URL.revokeObjectURL(shown.peek()?.address ?? '');
      shown.value = answer?.picture ? { ...answer, address: addressOf(answer.picture) } : null;
    }
  }
  isAsking = false;
}

/** A small picture of an icon or a picture file. It is as large as `--thumbnail` says, and has no name of its own. */
export function Thumbnail({ name }: { name: string }) {
  const shown = shownFor(name).value;
  useEffect(() => {
    const want = () => {
      if (shownFor(name).peek()?.isInk) return;
      wanted.add(name);
      askAll();
    };
    let [timer, revision] = [setTimeout(want), studio.peek()?.revision];
    const stop = studio.subscribe((state) => {
      if (state?.revision === revision) return;
      revision = state?.revision;
      clearTimeout(timer);
      timer = setTimeout(want, RECHECK_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
      wanted.delete(name);
    };
  }, [name]);
  if (shown?.isInk)
    return <span class="thumbnail is-ink" style={{ maskImage: `url("${shown.address.replaceAll('"', '%22')}")` }} />;
  return <span class="thumbnail">{shown && <img src={shown.address} alt="" draggable={false} />}</span>;
}
