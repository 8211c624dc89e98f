// Starts the real command and a real browser. The tests, the benchmark and the docs' picture share this.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Chromium heeds only the last such list, so this repeats what matters of Playwright's. */
const UNUSED = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
  // Each window would load its address bar's menus as web pages, and a process in reserve: 0.7 s of CPU time.
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
];

export const NO_BROWSER = 'there is no Chromium on PATH, and SCROLLWORK_BROWSER names none';

const pathsOf = (names, path = '') =>
  names.flatMap((name) => path.split(delimiter).map((folder) => join(folder, name)));

/** Undefined if there is none. */
export const findChromium = ({ SCROLLWORK_BROWSER: named, PATH } = process.env) =>
  (named ? [named] : pathsOf(NAMES, PATH)).find(existsSync);

export const findFirefox = () => pathsOf(['firefox-esr', 'firefox', 'firefox.exe'], process.env.PATH).find(existsSync);

export async function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_BROWSER);
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: [...QUIET, `--disable-features=${UNUSED}`] });
}

export const runPreview = (cli, ...args) => runServer(cli, 'preview', args);

export const runStudio = (cli, ...args) => runServer(cli, 'studio', args);

/** Runs the command on any free port, unless the arguments name one. `stop` gives the exit status. */
async function runServer(cli, command, args) {
  const child = spawn(process.execPath, [cli, command, '--port', '0', ...args]);
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const ended = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  if (!Buffer.isBuffer(line)) throw new Error(`the ${command} ended with status ${line}: ${stderr}`);
  return {
    url: String(line).trim(),
    pid: child.pid,
    async stop() {
      child.kill('SIGINT');
      return (await ended)[0];
    },
  };
}
