// resvg can abort or hang on a filter, so it paints them in processes of its own. A deck has hundreds of small effects
// and a process takes longer to start than to paint one, so each is kept for the next.
import { type ChildProcess, spawn } from 'node:child_process';
import type { PictureTools } from '../../engine/base/host.ts';
import { LIMITS } from '../../engine/base/limits.ts';
import { loadPackage } from './packages.ts';

const SCRIPT = `const { renderAsync } = require(process.argv[1]);
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.on('message', async (svg) =>
    process.send((await renderAsync(svg, { font: { loadSystemFonts: false }, logLevel: 'off' })).pixels));`;

const idle = new Set<ChildProcess>();

function start(): ChildProcess {
  const child = spawn(process.execPath, ['-e', SCRIPT, loadPackage.resolve('@resvg/resvg-js')], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    windowsHide: true,
  });
  child.on('error', () => child.emit('exit')).on('exit', () => idle.delete(child));
  // Only the time limit of a painting keeps this program running.
  child.unref();
  return child;
}

export const paintEffect: PictureTools['paintEffect'] = (svg) =>
  new Promise((done) => {
    const [child = start()] = idle;
    idle.delete(child);
    const limit = setTimeout(() => {
      child.kill('SIGKILL');
      finish('too slow');
    }, LIMITS.artSeconds * 1000);
    const finish = (result: Uint8Array | 'too slow' | 'failed') => {
      clearTimeout(limit);
      child.off('exit', onExit);
      done(result);
    };
    const onExit = () => finish('failed');
    child.on('exit', onExit).once('message', (pixels: Uint8Array) => {
      idle.add(child);
      finish(pixels);
    });
    child.channel?.unref();
    child.send(svg);
  });
