// Pieces of SVG. Places are in world units until `panel` fits them to the picture.
import type { Vector } from '../../scenes/index.js';
import type { Rect } from '../../src/index.js';

/** The demo's colours. A picture brings its own ground, so it reads alike on light and dark pages. */
export const COLOURS = {
  ground: '#141a24',
  wall: '#46536b',
  text: '#e4e9f2',
  muted: '#97a3b8',
  blue: '#4cb5ff',
  red: '#ff7a59',
  yellow: '#ffd166',
};

/** In pixels: about the width of a page of the manual. */
export const WIDTH = 840;

export const pair = ({ x, y }: Vector): string => `${Math.round(x)} ${Math.round(y)}`;

/** Round caps on lines of no length, which take a quarter of the bytes of circles. */
export function discs(places: readonly Vector[], radius: number, colour: string): string {
  return `<path d="${places.map((place) => `M${pair(place)}h0`).join('')}" stroke="${colour}" stroke-width="${2 * radius}"/>`;
}

export function lines(polylines: readonly Vector[][], width: number, colour: string): string {
  const steps = polylines.map((corners) => `M${corners.map(pair).join(' ')}`).join('');
  return `<path d="${steps}" stroke="${colour}" stroke-width="${width}"/>`;
}

/** One path, so that no seam shows between neighbours. */
export function polygons(outlines: readonly Vector[][], colour: string, opacity = 1): string {
  const steps = outlines.map((corners) => `M${corners.map(pair).join(' ')}z`).join('');
  return `<path d="${steps}" fill="${colour}"${opacity < 1 ? ` opacity="${opacity}"` : ''}/>`;
}

export function label(text: string, at: Vector, colour = COLOURS.text, anchor = 'middle'): string {
  return `<text transform="translate(${pair(at)})" fill="${colour}" text-anchor="${anchor}">${text}</text>`;
}

/** Shows a rectangle of the world in a box of pixels, as large as fits. */
export function panel(box: Rect, view: Rect, ...contents: string[]): string {
  const viewBox = [view.minX, view.minY, view.maxX - view.minX, view.maxY - view.minY].map(Math.round).join(' ');
  const place = `x="${box.minX}" y="${box.minY}" width="${box.maxX - box.minX}" height="${box.maxY - box.minY}"`;
  return [`<svg ${place} viewBox="${viewBox}">`, ...contents, '</svg>'].join('\n');
}

export function picture(height: number, ...contents: string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" font-size="14">`,
    `<rect width="${WIDTH}" height="${height}" rx="10" fill="${COLOURS.ground}"/>`,
    ...contents,
    '</svg>\n',
  ].join('\n');
}

const [MARGIN, CAPTION_HEIGHT] = [10, 34];

export interface Frame {
  caption: string;
  view: Rect;
  contents: string[];
}

/** Frames side by side at one scale, each over its caption. Their views must be equally high. */
export function strip(frames: readonly Frame[]): string {
  const widths = frames.map(({ view }) => view.maxX - view.minX);
  const scale = (WIDTH - MARGIN * (frames.length + 1)) / widths.reduce((sum, width) => sum + width);
  const maxY = MARGIN + Math.round(scale * (frames[0].view.maxY - frames[0].view.minY));
  let maxX = 0;
  const parts = frames.flatMap(({ caption, view, contents }, at) => {
    const minX = maxX + MARGIN;
    maxX = minX + Math.round(scale * widths[at]);
    const captionAt = { x: (minX + maxX) / 2, y: maxY + 0.6 * CAPTION_HEIGHT };
    return [panel({ minX, minY: MARGIN, maxX, maxY }, view, ...contents), label(caption, captionAt)];
  });
  return picture(maxY + CAPTION_HEIGHT, ...parts);
}
