type Names = Record<"name" | "runName" | "model" | "fileName", string | null> & { id: string };

/** The name that a user gave, else the best that its log offers. */
export function experimentName({ name, runName, model, fileName, id }: Names): string {
  return name ?? runName ?? model ?? fileName?.split(/[\\/]/).at(-1) ?? id;
}
