import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './controls.tsx';
import { keysOf } from './words.ts';

/** `-` is a line between items, and `false` is nothing. */
export type MenuItem =
  { label: string; icon?: LucideIcon; keys?: string; disabled?: boolean; run: () => void } | '-' | false;

interface MenuProps {
  /** In the window. */
  readonly at: { readonly x: number; readonly y: number };
  readonly items: readonly MenuItem[];
  readonly onClose: () => void;
}

const MARGIN = 8;

/** It is open for as long as it is drawn, and then gives the focus back. */
export function Menu({ at, items, onClose }: MenuProps) {
  const element = useRef<HTMLDivElement>(null);
  const buttons = () => [...(element.current?.querySelectorAll<HTMLElement>('button:enabled') ?? [])];
  useLayoutEffect(() => {
    const [menu, opener] = [element.current, document.activeElement];
    if (!menu) return;
    menu.showPopover();
    menu.style.left = `${Math.min(at.x, innerWidth - menu.offsetWidth - MARGIN)}px`;
    menu.style.top = `${Math.min(at.y, innerHeight - menu.offsetHeight - MARGIN)}px`;
    buttons()[0]?.focus();
    const closeIfOutside = ({ target }: Event) => menu.contains(target as Node) || onClose();
    addEventListener('pointerdown', closeIfOutside, true);
    return () => {
      removeEventListener('pointerdown', closeIfOutside, true);
      if (opener instanceof HTMLElement && menu.contains(document.activeElement)) opener.focus();
    };
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    const all = buttons();
    const now = all.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: (now + 1) % all.length, ArrowUp: now - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next)?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') onClose();
    else return;
    event.preventDefault();
  };
  return (
    <div ref={element} class="menu" popover="manual" role="menu" onKeyDown={onKeyDown}>
      {items.map((item) => {
        if (typeof item !== 'object') return item && <hr />;
        const { label, icon: Icon, keys, disabled, run } = item;
        const onClick = () => {
          onClose();
          run();
        };
        return (
          <button key={label} type="button" role="menuitem" class="plain" disabled={disabled} onClick={onClick}>
            {Icon ? <Icon aria-hidden="true" /> : <span class="lucide" />}
            {label}
            {keys && <span class="keys">{keysOf(keys)}</span>}
          </button>
        );
      })}
    </div>
  );
}

interface MenuButtonProps extends Pick<MenuProps, 'items'> {
  readonly icon?: LucideIcon;
  readonly label?: string;
  readonly children?: ComponentChildren;
}

export function MenuButton({ items, ...button }: MenuButtonProps) {
  const [at, setAt] = useState<MenuProps['at']>();
  const open = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    setAt({ x: left, y: bottom + 4 });
  };
  return (
    <>
      <Button {...button} aria-haspopup="menu" aria-expanded={at !== undefined} onClick={open} />
      {at && <Menu at={at} items={items} onClose={() => setAt(undefined)} />}
    </>
  );
}
