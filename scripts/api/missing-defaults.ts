import { type Assembly, isInterfaceType } from "@jsii/spec";

/** A message for each optional prop of a struct that does not say what leaving it out means. */
export function missingDefaults(assembly: Assembly): string[] {
  return Object.values(assembly.types ?? {})
    .filter(isInterfaceType)
    .flatMap((struct) =>
      (struct.properties ?? [])
        .filter((prop) => prop.optional && !prop.docs?.default)
        .map((prop) => `${struct.name}.${prop.name} is optional, so its doc comment needs a @default.`),
    );
}
