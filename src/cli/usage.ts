import { InputError } from "../checker/disk/input-error";

export function usageError(problem: string): InputError {
  return new InputError(`${problem} See "cdktf-aks-vnet --help".`);
}

export function oneOf<Choice extends string>(option: string, written: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === written.toLowerCase());
  if (!choice) throw usageError(`${option} cannot be ${JSON.stringify(written)}. Use one of ${choices.join(", ")}.`);
  return choice;
}
