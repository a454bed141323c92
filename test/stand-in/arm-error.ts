/** A refusal, which reaches the client in Azure Resource Manager's error format. */
export class ArmError extends Error {
  constructor(
    readonly code: string,
    readonly detail: string,
    readonly status = 400,
  ) {
    super(`${code}: ${detail}`);
  }
}

export function notFound(id: string): ArmError {
  return new ArmError("ResourceNotFound", `${id} was not found.`, 404);
}
