// Builds Limber when it is installed from git, for which npm runs `npm install` in a clone. A plain install in a
// checkout builds nothing. This is the `postprepare` script, as npm warns whoever installs a tarball that has `prepare`.
import { build } from './build.mjs';
import { runAsScript } from './shell.mjs';
import { setUp } from './toolchain.mjs';

await runAsScript(import.meta.url, async () => {
  // npm sets this only for the install in such a clone.
  if (process.env._PACOTE_NO_PREPARE_) await build(await setUp());
});
