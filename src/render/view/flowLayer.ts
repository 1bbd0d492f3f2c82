import { Mesh, Shader } from 'pixi.js';
import type { DebugLine } from '../../debug/index.js';
import type { Rect } from '../../index.js';
import type { Group } from './groups.js';
import { VERTEX_HEADER, instancedQuad, upload } from './quad.js';

/** The screen is cut into squares of this many pixels, or up to twice as many, and each gets one arrow. */
const MIN_SQUARE_PIXELS = 18;

const VERTEX = `${VERTEX_HEADER}
attribute vec4 aArrow; // Its middle, and the way that it points.
attribute vec4 aStyle; // Blue, green, red.
uniform float uPixel;
varying vec2 vLocal; // In pixels, with x ahead.
varying vec3 vColour;
void main() {
  vLocal = (2.0 * aCorner - 1.0) * vec2(9.5, 6.0);
  vColour = aStyle.bgr;
  gl_Position = toClip(aArrow.xy + uPixel * turned(vLocal, normalize(aArrow.zw)));
}`;

// The dark rim keeps an arrow readable on top of agents.
const FRAGMENT = `
precision highp float;
varying vec2 vLocal;
varying vec3 vColour;
void main() {
  float side = abs(vLocal.y);
  float shaft = max(side - 0.7, abs(vLocal.x + 2.0) - 5.0);
  float head = max(0.48 * (vLocal.x - 7.5) + 0.88 * side, 1.0 - vLocal.x);
  float outside = min(shaft, head);
  vec4 rim = vec4(0.0, 0.0, 0.0, 0.6 * clamp(1.5 - outside, 0.0, 1.0));
  gl_FragColor = mix(rim, vec4(vColour, 1.0), clamp(0.5 - outside, 0.0, 1.0));
}`;

type Groups = ReadonlyMap<number, Group>;

/** Of the flow lines that start in each square of the view: the nearest group's, and of those the nearest to its middle. */
function onePerSquare(lines: readonly DebugLine[], groups: Groups, view: Rect, side: number): DebugLine[] {
  const cols = Math.ceil((view.maxX - view.minX) / side) + 2;
  const nearest = new Map<number, { line: DebugLine; toGroup: number; away: number }>();
  for (const line of lines) {
    const { overlay, fromX: x, fromY: y } = line;
    if (overlay !== 'showFlowField' || x < view.minX || x > view.maxX || y < view.minY || y > view.maxY) continue;
    const [col, row] = [Math.floor(x / side), Math.floor(y / side)];
    const away = (x / side - col - 0.5) ** 2 + (y / side - row - 0.5) ** 2;
    const square = row * cols + col;
    const group = groups.get(line.group ?? -1);
    const toGroup = group ? (group.x / side - col - 0.5) ** 2 + (group.y / side - row - 0.5) ** 2 : Infinity;
    const best = nearest.get(square);
    if (!best || toGroup < best.toGroup || (toGroup === best.toGroup && away < best.away))
      nearest.set(square, { line, toGroup, away });
  }
  return Array.from(nearest.values(), ({ line }) => line);
}

/** The flow field overlay, as arrows that have the same size and about the same spacing at every zoom. */
export class FlowLayer {
  readonly mesh = new Mesh(instancedQuad({ aArrow: 4 }), Shader.from(VERTEX, FRAGMENT, { uPixel: 1 }));
  /** Those drawn last. */
  arrows: DebugLine[] = [];

  update(lines: readonly DebugLine[], groups: Groups, view: Rect, zoom: number): void {
    // A power of two, so that the arrows stay where they are while the zoom changes a little.
    const side = 2 ** Math.ceil(Math.log2(MIN_SQUARE_PIXELS / zoom));
    const arrows = (this.arrows = onePerSquare(lines, groups, view, side));
    this.mesh.visible = arrows.length > 0;
    if (arrows.length === 0) return;
    const places = arrows.flatMap(({ fromX, fromY, toX, toY }) => [fromX, fromY, toX - fromX, toY - fromY]);
    upload(this.mesh, 'aArrow', Float32Array.from(places));
    upload(
      this.mesh,
      'aStyle',
      Uint32Array.from(arrows, ({ color }) => color),
    );
    this.mesh.geometry.instanceCount = arrows.length;
    this.mesh.shader.uniforms.uPixel = 1 / zoom;
  }
}
