import type { Demo } from '../app/demo.js';
import type { Action } from '../scenes/types.js';
import { byId } from '../ui/dom.js';
import { erase, eraserPixels, paintWalls, spawn } from './brushes.js';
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
  { name: 'Erase', tip: 'Drag to erase walls', start: erase, ringPixels: eraserPixels },
  { name: 'Spawn', tip: 'Drag to add agents', start: spawn },
  { name: 'Pan', tip: 'Drag to move the view', start: pan },
  { name: 'Send', tip: 'Press where the selection should go, and drag the way that it should face', start: order },
];

/** The tool in hand. Every scene starts with the first. */
export class Toolbox {
  tool = TOOLS[0];
  readonly actions = TOOLS.map((tool, at): Action => ({
    code: `Digit${at + 1}`,
    name: tool.name,
    tip: tool.tip,
    run: () => this.choose(tool),
    isOn: () => this.tool === tool,
  }));

  constructor(demo: Demo) {
    demo.listeners.open.push(() => this.choose(TOOLS[0]));
  }

  private choose(tool: Tool): void {
    this.tool = tool;
    byId('stage').dataset.tool = tool.name.toLowerCase();
    byId('brush').hidden = true;
  }
}
