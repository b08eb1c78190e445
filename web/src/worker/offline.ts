// The service worker. It keeps the page for use offline, and the decoder once that has been fetched.

// web/build writes these above the script.
declare const VERSION: string;
declare const FILES: string[];

const service = self as unknown as ServiceWorkerGlobalScope;
// Other pages on the same host have caches too.
const PREFIX = `gridcount ${service.registration.scope} `;
const opened = (): Promise<Cache> => caches.open(PREFIX + VERSION);

// A new version waits until the old one's pages are closed, so that none runs a mix of the two.
service.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(opened().then((cache) => cache.addAll(requests)));
});

service.addEventListener("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => service.clients.claim()));
});

service.addEventListener("fetch", (event) => {
  const respond = async (request: Request): Promise<Response> => {
    const cache = await opened();
    const kept = await cache.match(request, { ignoreSearch: true });
    if (kept) return kept;
    const response = await fetch(request, { cache: "no-cache" });
    if (response.ok && request.url.endsWith(".wasm")) event.waitUntil(cache.put(request, response.clone()));
    return response;
  };
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
