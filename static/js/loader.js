// Starts PyScript with no request but classic scripts, which is all that file:// allows.
// docs/developers/architecture.md explains the route. Written without recent syntax, so that an old browser
// gets as far as the message that says so.
(function () {
  "use strict";
  const manifest = self.kibitzManifest;
  const byId = (id) => document.getElementById(id);
  const blobUrl = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const absolute = (path) => new URL(String(path), location.href).href;

  function fail(title, message) {
    if (!byId("boot")) return;
    byId("boot-title").textContent = title;
    byId("boot-message").textContent = message;
    byId("boot-progress").hidden = true;
  }

  function failToStart(error) {
    const cause = String((error && error.message) || error).trim().split("\n").pop();
    fail("Kibitz could not start", `Reload the page to try again. Your games are safe. Cause: ${cause}`);
  }

  function advance(share) {
    if (byId("boot-progress")) byId("boot-progress").value += share;
  }

  function decodeBase64(text) {
    if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  }

  const receivers = {};
  const packed = {};

  function fetchPacked(name) {
    return new Promise((resolve, reject) => {
      const inline = byId(`payload-${name}`); // the single-file build
      if (inline) return resolve(inline.textContent);
      const script = document.createElement("script");
      receivers[name] = resolve;
      script.src = manifest.payloads[name];
      script.onload = script.onerror = () => {
        script.remove();
        delete receivers[name];
        reject(new Error(`the file ${manifest.payloads[name]} is missing or damaged`));
      };
      document.head.append(script);
    }).then(decodeBase64);
  }

  // Payloads are kept packed, at a fraction of their size, because workers need them again.
  async function open(name, type) {
    packed[name] = packed[name] || fetchPacked(name);
    try {
      const stream = new Response(await packed[name]).body.pipeThrough(new DecompressionStream("gzip"));
      return new Response(stream, { headers: { "Content-Type": type || "application/octet-stream" } });
    } catch (error) {
      delete packed[name];
      throw error;
    }
  }

  const load = async (name) => new Uint8Array(await (await open(name)).arrayBuffer());
  const loadSources = async () => (await open("sources")).json();
  const loadSnapshot = () => (manifest.payloads.snapshot ? load("snapshot") : undefined);
  let wasm;

  async function spawn(kind) {
    const wanted =
      kind === "engine"
        ? { sources: loadSources(), wasm, snapshot: loadSnapshot(), library: load("library"), app: load("app"),
            engine: load("engine"), book: load("openings"), amateurBook: load("amateur-openings") }
        : { script: load("stockfish-script"), wasm: load("stockfish-wasm") };
    const values = await Promise.all(Object.values(wanted));
    const files = Object.fromEntries(Object.keys(wanted).map((name, index) => [name, values[index]]));
    const source = blobUrl(`${kibitzStartPython}
      onunhandledrejection = ({ reason }) => reportError(reason);
      onmessage = ({ data }) => ({ ${kibitzWorkers[kind]} }).${kind}(data);`);
    const worker = new Worker(source, { name: kind });
    worker.postMessage(files, values.filter((value) => value instanceof Uint8Array).map((bytes) => bytes.buffer));
    return worker;
  }

  async function start() {
    const counted = (promise, share) => promise && promise.then((value) => (advance(share), value));
    wasm = counted(WebAssembly.compileStreaming(open("wasm", "application/wasm")), 0.25);
    const snapshot = counted(loadSnapshot(), 0.35);
    const files = { wasm, snapshot, library: counted(load("library"), 0.05), app: counted(load("app"), 0.05) };
    Promise.all(Object.values(files)).catch(failToStart);
    const sources = (files.sources = await counted(loadSources(), 0.1));

    const imports = {};
    for (const name of Object.keys(sources)) {
      if (name.startsWith("pyscript/")) imports[name] = blobUrl(sources[name]);
    }
    imports[absolute("static/build/pyodide.mjs")] = blobUrl(
      `export const version = "${manifest.pyodide}", loadPyodide = kibitz.python;`,
    );
    const map = Object.assign(document.createElement("script"), { type: "importmap", nonce: "kibitz" });
    map.textContent = JSON.stringify({ imports });
    document.head.append(map);

    // Only now: Firefox refuses an import map once any module has begun to load.
    const python = kibitzStartPython(files);
    python.then(() => advance(0.1), failToStart);
    kibitz.python = () => python;

    const answers = {};
    for (const path of ["pyscript.toml", "app/main.py"]) answers[absolute(path)] = sources[path];
    const { fetch } = self;
    self.fetch = (url, ...rest) =>
      absolute(url) in answers ? Promise.resolve(new Response(answers[absolute(url)])) : fetch(url, ...rest);

    const core = Object.assign(document.createElement("script"), { type: "module", src: imports["pyscript/core.js"] });
    core.onerror = () => failToStart("PyScript did not load");
    document.head.append(core);
  }

  // Pyodide needs Chrome 112 and Safari 16.4, and the style sheet's :has() needs Firefox 121.
  const isRecent =
    self.WebAssembly && WebAssembly.Tag && self.DecompressionStream && self.HTMLDialogElement &&
    CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, red)") &&
    HTMLScriptElement.supports && HTMLScriptElement.supports("importmap");

  if (!manifest) {
    fail("Kibitz is not built yet", "Run “python3 run.py” in this folder once. After that, this page works offline.");
  } else if (!isRecent) {
    fail("This browser is too old for Kibitz", "It needs Chrome or Edge 112, Firefox 121 or Safari 16.4.");
  } else {
    self.kibitz = { load, spawn, failToStart, receive: (name, text) => receivers[name](text) };
    addEventListener("error", (event) => failToStart(event.error || event.message));
    addEventListener("unhandledrejection", (event) => failToStart(event.reason));
    start().catch(failToStart);
  }
})();
