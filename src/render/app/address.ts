/** What the page's address keeps for a reload or a link: `scene`, and whatever the scene adds. */
export function readAddress(): URLSearchParams {
  return new URLSearchParams(location.search);
}

/** `isNewPlace` makes it a step that Back undoes. */
export function writeAddress(values: URLSearchParams, isNewPlace = false): void {
  const url = new URL(location.href);
  url.search = String(values);
  if (url.href !== location.href) history[isNewPlace ? 'pushState' : 'replaceState'](null, '', url);
}
