// What each entry point downloads.
import { gzippedKilobytes } from '../../scripts/bundle.mjs';
import { heading, report } from './report.mjs';

heading('Size, gzipped, with the wasm');
report('limber/solver', gzippedKilobytes('solver.js', 'limber-solver.wasm'), ' kB', { most: 170 });
report('limber', gzippedKilobytes('index.js', 'limber.wasm'), ' kB', { most: 450 });
report('what its first load() adds', gzippedKilobytes('deferred-code.js'), ' kB', {});
const page = ['index.html', 'page.css', 'icon.svg', 'page.js', 'element.js', 'limber-viewer.wasm'];
report("the page's first load", gzippedKilobytes(...page), ' kB', { most: 900 });
