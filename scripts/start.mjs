// Sets up, builds, and serves the page on loopback.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from './build.mjs';
import { ScriptError, projectRoot, runAsScript } from './shell.mjs';
import { setUp } from './toolchain.mjs';

/** Any origin may read the files, as Share's element snippet needs: they are only the built site. */
export async function createSiteServer() {
  const { default: sirv } = await import('sirv'); // not there until the set-up has run
  /** @type {(response: import('node:http').ServerResponse) => void} */
  const setHeaders = (response) => void response.setHeader('Access-Control-Allow-Origin', '*');
  return createServer(sirv(join(projectRoot, 'site'), { dev: true, setHeaders }));
}

await runAsScript(import.meta.url, async () => {
  const port = Number(process.env.PORT || 8080);
  if (!Number.isInteger(port) || port < 0 || port > 65535)
    throw new ScriptError(`PORT must be a port number, but is "${process.env.PORT}"`);
  await build(await setUp());

  const server = await createSiteServer();
  await new Promise((resolve, reject) => {
    server.on('error', (error) => reject(new ScriptError(`${error.message}; choose another port with PORT`)));
    server.listen(port, '127.0.0.1', () => resolve(undefined));
  });
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Limber is at http://127.0.0.1:${address.port}/`);
});
