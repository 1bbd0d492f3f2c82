import { Graphics } from 'pixi.js';
import type { DebugDraw } from '../../debug/index.js';
import type { Rect } from '../../index.js';

/** Of each kind of shape. Pixi rebuilds them all every frame, so more would stall the page. */
const MAX_SHAPES = 12_000;
const CIRCLE_SIDES = 10;

/** The library's debug overlays, as hairlines. The flow field has a layer of its own. */
export class OverlayLayer {
  readonly graphics = new Graphics();

  /** Returns whether every shape in view was drawn. */
  update({ lines, circles, boxes }: DebugDraw, view: Rect): boolean {
    const graphics = this.graphics.clear();
    const inView = (x: number, y: number, otherX: number, otherY: number): boolean =>
      Math.max(x, otherX) >= view.minX &&
      Math.min(x, otherX) <= view.maxX &&
      Math.max(y, otherY) >= view.minY &&
      Math.min(y, otherY) <= view.maxY;
    let complete = true;
    const drawAll = <Shape extends { color: number }>(shapes: Shape[], draw: (shape: Shape) => void): void => {
      complete &&= shapes.length <= MAX_SHAPES;
      let color = -1;
      for (const shape of shapes.slice(0, MAX_SHAPES)) {
        if (shape.color !== color) graphics.lineStyle({ width: 1, color: (color = shape.color), native: true });
        draw(shape);
      }
    };

    drawAll(
      boxes.filter(({ minX, minY, maxX, maxY }) => inView(minX, minY, maxX, maxY)),
      ({ minX, minY, maxX, maxY }) => graphics.drawRect(minX, minY, maxX - minX, maxY - minY),
    );
    drawAll(
      lines.filter(
        ({ overlay, fromX, fromY, toX, toY }) => overlay !== 'showFlowField' && inView(fromX, fromY, toX, toY),
      ),
      ({ fromX, fromY, toX, toY }) => graphics.moveTo(fromX, fromY).lineTo(toX, toY),
    );
    drawAll(
      circles.filter(({ x, y, radius }) => inView(x - radius, y - radius, x + radius, y + radius)),
      ({ x, y, radius }) => graphics.drawRegularPolygon!(x, y, radius, CIRCLE_SIDES),
    );
    return complete;
  }
}
