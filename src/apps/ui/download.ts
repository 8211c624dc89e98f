/** The browser needs the file only until it has started to save it. */
const KEEP_FILE_MS = 60_000;

/** Hands a file to the browser to save. */
export function download(name: string, content: Blob | Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
