// The service worker. It keeps the page for use offline. The samples and the full module follow when the page asks.

// web/build writes these above the script.
declare const VERSION: string;
/** Each file, and the integrity of those that are code. That keeps out the code of another release. */
declare const INTEGRITY: Record<string, string>;

const FILES = Object.keys(INTEGRITY);

const isHeavy = (file: string): boolean => /\/(samples\/[^/]*|full_bg\.wasm)$/.test(file);
const fresh = (file: string): Request => new Request(file, { cache: "no-cache", integrity: INTEGRITY[file] });

const service = self as unknown as ServiceWorkerGlobalScope;
// Other pages on the same host have caches too.
const PREFIX = `gridcount ${service.registration.scope} `;
const opened = (): Promise<Cache> => caches.open(PREFIX + VERSION);

// A new version waits until the old one's pages are closed, so that none runs a mix of the two.
service.addEventListener("install", (event) => {
  const install = async (): Promise<void> => {
    // If the old version works offline, so must this one before it takes over.
    const wasWhole = await caches.match("worker/wasm/full_bg.wasm");
    await (await opened()).addAll(FILES.filter((file) => wasWhole || !isHeavy(file)).map(fresh));
  };
  event.waitUntil(install());
});

service.addEventListener("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => service.clients.claim()));
});

async function respond(request: Request, event: ExtendableEvent): Promise<Response> {
  const cache = await opened();
  const kept = await cache.match(request, { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok && isHeavy(request.url)) event.waitUntil(cache.put(request, response.clone()));
  return response;
}

service.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request, event));
});

// The reply says that all of the page is kept.
service.addEventListener("message", (event) => {
  const complete = async (cache: Cache): Promise<void> => {
    await Promise.all(FILES.filter(isHeavy).map(async (file) => (await cache.match(file)) ?? cache.add(fresh(file))));
    event.source?.postMessage(null);
  };
  event.waitUntil(opened().then(complete));
});
