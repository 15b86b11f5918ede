// Finds or installs what the build needs. Downloads live in a per-user cache, so fresh clones reuse them.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ScriptError, findProgram, projectRoot, run, runAsScript, say } from './shell.mjs';

const cacheRoot = process.env.LIMBER_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'limber');
const conda = process.env.MAMBA_EXE ?? findProgram('micromamba', 'mamba', 'conda');
const OLDEST_EMSCRIPTEN = 4;

/** The releases in cmake/dependencies.cmake, as Debian ships them. */
const DEBIAN_SOURCES = [
  { name: 'imgui', version: '1.90.1+ds-1', sha256: 'ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c' },
  {
    name: 'meshoptimizer',
    version: '0.22+dfsg-1',
    sha256: 'eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470',
  },
];

/** @type {(data: string | Buffer) => string} */
const sha256 = (data) => createHash('sha256').update(data).digest('hex');

/**
 * A folder in the cache, filled once. An interrupted attempt is started again.
 * @param {string} name
 * @param {string} recipe a different recipe gets a different folder
 * @param {(folder: string) => Promise<unknown>} fill
 */
async function cached(name, recipe, fill) {
  const folder = join(cacheRoot, `${name}-${sha256(recipe).slice(0, 8)}`);
  const stamp = join(folder, '.complete');
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(cacheRoot, { recursive: true });
    await fill(folder);
    writeFileSync(stamp, recipe);
  }
  return folder;
}

/**
 * @param {string} name
 * @param {string[]} packages from conda-forge
 * @returns {Promise<string>} the prefix
 */
export function condaPrefix(name, packages) {
  return cached(name, packages.join(' '), async (folder) => {
    if (!conda) throw new ScriptError(`install micromamba (or conda), which is needed to fetch ${packages.join(', ')}`);
    say(`installing ${packages.join(', ')} into ${folder} (once)`);
    const args = ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages];
    await run(conda, args, { output: 'capture' });
  });
}

async function installNodePackages() {
  const stamp = join(projectRoot, 'node_modules', '.limber-lock');
  const lock = sha256(readFileSync(join(projectRoot, 'package-lock.json')));
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  say('installing npm packages');
  // The flags undo settings that an outer `npm pack --dry-run --json` or NODE_ENV would pass down.
  await run('npm', ['ci', '--include=dev', '--ignore-scripts', '--dry-run=false', '--json=false']);
  writeFileSync(stamp, lock);
}

/**
 * Downloads source packages with private apt state: nothing on the system changes, and no root is needed.
 * @param {string} apt a new folder, which gets that state and the archives
 * @param {string} suite
 * @param {string[]} wanted as `apt-get source` takes them
 * @returns {Promise<(name: string) => string>} gives the path of a package's upstream archive
 */
async function downloadFromDebian(apt, suite, wanted) {
  const uris = await run('apt-get', ['update', '--print-uris'], { output: 'capture' });
  const mirror = /^'(\S*\/debian)\/dists\//m.exec(uris)?.[1];
  if (!mirror) throw new ScriptError('apt has no Debian mirror');
  say(`fetching the sources of ${wanted.join(' and ')} from Debian (once)`);

  for (const part of ['lists/partial', 'cache', 'none']) mkdirSync(join(apt, part), { recursive: true });
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  writeFileSync(join(apt, 'sources.list'), `deb-src [signed-by=${keyring}] ${mirror} ${suite} main\n`);
  const state = Object.entries({
    'Etc::sourcelist': 'sources.list',
    'Etc::sourceparts': 'none',
    'State::lists': 'lists',
    Cache: 'cache',
  }).flatMap(([key, path]) => ['-o', `Dir::${key}=${join(apt, path)}`]);
  for (const command of [['update'], ['source', '--download-only', ...wanted]]) {
    await run('apt-get', ['-qq', ...state, ...command], { cwd: apt, output: 'capture' });
  }
  return (name) => {
    const archive = readdirSync(apt).find((file) => file.startsWith(name) && file.includes('.orig.tar'));
    if (!archive) throw new ScriptError(`Debian's ${name} has no upstream archive`);
    return join(apt, archive);
  };
}

/** @returns {Promise<Record<string, string>>} the folder of each of DEBIAN_SOURCES, by name */
async function debianSources() {
  const sources = await cached('sources', JSON.stringify(DEBIAN_SOURCES), async (folder) => {
    const wanted = DEBIAN_SOURCES.map(({ name, version }) => `${name}=${version}`);
    const archiveOf = await downloadFromDebian(join(folder, 'apt'), 'trixie', wanted);
    for (const source of DEBIAN_SOURCES) {
      if (sha256(readFileSync(archiveOf(source.name))) !== source.sha256)
        throw new ScriptError(`the ${source.name} archive does not have the expected checksum`);
      mkdirSync(join(folder, source.name));
      await run('tar', ['-xf', archiveOf(source.name), '-C', join(folder, source.name), '--strip-components=1']);
    }
    rmSync(join(folder, 'apt'), { recursive: true });
  });
  return Object.fromEntries(DEBIAN_SOURCES.map(({ name }) => [name, join(sources, name)]));
}

/**
 * Debian has ufbx only inside Godot's source. That package's version moves, so it has no fixed checksum: apt checks
 * Debian's signature, and src/io/fbx checks ufbx's version.
 * @returns {Promise<Record<string, string>>}
 */
async function debianUfbx() {
  const ufbx = await cached('ufbx', 'godot in forky', async (folder) => {
    const archiveOf = await downloadFromDebian(join(folder, 'apt'), 'forky', ['godot']);
    const members = ['--strip-components=3', '--wildcards', '*/thirdparty/ufbx/*'];
    await run('tar', ['-xf', archiveOf('godot'), '-C', folder, ...members]);
    rmSync(join(folder, 'apt'), { recursive: true });
  });
  return { ufbx };
}

/**
 * @param {string} what names the libraries
 * @param {() => Promise<Record<string, string>>} fetchFolders
 * @returns {Promise<string[]>} CMake arguments that spare FetchContent its downloads, where Debian can serve them
 */
async function sourceOverrides(what, fetchFolders) {
  try {
    const folders = Object.entries(await fetchFolders());
    return folders.map(([name, folder]) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=${folder}`);
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    say(`CMake will download ${what}, as Debian's source is not available (${error.message})`);
    return [];
  }
}

/** @typedef {{folders: string[], env: NodeJS.ProcessEnv, flags: string}} Emscripten */

/** @returns {Promise<Emscripten>} */
async function pinnedEmscripten() {
  const emscripten = await condaPrefix('emscripten', ['emscripten=4.0.9']);
  // That package depends on a Binaryen which is too old to link at -O3.
  const binaryen = await condaPrefix('binaryen', ['binaryen=121']);
  return { folders: [join(emscripten, 'bin')], env: { EM_BINARYEN_ROOT: binaryen }, flags: '-Wno-version-check' };
}

/**
 * The pinned release comes first, as sizes and speeds are measured with it.
 * @returns {Promise<Emscripten>}
 */
async function findEmscripten() {
  try {
    return await pinnedEmscripten();
  } catch (error) {
    const installed = findProgram('emcc');
    if (!(error instanceof ScriptError) || !installed) throw error;
    const printed = await run(installed, ['-dumpversion'], { output: 'capture' });
    const [version, major] = /^(\d+)\.\d+\.\d+/m.exec(printed) ?? [];
    if (!(Number(major) >= OLDEST_EMSCRIPTEN))
      throw new ScriptError(`${error.message}; the Emscripten on the PATH is older than ${OLDEST_EMSCRIPTEN}.0`);
    say(`using Emscripten ${version} from the PATH, as the pinned one is not available (${error.message})`);
    return { folders: [], env: {}, flags: '' };
  }
}

/**
 * @typedef {object} Toolchain
 * @property {NodeJS.ProcessEnv} env finds CMake and Ninja
 * @property {NodeJS.ProcessEnv} wasmEnv finds Emscripten as well
 * @property {string[]} cmakeArgs
 * @property {string} wasmLinkFlags
 */

/** @returns {Promise<Toolchain>} */
export async function setUp() {
  await installNodePackages();
  const [emscripten, ...overrides] = await Promise.all([
    findEmscripten(),
    sourceOverrides('Dear ImGui and meshoptimizer', debianSources),
    sourceOverrides('ufbx', debianUfbx),
  ]);
  const cmakeArgs = overrides.flat();
  /** @type {string[]} */
  const folders = [];
  if (conda || !findProgram('cmake') || !findProgram('ninja')) {
    const packages = ['cmake>=3.28', 'ninja', 'eigen=5.0.1', 'doctest=2.5.2', 'nlohmann_json=3.12.0'];
    const prefix = await condaPrefix('libraries', packages);
    folders.push(join(prefix, 'bin'));
    cmakeArgs.push(`-DCMAKE_PREFIX_PATH=${prefix}`);
  }
  const nodeTools = join(projectRoot, 'node_modules', '.bin');
  /** @type {(extra: string[]) => string} */
  const pathWith = (extra) => [...folders, ...extra, nodeTools, process.env.PATH].join(delimiter);
  return {
    env: { PATH: pathWith([]) },
    wasmEnv: { ...emscripten.env, PATH: pathWith(emscripten.folders) },
    cmakeArgs,
    wasmLinkFlags: emscripten.flags,
  };
}

await runAsScript(import.meta.url, setUp);
