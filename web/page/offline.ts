// The service worker. It asks the server first, so that the page is never stale, and keeps a copy for when it cannot.

/** The build supplies these. The name changes with the files' contents, which makes browsers install this afresh. */
declare const FILES: string[];
declare const CACHE_NAME: string;

/** How long the server may send nothing. One that is slow but keeps sending is waited for. */
const PATIENCE_MILLISECONDS = 3000;

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = globalThis as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};
const folder = new URL('./', location.href).href;
const prefix = `limber ${folder} `;
const urls = FILES.map((file) => new URL(file, folder).href);

worker.addEventListener('install', (event) => {
  const fresh = urls.map((url) => new Request(url, { cache: 'no-cache' }));
  const stored = caches.open(prefix + CACHE_NAME).then((cache) => cache.addAll(fresh));
  event.waitUntil(stored.then(() => worker.skipWaiting()));
});

worker.addEventListener('activate', (event) => {
  const dropOld = async (): Promise<void> => {
    for (const name of await caches.keys())
      if (name.startsWith(prefix) && name !== prefix + CACHE_NAME) await caches.delete(name);
    await worker.clients.claim();
  };
  event.waitUntil(dropOld());
});

/** The server's whole answer. This throws if that is a failure, or if the server falls silent before the end of it. */
async function answerOfServer(request: Request): Promise<Response> {
  const life = new AbortController();
  const wait = (): number => setTimeout(() => life.abort(), PATIENCE_MILLISECONDS);
  let timer = wait();
  try {
    const response = await fetch(request, { signal: life.signal });
    // A call for a password, or a refusal, is for the user to see.
    if (response.status >= 404) throw new Error(`HTTP ${response.status}`);
    const reader = response.clone().body?.getReader();
    do {
      clearTimeout(timer);
      timer = wait();
    } while (reader && !(await reader.read()).done);
    return response;
  } finally {
    clearTimeout(timer);
  }
}

/** Once one file has come from the copy, the rest do until the next page load. They match it, and need not wait. */
let isServerDown = false;

async function answer(request: Request, url: string): Promise<Response> {
  if (request.mode === 'navigate') isServerDown = false;
  const copy = await caches.match(url, { cacheName: prefix + CACHE_NAME, ignoreVary: true }).catch(() => undefined);
  if (!copy) return fetch(request);
  if (isServerDown) return copy;
  return answerOfServer(request).catch(() => {
    isServerDown = true;
    return copy;
  });
}

worker.addEventListener('fetch', (event) => {
  const url = event.request.url.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');
  if (event.request.method === 'GET' && urls.includes(url)) event.respondWith(answer(event.request, url));
});

export {};
