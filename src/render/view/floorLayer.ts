import type { Rect } from '../../index.js';
import { shadedArea } from './quad.js';

const FRAGMENT = `
uniform float uTile;
uniform float uPixel;
// Lines a pixel wide, which fade out before they crowd together.
float lines(float spacing) {
  vec2 away = abs(fract(vPoint / spacing + 0.5) - 0.5) * spacing / uPixel;
  return max(0.0, 1.0 - min(away.x, away.y)) * smoothstep(6.0, 30.0, spacing / uPixel);
}
void main() {
  float grid = 0.028 * lines(uTile) + 0.03 * lines(10.0 * uTile);
  gl_FragColor = vec4(vec3(0.078, 0.102, 0.141) + grid, 1.0);
}`;

/** An endless floor, ruled in wall tiles. */
export class FloorLayer {
  readonly mesh = shadedArea(FRAGMENT, { uTile: 1, uPixel: 1 });

  update({ minX, minY, maxX, maxY }: Rect, tileSize: number, zoom: number): void {
    Object.assign(this.mesh.shader.uniforms, { uArea: [minX, minY, maxX, maxY], uTile: tileSize, uPixel: 1 / zoom });
  }
}
