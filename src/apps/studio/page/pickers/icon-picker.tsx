import { SearchX } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { Button, Dialog, Empty } from '../../../ui/controls.tsx';
import { sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { Chooser } from './chooser.tsx';

interface IconPickerProps {
  /** The icon that is chosen now. */
  readonly value?: string;
  /** The picker has asked to be closed by then. */
  readonly onPick: (name: string) => void;
  readonly onClose: () => void;
  /** Offers a picture instead. */
  readonly onPicture?: () => void;
}

/** It is open for as long as it is drawn. */
export function IconPicker({ value, onPick, onClose, onPicture }: IconPickerProps) {
  const { value: icons, failure } = useAnswer('art.icons', {});
  const groups = useMemo(() => {
    const { own = [], others = [] } = icons ?? {};
    return [
      ['In this game', own],
      ['From game-icons.net', others.filter((name) => !own.includes(name))],
    ] as const;
  }, [icons]);
  const nothing = (search: string) =>
    icons ? (
      <Empty icon={SearchX} title={`No icon is called “${search}”`}>
        <p>Icons have English names. Try a thing that you could draw, such as sword, coin or tree.</p>
      </Empty>
    ) : (
      <p class="quiet">{failure ? `${sentence(failure.message)}. ${sentence(failure.hint)}.` : 'Loading…'}</p>
    );
  const pick = (name: string) => {
    onClose();
    onPick(name);
  };
  return (
    <Dialog title="Choose an icon" class="picker" onClose={onClose}>
      <Chooser label="Search icons" groups={groups} value={value} onPick={pick} nothing={nothing}>
        {onPicture && <Button onClick={onPicture}>Use a picture</Button>}
      </Chooser>
    </Dialog>
  );
}
