import { isUserError, UserError } from "@/lib/model/errors";

const RESET_CONTENT = 205;

/** What a reader has given so far is void. Only a caller that said `mayGuess` meets this, and it then reads without. */
export class WrongGuess extends UserError {
  constructor() {
    super("This file must be read again.", RESET_CONTENT);
  }
}

/** By its status, which is all that survives the way out of a worker thread. */
export function isWrongGuess(error: unknown): boolean {
  return isUserError(error) && error.status === RESET_CONTENT;
}
