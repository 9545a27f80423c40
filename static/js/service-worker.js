// Keeps one whole version of the site for offline use. The build puts VERSION and FILES above this text.
// A new version takes over once all of it has arrived, and shows at the next start. A page that is
// already open goes on with its own version: payloads are named by content, and old ones stay until then.
const PREFIX = `kibitz ${registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  for (const file of FILES) {
    const isPayload = file.startsWith("payloads/");
    const response = (isPayload && (await caches.match(file))) || (await fetch(file, { cache: isPayload ? "default" : "no-cache" }));
    // A host that is being updated can serve files of two versions. The browser tries again later.
    const isStale = file === "./" && !(await response.clone().text()).includes(VERSION);
    if (!response.ok || isStale) throw new Error(`${file} of version ${VERSION} is not there`);
    // A browser refuses to show a page from a response that was redirected, so it is kept without that mark.
    await cache.put(file, response.redirected ? new Response(response.body, response) : response);
  }
  await skipWaiting();
}

async function answer(request) {
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  const isPage = request.mode === "navigate" && (path === "" || path === "index.html");
  const current = await caches.match(isPage ? "./" : request, { cacheName: CACHE });
  return current || (path.startsWith("payloads/") && (await caches.match(request))) || fetch(request);
}

async function dropOldVersions(versionOfPage) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const isAlone = pages.filter((page) => page.url.startsWith(registration.scope)).length === 1;
  if (versionOfPage !== VERSION || !isAlone || registration.installing || registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(dropOldVersions(event.data)));
addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
