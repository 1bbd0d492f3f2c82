import '@pixi/graphics-extras';
import { Viewport } from 'pixi-viewport';
import { Application, Graphics } from 'pixi.js';
import type { Vector } from '../../../scenes/index.js';
import { cameraFromPanZoom, type Camera, type Rect } from '../../index.js';
import { AgentLayer } from './agentLayer.js';
import { FloorLayer } from './floorLayer.js';
import { OverlayLayer } from './overlayLayer.js';
import { TerrainLayer } from './terrainLayer.js';
import { WallLayer } from './wallLayer.js';

/** Pixels that the page's cards cover along each edge of a wide window. */
const COVERED = { left: 336, right: 16, top: 16, bottom: 64 };
const WIDE_WINDOW = 800;

/** Multisampling smooths only the markers, as the other layers smooth their own edges, and is slow in software. */
function hasGraphicsCard(): boolean {
  const gl = document.createElement('canvas').getContext('webgl');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const renderer = info ? String(gl!.getParameter(info.UNMASKED_RENDERER_WEBGL)) : '';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return !/swiftshader|llvmpipe|software/i.test(renderer);
}

/** The canvas, its camera and its layers. It draws only when asked. */
export class Stage {
  readonly floor = new FloorLayer();
  readonly terrain = new TerrainLayer();
  readonly walls = new WallLayer();
  /** What a scene draws of its own. */
  readonly props = new Graphics();
  readonly agents = new AgentLayer();
  readonly overlays = new OverlayLayer();
  readonly markers = new Graphics();
  readonly canvas: HTMLCanvasElement;
  readonly viewport: Viewport;
  private readonly app: Application<HTMLCanvasElement>;

  constructor(parent: HTMLElement) {
    const resolution = Math.min(devicePixelRatio, 2);
    const antialias = hasGraphicsCard();
    this.app = new Application({ resizeTo: parent, autoStart: false, autoDensity: true, resolution, antialias });
    this.canvas = parent.appendChild(this.app.view);

    const { renderer, screen, stage } = this.app;
    this.viewport = new Viewport({ screenWidth: screen.width, screenHeight: screen.height, events: renderer.events });
    this.viewport.wheel({ percent: 0.3 }).pinch().clampZoom({ minScale: 0.002, maxScale: 6 });
    this.viewport.interactiveChildren = false;
    this.setLeftButtonPans(false);
    renderer.on('resize', () => this.viewport.resize(screen.width, screen.height));

    const { floor, terrain, walls, props, agents, overlays, markers } = this;
    this.viewport.addChild(floor.mesh, terrain.sprite, walls.mesh, props, agents.mesh, overlays.graphics, markers);
    stage.addChild(this.viewport);
  }

  /** Pixels for each world unit. */
  get zoom(): number {
    return this.viewport.scale.x;
  }

  get view(): Rect {
    const { left, top, right, bottom } = this.viewport;
    return { minX: left, minY: top, maxX: right, maxY: bottom };
  }

  get camera(): Camera {
    const { left, top, screenWidth, screenHeight } = this.viewport;
    return cameraFromPanZoom({ x: left, y: top, zoom: this.zoom, width: screenWidth, height: screenHeight });
  }

  toWorld({ x, y }: Vector): Vector {
    return { x: this.viewport.left + x / this.zoom, y: this.viewport.top + y / this.zoom };
  }

  toScreen({ x, y }: Vector): Vector {
    return { x: (x - this.viewport.left) * this.zoom, y: (y - this.viewport.top) * this.zoom };
  }

  setLeftButtonPans(pans: boolean): void {
    this.viewport.drag({ mouseButtons: pans ? 'left middle' : 'middle', wheel: false });
  }

  panBy(pixelsX: number, pixelsY: number): void {
    this.viewport.position.set(this.viewport.x - pixelsX, this.viewport.y - pixelsY);
  }

  /** Fits the area into the part of the window that the cards leave free. */
  frame({ minX, minY, maxX, maxY }: Rect): void {
    const { screenWidth, screenHeight } = this.viewport;
    const { right, top, bottom } = COVERED;
    const left = screenWidth >= WIDE_WINDOW ? COVERED.left : right;
    const fit = Math.min((screenWidth - left - right) / (maxX - minX), (screenHeight - top - bottom) / (maxY - minY));
    this.viewport.setZoom(fit);
    this.viewport.moveCenter((minX + maxX) / 2, (minY + maxY) / 2);
    this.panBy((right - left) / 2, (bottom - top) / 2);
  }

  render(): void {
    this.app.render();
  }
}
