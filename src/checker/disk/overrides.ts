import { asBody, type Block, type Body } from "../terraform/configuration";

/**
 * Merges as Terraform does: an argument replaces the argument of the same name, and nested blocks replace all the
 * blocks of their type. A backend is replaced whole.
 */
export function overridden(base: Block, override: Block): Block {
  if (override.mode === "backend") return override;
  const dynamic = merged(override.body.dynamic);
  const isKept = ([name]: [string, unknown]): boolean => !(name in override.body) && !(name in dynamic);
  const kept = (body: Body): Body => Object.fromEntries(Object.entries(body).filter(isKept));

  const body: Record<string, unknown> = { ...kept(base.body), ...override.body };
  if (base.body.dynamic) body.dynamic = { ...kept(merged(base.body.dynamic)), ...dynamic };
  if (base.body.lifecycle) body.lifecycle = { ...merged(base.body.lifecycle), ...merged(override.body.lifecycle) };
  return { ...base, body, ignores: [...(base.ignores ?? []), ...(override.ignores ?? [])] };
}

/** One object, or a list of them, as one object. */
function merged(blocks: unknown): Body {
  return Object.fromEntries([blocks].flat().flatMap((block) => Object.entries(asBody(block))));
}
