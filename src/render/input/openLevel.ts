import type { Demo } from '../app/demo.js';
import type { Choice, DemoScene } from '../scenes/types.js';
import { showChoices } from '../ui/sceneCard.js';
import { chooseLevel, type LevelFile } from '../levels/formats.js';

const DESCRIPTION = 'Drag over some agents to select them, then right-click anywhere on the level.';

function showFailure({ messages }: Demo, name: string, error: unknown): void {
  messages.showError(`${name}: ${error instanceof Error ? error.message : String(error)}`);
}

async function play(demo: Demo, name: string, level: LevelFile, picks: number[]): Promise<void> {
  const choices = level.settings.map((setting, at): Choice => ({
    ...setting,
    selected: picks[at],
    choose: (option) =>
      void play(
        demo,
        name,
        level,
        picks.map((pick, other) => (other === at ? option : pick)),
      ),
  }));
  try {
    const fill = await level.read(picks);
    const setUp: DemoScene['setUp'] = (context) => ({ ...fill(context), choices });
    demo.open({ id: name, title: name, group: 'Files', description: DESCRIPTION, setUp });
  } catch (error) {
    showFailure(demo, name, error);
    // Another layer or axis may do, so the choices are offered though the level is not open.
    if (choices.length > 0) showChoices(choices, `Try another way to read ${name}:`);
  }
}

/** Opens the level among the files. If that fails, it says why, and the scene that was playing goes on. */
export async function openLevel(demo: Demo, files: File[]): Promise<void> {
  const chosen = await chooseLevel(files).catch((error) => demo.messages.showError(error));
  if (!chosen) return;
  const level = await chosen.parse().catch((error) => showFailure(demo, chosen.name, error));
  if (level)
    await play(
      demo,
      chosen.name,
      level,
      level.settings.map(() => 0),
    );
}
