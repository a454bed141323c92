import {
  CollectionKind,
  type Docs,
  isCollectionTypeReference,
  isNamedTypeReference,
  isPrimitiveTypeReference,
  isUnionTypeReference,
  type TypeReference,
} from "@jsii/spec";

const OWN_PREFIX = "cdktf-aks-vnet.";

export const code = (text: string): string => `\`${text}\``;

/** A table, or nothing when it has no rows. */
export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

/** A doc comment's text, on one line. */
export function prose(docs: Docs | undefined): string {
  const deprecation = docs?.deprecated && `**Deprecated:** ${docs.deprecated}`;
  return [docs?.summary, docs?.remarks, deprecation].filter(Boolean).join(" ").replace(/\s+/g, " ");
}

/** By jsii's convention, a default that starts with a dash is a description, and any other is code. */
export function defaultValue(text: string): string {
  return text.startsWith("- ") ? text.slice(2).replace(/\s+/g, " ") : code(text);
}

/** A type as TypeScript writes it, linked to its section when it is the library's own. */
export function typeLink(type: TypeReference): string {
  const element = isCollectionTypeReference(type) ? type.collection.elementtype : type;
  const text = code(typeName(type));
  const isOwn = isNamedTypeReference(element) && element.fqn.startsWith(OWN_PREFIX);
  return isOwn ? `[${text}](#${typeName(element).toLowerCase()})` : text;
}

function typeName(type: TypeReference): string {
  if (isPrimitiveTypeReference(type)) return type.primitive;
  if (isNamedTypeReference(type)) return type.fqn.slice(type.fqn.lastIndexOf(".") + 1);
  if (isCollectionTypeReference(type)) {
    const element = typeName(type.collection.elementtype);
    return type.collection.kind === CollectionKind.Array ? `${element}[]` : `Record<string, ${element}>`;
  }
  return isUnionTypeReference(type)
    ? type.union.types.map(typeName).join(" | ")
    : type.intersection.types.map(typeName).join(" & ");
}
