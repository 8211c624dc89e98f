// A new file for a translator does not have what they have typed in an earlier one since they last sent that back.

import { basename } from 'pathe';
import { useState } from 'preact/hooks';
import { choose } from '../../ui/choices.ts';
import { Button, Dialog } from '../../ui/controls.tsx';
import { studio } from '../page/connection.ts';
import { importFile } from '../page/translate/exchange.tsx';
import { saying } from './games-menu.tsx';
import { browserHome, type GameRecord, updateGame } from './library.ts';

interface UnsentProps {
  /** The latest comes first. */
  readonly games: readonly GameRecord[];
  readonly lang: string;
  readonly catalogue: string;
}

export function UnsentWork({ games, lang, catalogue }: UnsentProps) {
  const [isOpen, setOpen] = useState(true);
  const bringIn = async () => {
    setOpen(false);
    choose({ screen: '' });
    for (const { id, sent } of games.toReversed()) {
      const bytes = await browserHome(id).read(catalogue);
      if (bytes && (await importFile({ lang, name: basename(catalogue), bytes, since: sent })))
        await updateGame(id, { isAhead: false, sent: bytes });
    }
  };
  const actions = (
    <>
      <Button onClick={() => setOpen(false)}>Not now</Button>
      <Button class="primary" autofocus onClick={saying(bringIn)}>
        Bring it in
      </Button>
    </>
  );
  // No edit can be made until the game has been read.
  return isOpen && studio.value ? (
    <Dialog title="You have work that was not sent" onClose={() => setOpen(false)} actions={actions}>
      <p>You typed it in an earlier file for this game, so this one does not have it yet.</p>
    </Dialog>
  ) : null;
}
