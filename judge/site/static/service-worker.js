// Answers from a copy of the whole site. The values in braces are filled in when the site is written.

const PREFIX = `minejudge ${registration.scope} `;
const CACHE = PREFIX + {{ version|tojson }};
const FILES = {{ files|tojson }};

addEventListener("install", (event) => event.waitUntil(copySite()));
addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
addEventListener("message", (event) => event.waitUntil(event.data === "check" ? check(event.source) : skipWaiting()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function copySite() {
  const cache = await caches.open(CACHE);
  const copy = async (name) => {
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${name} could not be fetched`);
    // As a new response, since some hosts redirect index.html, and a browser refuses that from a cache.
    await cache.put(name, new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(FILES.map(copy));
}

// Tells a page whether the copy is whole, and makes it again if it is not.
async function check(page) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  if (FILES.some((name) => !kept.has(new URL(name, location).href))) {
    page.postMessage({ isWhole: false });
    await copySite(); // without a network it fails, and the page has been told the truth
  }
  page.postMessage({ isWhole: true });
}

async function dropOlderCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  const cache = await caches.open(CACHE);
  return (await cache.match(address === registration.scope ? "index.html" : address)) ?? fetch(request);
}
