// The page in WebKitGTK, which has Safari's engine. Without a display, run it under xvfb-run.
import { after } from 'node:test';
import { testMainPath } from '../browser/main-path.mjs';
import { startSite } from '../browser/support.mjs';
import { launchWebKit } from './webdriver.mjs';

const site = await startSite(launchWebKit);
after(() => site.stop());
testMainPath(site);
