declare module 'gettext-parser' {
  export interface Message {
    msgctxt?: string;
    msgid: string;
    msgstr?: string[];
    comments?: Partial<Record<'translator' | 'extracted' | 'reference' | 'flag' | 'previous', string>>;
  }
  export type Messages = Record<string, Record<string, Message>>;
  export interface Table {
    charset: string;
    headers?: Record<string, string>;
    translations: Messages;
    obsolete?: Messages;
  }
  export const po: {
    parse(text: string, options: { validation: boolean }): Table;
    compile(table: Table): Buffer;
  };
}
