/** Arguments, as HCL expressions. An undefined one is left out. */
export type Arguments = Readonly<Record<string, string | number | undefined>>;

/** A block as `terraform fmt` lays it out. */
export function block(header: string, values: Arguments, ...nested: string[]): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = Math.max(...given.map(([name]) => name.length));
  const lines = given.map(([name, value]) => `${name.padEnd(width)} = ${value}`);
  return `${header} {\n${[...lines, ...nested].join("\n").replace(/^/gm, "  ")}\n}`;
}

export function resource(type: string, name: string, values: Arguments, ...nested: string[]): string {
  return block(`resource "azurerm_${type}" "${name}"`, values, ...nested);
}
