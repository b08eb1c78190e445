// A static server for the built page in web/dist, reachable from this machine only. Usage: node web/serve.js [PORT]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("dist", import.meta.url));
const MIME_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".webmanifest": "application/manifest+json",
};

/** Starts the server. Port 0 picks any free port. `base` is the URL path under which the page appears. */
export function serve(port, base = "/") {
  const server = createServer(async (request, response) => {
    // Parsing resolves every "..", and nothing is unescaped afterwards.
    const path = new URL(`http://localhost${request.url}`).pathname.replace(/\/$/, "/index.html");
    const body = path.startsWith(base) && (await readFile(join(DIST, path.slice(base.length))).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": (body && MIME_TYPES[extname(path)]) || "text/plain" });
    response.end(body || "not found");
  });
  return new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve(server)));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const server = await serve(Number(process.argv[2] ?? 8000));
  console.log(`Open http://localhost:${server.address().port}/`);
}
