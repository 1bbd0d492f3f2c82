/** A clause such as `, so pass the "layers" option`, up to the end of its part of the sentence. */
const ADVICE_ON_OPTIONS = /[,;:.] (so |or )?(pass|use|set|choose) [^;"]*"\w+"[^;]*/gi;

/** Why a level could not be read, without the readers' advice to programmers. */
export function plainReason(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(ADVICE_ON_OPTIONS, '');
}
