// Installs what is missing on a fresh machine: the npm packages and, with --browsers, those that the tests drive.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const REPOSITORY = fileURLToPath(new URL('..', import.meta.url));
const BROWSERS = [
  { debianPackage: 'chromium', variable: 'CHROMIUM', commands: ['chromium', 'chromium-browser', 'google-chrome'] },
  { debianPackage: 'firefox-esr', variable: 'FIREFOX', commands: ['firefox-esr'] },
];

function isOnPath(command) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, command)));
}

function installPackages() {
  // npm writes this file last, so an interrupted install is repeated.
  if (existsSync(join(REPOSITORY, 'node_modules/.package-lock.json'))) return;
  // Without scripts, as `prepare` would build the package, which neither the demo nor the tests wait for.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { cwd: REPOSITORY, stdio: 'inherit' });
}

function runApt(...args) {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
  if (process.getuid() !== 0) command.unshift('sudo');
  console.log(command.join(' '));
  execFileSync(command[0], command.slice(1), { stdio: ['inherit', 'ignore', 'inherit'] });
}

function installBrowsers() {
  const missing = BROWSERS.filter(({ variable, commands }) => !process.env[variable] && !commands.some(isOnPath));
  if (missing.length === 0) return;
  const packages = missing.map((browser) => browser.debianPackage);
  try {
    if (!isOnPath('apt-get')) throw new Error('this system has no apt-get');
    runApt('update');
    runApt('install', '--yes', '--no-install-recommends', ...packages);
  } catch (error) {
    const variables = missing.map((browser) => browser.variable);
    console.error(`The tests need ${packages.join(' and ')}, which could not be installed: ${error.message}.`);
    console.error(`Put each on PATH, or give its path in ${variables.join(' and ')}, and run the tests again.`);
    process.exit(1);
  }
}

installPackages();
if (process.argv.includes('--browsers')) installBrowsers();
