import { ImagePlus, Upload } from 'lucide-preact';
import { useMemo, useRef } from 'preact/hooks';
import type { PickedPicture } from '../../../../engine/edit/add-picture.ts';
import { Button, Dialog, Empty } from '../../../ui/controls.tsx';
import { sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { Chooser } from './chooser.tsx';
import { readPictures, useDrop } from './dropping.ts';

interface PicturePickerProps {
  /** The path that is chosen now. */
  readonly value?: string;
  /** Send it with the edit, whose `addPicture` gives the path. So copying the file and using it are one step. */
  readonly onPick: (picture: PickedPicture) => void;
  readonly onClose: () => void;
  /** Offers an icon instead. */
  readonly onIcon?: () => void;
}

/** It is open for as long as it is drawn. */
export function PicturePicker({ value, onPick, onClose, onIcon }: PicturePickerProps) {
  const { value: paths, failure } = useAnswer('art.pictures', {});
  const groups = useMemo(() => [['In this game', paths ?? []]] as const, [paths]);
  const file = useRef<HTMLInputElement>(null);
  const pick = (picture: PickedPicture | undefined) => {
    if (!picture) return;
    onClose();
    onPick(picture);
  };
  const drop = useDrop(([picture]) => pick(picture));
  const nothing = (search: string) =>
    paths ? (
      <Empty icon={ImagePlus} title={paths[0] ? `No picture is called “${search}”` : 'This game has no pictures yet'}>
        <p>Drop a PNG, JPEG, WebP or SVG file here, or add one with the button. It is copied into the game.</p>
      </Empty>
    ) : (
      <p class="quiet">{failure ? `${sentence(failure.message)}. ${sentence(failure.hint)}.` : 'Loading…'}</p>
    );
  return (
    <Dialog title="Choose a picture" class="picker of-pictures" onClose={onClose}>
      <div class="drop-zone" {...drop}>
        <Chooser
          label="Search pictures"
          groups={groups}
          value={value}
          captionOf={(path) => path.replace(/^.*\//, '')}
          onPick={pick}
          nothing={nothing}
        >
          {onIcon && <Button onClick={onIcon}>Use an icon</Button>}
          <Button class="primary" icon={Upload} onClick={() => file.current?.click()}>
            Add a picture…
          </Button>
        </Chooser>
        <input
          ref={file}
          type="file"
          accept=".png,.jpg,.jpeg,.jfif,.webp,.avif,.tif,.tiff,.svg"
          hidden
          onChange={async ({ currentTarget }) => pick((await readPictures(currentTarget.files ?? []))[0])}
        />
      </div>
    </Dialog>
  );
}
