// npm runs this before packing, and when Limber is installed from git. A plain install in a checkout builds nothing.
import { build } from './build.mjs';
import { projectRoot, runAsScript } from './shell.mjs';
import { setUp } from './toolchain.mjs';

await runAsScript(import.meta.url, async () => {
  // npm runs this script when packing even under --ignore-scripts.
  if (process.env.npm_config_ignore_scripts === 'true') return;
  const isInstalling = ['install', 'ci'].includes(process.env.npm_command ?? '');
  if (!isInstalling || process.env.INIT_CWD !== projectRoot) await build(await setUp());
});
