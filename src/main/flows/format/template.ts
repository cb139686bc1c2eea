import { VARIABLE_NAME } from '../../../shared/flow';

/** As Maestro finds them. A backslash in front makes it plain text. */
const PLACEHOLDER = /(\\?)(\$\{([^$]*)\})/g;
const LITERALS = ['true', 'false', 'null', 'undefined', 'NaN', 'Infinity'];

/** What each placeholder holds. */
export function placeholdersIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, escaped, , inside = '']) => (escaped ? [] : inside.trim()));
}

/** Whether a placeholder holds a name and no other JavaScript. */
export function isVariable(inside: string): boolean {
  return VARIABLE_NAME.test(inside) && !LITERALS.includes(inside);
}

export function variablesIn(template: string): string[] {
  return placeholdersIn(template).filter(isVariable);
}

export function expressionsIn(template: string): string[] {
  return placeholdersIn(template).filter((inside) => inside !== '' && !isVariable(inside));
}

/** The variable that is the whole of the template. */
export function soleVariable(template: string): string | undefined {
  const [inside, ...others] = placeholdersIn(template);
  return inside && isVariable(inside) && others.length === 0 && fill(template, () => '') === '' ? inside : undefined;
}

/** In one pass, so that nothing in a value is read as a placeholder. */
export function fill(template: string, valueFor: (inside: string) => string): string {
  return template.replace(PLACEHOLDER, (_, escaped: string, placeholder: string, inside: string) =>
    escaped ? placeholder : valueFor(inside.trim()),
  );
}

/** Every text in a command as it is written, but those under the keys in `except`. */
export function textsIn(value: unknown, except: string[] = []): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => (except.includes(key) ? [] : textsIn(inner, except)));
}

export function placeholderFor(name: string): string {
  return `\${${name}}`;
}

/** The template that gives exactly this text. */
export function templateOf(text: string): string {
  return text.replace(/\$\{[^$]*\}/g, '\\$&');
}
