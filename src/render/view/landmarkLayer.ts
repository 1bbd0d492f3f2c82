import { Graphics } from 'pixi.js';
import { getDebugDraw, type DebugBox, type DebugDraw, type DebugLine } from '../../debug/index.js';
import type { CrowdActor } from '../../index.js';

const AREA_ALPHA = 0.42;
const GATE_BARS = 3;
const UNDER_GATE = 0x141a24;
/** In world units. */
const [LINK_WIDTH, ARROW_RADIUS] = [6, 15];

/** The shapes of `drawWalls`, whether or not the player has that overlay on. */
function levelShapes(crowd: CrowdActor): DebugDraw {
  const { drawWalls } = crowd.config;
  crowd.config.drawWalls = true;
  try {
    return getDebugDraw(crowd);
  } finally {
    crowd.config.drawWalls = drawWalls;
  }
}

/** The level's areas, gates and links. */
export class LandmarkLayer {
  readonly underWalls = new Graphics();
  readonly overWalls = new Graphics();

  /** Reading them takes a shape for every wall tile too, so a level that has none passes no crowd. */
  show(crowd: CrowdActor | undefined): void {
    this.underWalls.clear();
    this.overWalls.clear();
    if (!crowd) return;
    const { boxes, lines, circles } = levelShapes(crowd);
    for (const box of boxes) {
      if (box.part === 'area') this.drawArea(box);
      if (box.part === 'gate') this.drawGate(box);
    }
    for (const line of lines) if (line.part === 'link') this.drawLink(line);
    for (const { part, color, x, y, radius } of circles)
      if (part === 'link') this.overWalls.beginFill(color).drawCircle(x, y, radius).endFill();
  }

  private drawArea({ color, minX, minY, maxX, maxY }: DebugBox): void {
    this.underWalls.beginFill(color, AREA_ALPHA).drawRect(minX, minY, maxX - minX, maxY - minY);
  }

  private drawGate({ color, minX, minY, maxX, maxY }: DebugBox): void {
    const [width, pitch] = [maxX - minX, (maxY - minY) / GATE_BARS];
    this.overWalls.beginFill(UNDER_GATE).drawRect(minX, minY, width, maxY - minY);
    this.overWalls.beginFill(color);
    for (let bar = 0; bar < GATE_BARS; bar++)
      this.overWalls.drawRect(minX, minY + (bar + 0.3) * pitch, width, 0.4 * pitch);
    this.overWalls.endFill();
  }

  /** An arrow. On a two-way link, the disc of the second mouth covers its head. */
  private drawLink({ color, fromX, fromY, toX, toY }: DebugLine): void {
    const rotation = Math.atan2(toY - fromY, toX - fromX) + Math.PI / 2;
    this.overWalls.lineStyle(LINK_WIDTH, color).moveTo(fromX, fromY).lineTo(toX, toY).lineStyle(0);
    this.overWalls.beginFill(color).drawRegularPolygon!(toX, toY, ARROW_RADIUS, 3, rotation).endFill();
  }
}
