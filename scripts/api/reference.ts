import {
  type Assembly,
  type ClassType,
  type EnumType,
  type InterfaceType,
  isClassType,
  isEnumType,
  isInterfaceType,
  type Method,
  type Parameter,
  type Property,
  type SourceLocatable,
  type Type,
} from "@jsii/spec";
import { code, defaultValue, prose, table, typeLink } from "./markdown";

const INTRODUCTION = [
  "# API reference",
  "<!-- Generated from the doc comments in src/ by `npm run api`. -->",
  "Everything here is exported by `cdktf-aks-vnet` and by [`cdktf-aks-vnet/cdktn`](cdktn.md). All properties are " +
    "read-only, and `?` marks what is optional or may be undefined. Types with no link come from `constructs`, `cdktf` " +
    "or the azurerm provider.",
];

/** The text of docs/api.md. */
export function renderReference(assembly: Assembly): string {
  const types = Object.values(assembly.types ?? {});
  const chapters = [
    chapter("Classes", types.filter(isClassType), classBody),
    chapter("Structs", types.filter(isInterfaceType), structBody),
    chapter("Enums", types.filter(isEnumType), enumBody),
  ];
  const blocks = [
    ...INTRODUCTION,
    chapters.map(({ contents }) => contents).join("\n"),
    ...chapters.flatMap(({ sections }) => sections),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function chapter<T extends Type>(
  title: string,
  types: T[],
  body: (type: T) => string[],
): { contents: string; sections: string[] } {
  return {
    contents: `- **${title}:** ${types.map(typeLink).join(", ")}`,
    sections: [`## ${title}`, ...types.flatMap((type) => [`### ${type.name}`, prose(type.docs), ...body(type)])],
  };
}

function classBody({ name, base, abstract, initializer, properties, methods }: ClassType): string[] {
  const constructible = initializer && !initializer.protected && !abstract;
  return [
    base ? `Extends ${typeLink({ fqn: base })}.` : "",
    constructible ? constructorLine(name, initializer.parameters) : "",
    table(
      ["Method", "Returns", "Description"],
      ownMembers(methods).map((method) => [
        code(`${method.static ? `${name}.` : ""}${signature(method.name, method.parameters)}`),
        method.returns ? typeLink(method.returns.type) : "",
        [prose(method.docs), ...(method.parameters ?? []).map(describeParameter)].join("<br>"),
      ]),
    ),
    table(
      ["Property", "Type", "Description"],
      ownMembers(properties).map((property) => [code(label(property)), typeLink(property.type), prose(property.docs)]),
    ),
  ];
}

function structBody(struct: InterfaceType): string[] {
  const parents = (struct.interfaces ?? []).map((fqn) => typeLink({ fqn }));
  const rows = ownMembers(struct.properties).map((prop) => [
    code(label(prop)),
    typeLink(prop.type),
    prop.optional ? defaultValue(prop.docs?.default ?? "") : "",
    prose(prop.docs),
  ]);
  return [
    parents.length > 0 ? `Also has the props of ${parents.join(" and ")}.` : "",
    table(["Prop", "Type", "Default", "Description"], rows),
  ];
}

function enumBody({ members }: EnumType): string[] {
  const rows = members.map(({ name, docs }) => [code(name), prose(docs)]);
  return [table(["Member", "Description"], rows)];
}

/** The public members that a type introduces, in the order of the source. jsii sorts them by name. */
function ownMembers<T extends Method | Property>(members: T[] = []): T[] {
  const line = (member: SourceLocatable): number => member.locationInModule?.line ?? 0;
  return members.filter((member) => !member.protected && !member.overrides).sort((a, b) => line(a) - line(b));
}

function constructorLine(className: string, parameters: Parameter[] = []): string {
  const props = parameters.at(-1);
  return `${code(`new ${signature(className, parameters)}`)}${props ? ` takes ${typeLink(props.type)}` : ""}.`;
}

function signature(name: string, parameters: Parameter[] = []): string {
  return `${name}(${parameters.map(label).join(", ")})`;
}

function describeParameter({ name, type, docs }: Parameter): string {
  return `${code(name)}: ${typeLink(type)}. ${prose(docs)}`.trim();
}

function label({ name, optional }: Parameter | Property): string {
  return optional ? `${name}?` : name;
}
