// Types for the libraries that bring none, as far as they are used.
declare module 'hyphen' {
  export default function createHyphenator(patterns: unknown): (text: string) => string;
}

declare module 'wawoff2/decompress.js' {
  export default function decompress(font: Uint8Array): Promise<Uint8Array>;
}

declare module 'lcms-wasm' {
  export const INTENT_PERCEPTUAL: number;
  export const TYPE_CMYK_8: number;
  export const TYPE_RGB_8: number;
  /** The numbers are pointers, and 0 means failure. */
  export function instantiate(settings: { wasmBinary: Uint8Array; locateFile(name: string): string }): Promise<{
    cmsCreate_sRGBProfile(): number;
    cmsOpenProfileFromMem(profile: Uint8Array, length: number): number;
    cmsCreateTransform(
      from: number,
      fromType: number,
      to: number,
      toType: number,
      intent: number,
      flags: number,
    ): number;
    cmsDoTransform(transform: number, samples: Uint8Array, pixels: number): Uint8Array;
  }>;
}
