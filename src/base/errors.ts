/** Thrown for every bad argument, file or state. The message names the cause, and the call has changed nothing. */
export class CrowdError extends Error {
  override readonly name = 'CrowdError';
}
