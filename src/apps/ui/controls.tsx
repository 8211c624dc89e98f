// The small parts that every screen is made of. Their styles are in base.css.

import { type Signal, signal } from '@preact/signals';
import { type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { keysOf } from './words.ts';

type ButtonProps = Omit<ComponentProps<'button'>, 'icon' | 'role' | 'class'> & {
  readonly class?: string;
  readonly icon?: LucideIcon;
  /** For a button that shows only its icon. */
  readonly label?: string;
  /** Its shortcut, as in `Ctrl+Z`. */
  readonly keys?: string;
};

export function Button({ icon: Icon, label, keys, children, class: name = '', ...rest }: ButtonProps) {
  const title = [label, keys && `(${keysOf(keys)})`].filter(Boolean).join(' ') || undefined;
  return (
    <button type="button" class={children ? name : `plain square ${name}`} aria-label={label} title={title} {...rest}>
      {Icon && <Icon aria-hidden="true" />}
      {children}
    </button>
  );
}

export type Options<Value extends string = string> = readonly (readonly [value: Value, label: string])[];

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly options: Options<Value>;
  readonly onChange: (value: Value) => void;
}

export const Select = <Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) => (
  <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
    {options.map(([each, text]) => (
      <option key={each} value={each}>
        {text}
      </option>
    ))}
  </select>
);

/** A choice among a few, which are all in view. */
export const Segments = <Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) => (
  // biome-ignore lint/a11y/useSemanticElements: a fieldset would need its own styles undone.
  <div class="segments" role="group" aria-label={label}>
    {options.map(([each, text]) => (
      <Button key={each} aria-pressed={each === value} onClick={() => onChange(each)}>
        {text}
      </Button>
    ))}
  </div>
);

export const Check = (props: { checked: boolean; onChange: (isOn: boolean) => void; children: ComponentChildren }) => (
  <label class="check">
    <input type="checkbox" checked={props.checked} onChange={(event) => props.onChange(event.currentTarget.checked)} />
    {props.children}
  </label>
);

/** A control under its label. */
export const Field = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

/** Says why there is nothing here, and what to do next. */
export const Empty = ({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ComponentChildren;
}) => (
  <div class="empty">
    <Icon aria-hidden="true" />
    <h2>{title}</h2>
    {children}
  </div>
);

/** The open dialogs, the topmost last. Nothing behind that one can be reached, so notices are shown in it. */
export const dialogs: Signal<readonly string[]> = signal([]);

/** What an app must keep in view, whatever is open. */
export const notices = signal<() => ComponentChildren>(() => null);

interface DialogProps {
  readonly title: string;
  readonly class?: string;
  /** Without it, only one of its actions ends it. */
  readonly onClose?: () => void;
  readonly actions?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** It is open for as long as it is drawn, and then gives the focus back. Mark the first control with `autofocus`. */
export function Dialog({ title, onClose, actions, children, class: name = '' }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  const Notices = notices.value;
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialogs.value = [...dialogs.value, id];
    return () => {
      dialog?.close();
      dialogs.value = dialogs.value.filter((each) => each !== id);
    };
  }, []);
  const onCancel = (event: Event) => {
    // A file picker in it sends the same event.
    if (event.target !== element.current) return;
    event.preventDefault();
    onClose?.();
  };
  return (
    <dialog ref={element} class={`dialog ${name}`} aria-labelledby={id} onCancel={onCancel}>
      <div class="dialog-head">
        <h2 id={id} dir="auto">
          {title}
        </h2>
        {onClose && <Button icon={X} label="Close" onClick={onClose} />}
      </div>
      <div class="dialog-body">{children}</div>
      {actions && <div class="dialog-actions">{actions}</div>}
      {dialogs.value.at(-1) === id && <Notices />}
    </dialog>
  );
}
