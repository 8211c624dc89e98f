import { LayoutGrid, PenTool, Printer, Table2 } from 'lucide-preact';
import type { RenderableProps } from 'preact';
import { useEffect } from 'preact/hooks';
import { choose } from '../../../ui/choices.ts';
import { Button, Empty } from '../../../ui/controls.tsx';
import { blockers, deck } from '../../../ui/deck.ts';
import { Viewer } from '../../../ui/viewer/viewer.tsx';
import './gallery.css';

const goTo = (screen: string) => () => choose({ screen, large: '' }, true);

const Print = () => (
  <Button icon={Printer} disabled={blockers.value.length > 0} onClick={() => choose({ print: 'yes' })}>
    Print or export…
  </Button>
);

/** `card` in the address is the current card of every screen, so the open one has a name of its own. */
export function GalleryScreen({ isForTranslator }: RenderableProps<{ isForTranslator?: boolean }>) {
  useEffect(() => document.querySelector('.viewer .tile[tabindex="0"]')?.scrollIntoView({ block: 'center' }), []);
  if (deck.value?.cards.size === 0)
    return (
      <Empty icon={LayoutGrid} title="There are no cards yet">
        {!isForTranslator && <Button onClick={goTo('data')}>Add some</Button>}
      </Empty>
    );
  const cardActions = !isForTranslator && (
    <>
      <Button icon={Table2} onClick={goTo('data')}>
        Edit its data
      </Button>
      <Button icon={PenTool} onClick={goTo('layout')}>
        Edit its layout
      </Button>
    </>
  );
  return <Viewer openName="large" cardActions={cardActions} DocumentActions={Print} />;
}
