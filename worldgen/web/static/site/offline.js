// The service worker, which lies beside `index.html`. It keeps a whole version of the site, so that it works offline.
// All other files lie in a folder that is named after their content, so those of two versions cannot mix.

const VERSION = "{version}"; // The build fills this in.
const PAGE_PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const prefix = `worldgen ${scope} `; // Other sites on this host share its caches.
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(prefix));

async function keepThisVersion() {
  const names = Object.keys(await (await fetch(`${VERSION}/files.json`)).json());
  const cache = await caches.open(prefix + VERSION);
  await cache.addAll([...names, "files.json"].map((name) => `${VERSION}/${name}`));
  // The page comes last, so a cache that has it is complete. The one beside this script may be newer already.
  const page = /** @type {Response} */ (await cache.match(`${VERSION}/page.txt`));
  await cache.put(scope, new Response(await page.blob(), { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

// A new service worker takes over only when no tab runs an older version any more.
async function dropOlderVersions() {
  const names = await ownCaches();
  await Promise.all(names.slice(0, Math.max(names.indexOf(prefix + VERSION), 0)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Returns the host's page, or else the newest that is kept. @param {Request} request */
async function newestPage(request) {
  const fetched = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const timeout = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS));
  const response = await Promise.race([fetched.catch(() => null), timeout]);
  if (response && response.status < 400) return response;
  const kept = await Promise.all((await ownCaches()).map((cacheName) => caches.match(scope, { cacheName })));
  return kept.findLast(Boolean) ?? fetched;
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (!request.url.startsWith(scope) || request.method !== "GET") return;
  if (["", "index.html"].includes(path)) event.respondWith(newestPage(request));
  else event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
});
