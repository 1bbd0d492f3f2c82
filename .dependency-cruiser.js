/** The folders of src, from the bottom up. Those on one line know nothing of each other. See docs/architecture.md. */
const LAYERS = [
  ['base'],
  ['kernel'],
  ['level', 'threads', 'formation'],
  ['routing', 'agents', 'maps'],
  ['orders', 'mass'],
  ['components'],
  ['crowd'],
  ['save', 'systems', 'commands'],
  ['api', 'debug'],
  ['actor'],
  ['render'],
];

const layerRules = LAYERS.flatMap((folders, height) =>
  folders.map((folder) => ({
    name: `${folder}-imports-only-from-below`,
    severity: 'error',
    from: { path: `^src/${folder}/` },
    to: { path: '^src/[^/]+/', pathNot: `^src/(${[folder, ...LAYERS.slice(0, height).flat()].join('|')})/` },
  })),
);

export default {
  forbidden: [
    { name: 'no-circle-of-files', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'no-circle-of-folders',
      severity: 'error',
      scope: 'folder',
      from: { path: '^src/' },
      to: { circular: true },
    },
    { name: 'no-unresolved-import', severity: 'error', from: {}, to: { couldNotResolve: true, path: '^[.]' } },
    {
      name: 'no-bitecs-below-components',
      severity: 'error',
      from: { path: `^src/(${LAYERS.slice(0, 5).flat().join('|')})/` },
      to: { path: 'bitecs' },
    },
    {
      name: 'mass-engine-only-through-movement',
      severity: 'error',
      from: { pathNot: '^src/mass/(movement[.]ts|engine/|nav/|classes/)' },
      to: { path: '^src/(mass/(engine|nav)/|routing/chase[.]ts)' },
    },
    ...layerRules,
  ],
  options: { tsPreCompilationDeps: true, tsConfig: { fileName: 'tsconfig.json' }, doNotFollow: 'node_modules' },
};
