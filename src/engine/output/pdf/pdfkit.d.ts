// The parts of pdfkit that pdf-file.ts uses. Many are private, which is why its version is pinned.
declare module 'pdfkit' {
  interface Reference {
    readonly id: number;
    data: Record<string, unknown>;
    compress: boolean;
    end(stream?: Uint8Array): void;
  }

  export default class PDFDocument<Options> {
    constructor(options: Options & Record<string, unknown>);
    readonly options: Options;
    readonly _root: Reference & { readonly data: { readonly Names: Reference } };
    _info: object;
    info: object;
    readonly page: { readonly dictionary: Reference; readonly resources: Reference; content: Pick<Reference, 'end'> };
    ref(data: object): Reference;
    addPage(options: { size: readonly [number, number]; margin: number }): void;
    flushPages(): void;
    endMarkings(): void;
    endMetadata(): void;
    end(): void;
    push(chunk: Uint8Array | null): void;
  }
}
