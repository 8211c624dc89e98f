import '../../ui/base.css';
import { type ComponentChild, render } from 'preact';
import { notices } from '../../ui/controls.tsx';
import type { Link } from '../protocol.ts';
import { connect } from './connection.ts';
import { openOutbox } from './outbox.ts';
import { Notices } from './shell/notices.tsx';
import { Shell } from './shell/shell.tsx';

/** Shows the studio of the game at the other end of a link. */
export function openStudio(link: Link, shell: ComponentChild = <Shell />): void {
  const look = localStorage.getItem('look');
  if (look) document.documentElement.dataset.look = look;
  // A file that is dropped beside its target would take the place of the page.
  for (const name of ['dragover', 'drop'] as const)
    addEventListener(name, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  notices.value = Notices;
  connect(link);
  openOutbox();
  render(shell, document.body);
}
