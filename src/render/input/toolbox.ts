import type { Demo } from '../app/demo.js';
import type { Action } from '../scenes/types.js';
import { byId } from '../ui/dom.js';
import { brushPixels, erase, paintTerrain, paintWalls, spawn } from './brushes.js';
import { order, pan, select, type StartGesture } from './gestures.js';

/** What the left button or one finger does. */
export interface Tool {
  name: string;
  tip: string;
  start: StartGesture;
  /** The radius of the ring that shows its reach. */
  ringPixels?(isTouch: boolean): number;
}

const TOOLS: Tool[] = [
  { name: 'Select', tip: 'Drag over agents to select them', start: select },
  { name: 'Wall', tip: 'Drag to paint walls', start: paintWalls },
  { name: 'Erase', tip: 'Drag to erase walls, roads and swamps', start: erase, ringPixels: brushPixels },
  { name: 'Spawn', tip: 'Drag to add agents', start: spawn },
  { name: 'Pan', tip: 'Drag to move the view', start: pan },
  { name: 'Send', tip: 'Press where the selection should go, and drag the way that it should face', start: order },
];

const TERRAIN_TOOLS: Tool[] = [
  { name: 'Road', tip: 'Drag to paint fast ground', start: paintTerrain('road'), ringPixels: brushPixels },
  { name: 'Swamp', tip: 'Drag to paint slow ground', start: paintTerrain('swamp'), ringPixels: brushPixels },
];

/** The tool in hand. Every scene starts with the first. */
export class Toolbox {
  tool = TOOLS[0];
  readonly actions = TOOLS.map((tool) => this.actionFor(tool));
  /** Offered only in a scene that has terrain to paint. */
  readonly terrainActions = TERRAIN_TOOLS.map((tool) => this.actionFor(tool));

  constructor(private readonly demo: Demo) {
    const begin = (): void => {
      this.choose(TOOLS[0]);
      byId('terrain').hidden = !demo.playing.run.terrainCanvas;
    };
    demo.listeners.open.push(begin);
    begin();
  }

  private actionFor(tool: Tool): Action {
    return {
      code: `Digit${[...TOOLS, ...TERRAIN_TOOLS].indexOf(tool) + 1}`,
      name: tool.name,
      tip: tool.tip,
      run: () => this.choose(tool),
      isOn: () => this.tool === tool,
    };
  }

  private choose(tool: Tool): void {
    if (TERRAIN_TOOLS.includes(tool) && !this.demo.playing.run.terrainCanvas) return;
    this.tool = tool;
    byId('stage').dataset.tool = tool.name.toLowerCase();
    byId('brush').hidden = true;
  }
}
