export function create<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

export interface Control<Value> {
  readonly node: HTMLElement;
  readonly value: Value;
}

let fieldCount = 0;

function field<Value>(
  label: string,
  input: HTMLElement,
  read: () => Value,
  onChange: () => void,
  ...extras: Node[]
): Control<Value> {
  input.id = `field-${fieldCount++}`;
  input.addEventListener('input', onChange);
  return {
    node: create(
      'div',
      { className: 'field' },
      create('label', { htmlFor: input.id }, label),
      input,
      ...extras,
    ),
    get value(): Value {
      return read();
    },
  };
}

export function choice<const Value extends string>(
  label: string,
  values: readonly Value[],
  onChange: () => void = () => {},
): Control<Value> {
  const select = create('select', {}, ...values.map((value) => create('option', { value }, value)));
  return field(label, select, () => select.value as Value, onChange);
}

export function slider(
  label: string,
  [least, most, step = 1]: number[],
  value: number,
  onChange: () => void = () => {},
): Control<number> {
  const input = create('input', {
    type: 'range',
    min: `${least}`,
    max: `${most}`,
    step: `${step}`,
    value: `${value}`,
  });
  const shown = create('output', { ariaHidden: 'true' }, `${value}`);
  input.addEventListener('input', () => shown.replaceChildren(input.value));
  return field(label, input, () => input.valueAsNumber, onChange, shown);
}

export function toggle(label: string, checked: boolean, onChange: () => void): Control<boolean> {
  const input = create('input', { type: 'checkbox', checked });
  return field(label, input, () => input.checked, onChange);
}

export function buttons(actions: Record<string, () => unknown>): { node: HTMLElement } {
  return {
    node: create(
      'div',
      { className: 'buttons' },
      ...Object.entries(actions).map(([label, onclick]) =>
        create('button', { type: 'button', onclick }, label),
      ),
    ),
  };
}

export function say(message: string): void {
  document.getElementById('message')?.replaceChildren(message);
}

export function showFigures(figures: Record<string, string>): void {
  const entries = Object.entries(figures).map(([name, value]) =>
    create('div', {}, create('dt', {}, name), create('dd', {}, value)),
  );
  document.getElementById('figures')?.replaceChildren(...entries);
}

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}
