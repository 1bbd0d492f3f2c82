import { defineConfig } from 'vite';

// Only for this repository, whose demo holds the name pixi.js for version 7. A game needs no setting.
export default defineConfig({ resolve: { alias: { 'pixi.js': 'pixi8' } } });
