import type { Target } from './shared/target.ts';

/** Each target is one file in this folder and one line here. It is loaded only when it is asked for. */
export const TARGETS: Readonly<Record<string, () => Promise<Target>>> = {
  png: async () => (await import('./png.ts')).png,
  mpc: async () => (await import('./mpc.ts')).mpc,
  gamecrafter: async () => (await import('./gamecrafter.ts')).gamecrafter,
  drivethru: async () => (await import('./drivethru.ts')).drivethru,
  press: async () => (await import('./press.ts')).press,
  tts: async () => (await import('./tts.ts')).tts,
  box: async () => (await import('./box.ts')).box,
  cutter: async () => (await import('./cutter.ts')).cutter,
  cricut: async () => (await import('./cricut.ts')).cricut,
};
