import { BaseTexture, FORMATS, MIPMAP_MODES, SCALE_MODES, TYPES, Texture } from 'pixi.js';
import { shadedArea } from './quad.js';
import { gridOfTiles } from './tileGrid.js';

/** Empty tiles round the walls, for their shadow to fall on. */
const MARGIN = 2;

// Points are in tiles. The texture has one texel for each, so the cost follows the screen and not the map.
const FRAGMENT = `
uniform sampler2D uWalls;
uniform vec4 uArea;
uniform float uPixel;
const float ROUNDING = 0.22;
float wallAt(vec2 point) {
  return texture2D(uWalls, (point - uArea.xy) / (uArea.zw - uArea.xy)).a;
}
// How far inside the wall's outline a point on a wall tile is, up to half a tile.
float depthIn(vec2 centre) {
  vec2 side = 2.0 * step(centre, vPoint) - 1.0;
  vec2 edge = 0.5 - abs(vPoint - centre);
  vec2 joined = step(0.5, vec2(wallAt(centre + vec2(side.x, 0.0)), wallAt(centre + vec2(0.0, side.y))));
  float diagonal = step(0.5, wallAt(centre + side));
  if (joined.x * joined.y > 0.0) return diagonal > 0.0 ? 0.5 : length(edge);
  edge = mix(edge, vec2(0.5), joined);
  if (diagonal > 0.0) return min(edge.x, edge.y);
  return ROUNDING - length(max(ROUNDING - edge, 0.0)) + max(0.0, min(edge.x, edge.y) - ROUNDING);
}
void main() {
  vec2 centre = floor(vPoint) + 0.5;
  float depth = wallAt(centre) > 0.5 ? depthIn(centre) : -1.0;
  float far = smoothstep(0.2, 0.5, uPixel);
  float cover = mix(clamp(depth / uPixel + 0.5, 0.0, 1.0), wallAt(vPoint), far);
  float rim = mix(1.0 - smoothstep(0.06, 0.08 + uPixel, depth), 0.35, far);
  vec3 colour = mix(vec3(0.2, 0.245, 0.325), vec3(0.39, 0.46, 0.58), rim);
  float shadow = 0.45 * wallAt(vPoint - vec2(0.15, 0.25));
  gl_FragColor = mix(vec4(0.0, 0.0, 0.0, shadow), vec4(colour, 1.0), cover);
}`;

/** Every wall tile, as one textured rectangle. */
export class WallLayer {
  readonly mesh = shadedArea(FRAGMENT, { uWalls: Texture.EMPTY, uPixel: 1 });
  private texture?: BaseTexture;

  /** `tiles` holds x, y pairs. */
  setTiles(tiles: Int32Array): void {
    this.texture?.destroy();
    this.texture = undefined;
    this.mesh.visible = tiles.length > 0;
    if (tiles.length === 0) return;

    const { cols, rows, blocked, origin } = gridOfTiles(tiles, MARGIN);
    this.texture = BaseTexture.fromBuffer(blocked, cols, rows, {
      format: FORMATS.ALPHA,
      type: TYPES.UNSIGNED_BYTE,
      scaleMode: SCALE_MODES.LINEAR,
      mipmap: MIPMAP_MODES.OFF,
      resourceOptions: { width: cols, height: rows, unpackAlignment: 1 },
    });
    this.mesh.shader.uniforms.uWalls = this.texture;
    this.mesh.shader.uniforms.uArea = [origin.x, origin.y, origin.x + cols, origin.y + rows];
  }

  update(tileSize: number, zoom: number): void {
    this.mesh.scale.set(tileSize);
    this.mesh.shader.uniforms.uPixel = 1 / (zoom * tileSize);
  }
}
