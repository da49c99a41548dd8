// The service worker. It keeps a copy of the whole site, for when the network fails.
//
// The build lists the site in files.json, and adds a digest to this file, so that browsers renew the copy.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `ninefold ${worker.registration.scope}`;

async function copySite() {
  /** @type {string[]} */
  const files = await (await fetch("files.json", { cache: "no-cache" })).json();
  // It stores all or none, so the copy is never a mix of two releases.
  await (
    await caches.open(CACHE)
  ).addAll(["./", ...files].map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  try {
    return await fetch(request);
  } catch (error) {
    return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? Promise.reject(error);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(copySite()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
