/** A fault in what the user supplied. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
}
