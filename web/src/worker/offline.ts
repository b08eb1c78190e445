// The service worker, which caches the page for offline use. The large files (the samples and the full module) are
// cached later, when the page asks.

/** A checksum of this release's files. web/build defines it above this script. */
declare const VERSION: string;

/**
 * Every file's path, with an integrity hash for code so that another release's is rejected. web/build defines it too.
 */
declare const INTEGRITY: Record<string, string>;

const FILES = Object.keys(INTEGRITY);

const isLargeFile = (file: string): boolean => /\/(samples\/[^/]*|full_bg\.wasm)$/.test(file);
const uncachedRequest = (file: string): Request => new Request(file, { cache: "no-cache", integrity: INTEGRITY[file] });

const service = self as unknown as ServiceWorkerGlobalScope;

/** The start of this page's cache names. Other pages on the same host have caches too. */
const CACHE_PREFIX = `gridcount ${service.registration.scope} `;
const openCache = (): Promise<Cache> => caches.open(CACHE_PREFIX + VERSION);

// A new version waits until the old one's pages are closed, so that none runs a mix of the two.
service.addEventListener("install", (event) => {
  const install = async (): Promise<void> => {
    // If the old version works offline, so must this one before it takes over.
    const wasFullyCached = await caches.match("worker/wasm/full_bg.wasm");
    await (await openCache()).addAll(FILES.filter((file) => wasFullyCached || !isLargeFile(file)).map(uncachedRequest));
  };
  event.waitUntil(install());
});

service.addEventListener("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => service.clients.claim()));
});

/** Answers from the cache, or else from the network. A large file is cached when it is first fetched. */
async function respond(request: Request, event: ExtendableEvent): Promise<Response> {
  const cache = await openCache();
  const cached = await cache.match(request, { ignoreSearch: true });
  if (cached) return cached;
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok && isLargeFile(request.url)) event.waitUntil(cache.put(request, response.clone()));
  return response;
}

service.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request, event));
});

// Any message asks for the large files to be cached. The reply says that the whole page now works offline.
service.addEventListener("message", (event) => {
  const cacheLargeFiles = async (cache: Cache): Promise<void> => {
    await Promise.all(
      FILES.filter(isLargeFile).map(async (file) => (await cache.match(file)) ?? cache.add(uncachedRequest(file))),
    );
    event.source?.postMessage(null);
  };
  event.waitUntil(openCache().then(cacheLargeFiles));
});
