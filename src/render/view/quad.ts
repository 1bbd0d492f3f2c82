import { Buffer, Geometry, Mesh, Shader, TYPES, type IArrayBuffer } from 'pixi.js';

/** The first lines of every vertex shader here: `toClip` takes a point in the mesh's own space to the screen. */
export const VERTEX_HEADER = `
precision highp float;
attribute vec2 aCorner;
uniform mat3 projectionMatrix;
uniform mat3 translationMatrix;
vec4 toClip(vec2 point) {
  return vec4((projectionMatrix * translationMatrix * vec3(point, 1.0)).xy, 0.0, 1.0);
}
// Turns a point so that its x axis lies along a direction of length 1.
vec2 turned(vec2 point, vec2 ahead) {
  return point.x * ahead + point.y * vec2(-ahead.y, ahead.x);
}`;

/** A square from (0, 0) to (1, 1), in the attribute `aCorner`. */
function unitQuad(): Geometry {
  return new Geometry().addAttribute('aCorner', [0, 0, 1, 0, 1, 1, 0, 1], 2).addIndex([0, 1, 2, 0, 2, 3]);
}

/** A square that is drawn many times, with attributes of these sizes for each. `aStyle` is four bytes. */
export function instancedQuad(floats: Record<string, number>): Geometry {
  const geometry = unitQuad();
  const add = (name: string, size: number, type: TYPES): void =>
    void geometry.addAttribute(
      name,
      new Buffer(undefined, false),
      size,
      type !== TYPES.FLOAT,
      type,
      undefined,
      undefined,
      true,
    );
  for (const [name, size] of Object.entries(floats)) add(name, size, TYPES.FLOAT);
  add('aStyle', 4, TYPES.UNSIGNED_BYTE);
  return geometry;
}

export function upload({ geometry }: Mesh<Shader>, attribute: string, values: Float32Array | Uint32Array): void {
  geometry.getBuffer(attribute).update(values as unknown as IArrayBuffer);
}

const AREA_VERTEX = `${VERTEX_HEADER}
uniform vec4 uArea;
varying vec2 vPoint;
void main() {
  vPoint = mix(uArea.xy, uArea.zw, aCorner);
  gl_Position = toClip(vPoint);
}`;

/** A rectangle, set by the uniform `uArea` (minX, minY, maxX, maxY), whose fragment shader gets each `vPoint` in it. */
export function shadedArea(fragment: string, uniforms: Record<string, unknown>): Mesh<Shader> {
  const source = `precision highp float;\nvarying vec2 vPoint;\n${fragment}`;
  return new Mesh(unitQuad(), Shader.from(AREA_VERTEX, source, { uArea: [0, 0, 0, 0], ...uniforms }));
}
