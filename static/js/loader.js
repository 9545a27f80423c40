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

  function showSavedPosition() {
    try {
      const picture = ["", "#play"].includes(location.hash) && localStorage.getItem("kibitz-boot:pieces");
      const address = `url("data:image/svg+xml,${encodeURIComponent(picture)}")`;
      if (picture) document.querySelector(".boot-board").style.setProperty("--starting-pieces", address);
    } catch (blockedStorage) {
      // The starting position stays.
    }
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
  function loadPacked(name) {
    packed[name] = packed[name] || fetchPacked(name);
    packed[name].catch(() => delete packed[name]);
    return packed[name];
  }

  const load = async (name) => kibitzUnpack(await loadPacked(name));
  const loadSources = async () => JSON.parse(new TextDecoder().decode(await load("sources")));
  const snapshotIfBuilt = (get) => (manifest.payloads.snapshot ? get("snapshot") : undefined);
  let wasm;

  // A worker unpacks its own files, so that the page does not pause.
  async function spawn(kind) {
    const wanted =
      kind === "engine"
        ? { sources: loadSources(), wasm, snapshot: snapshotIfBuilt(loadPacked), library: loadPacked("library"),
            app: loadPacked("app"), engine: loadPacked("engine"), book: loadPacked("openings"),
            amateurBook: loadPacked("amateur-openings") }
        : { script: loadPacked("stockfish-script"), wasm: loadPacked("stockfish-wasm") };
    const values = await Promise.all(Object.values(wanted));
    const source = blobUrl(`${kibitzStartPython}
      ${kibitzUnpack}
      onunhandledrejection = ({ reason }) => reportError(reason);
      onmessage = ({ data }) => {
        for (const name in data) if (data[name] instanceof Uint8Array) data[name] = kibitzUnpack(data[name]);
        ({ ${kibitzWorkers[kind]} }).${kind}(data);
      };`);
    const worker = new Worker(source, { name: kind });
    worker.postMessage(Object.fromEntries(Object.keys(wanted).map((name, index) => [name, values[index]])));
    return worker;
  }

  async function start() {
    const counted = (promise, share) => promise && promise.then((value) => (advance(share), value));
    wasm = counted(load("wasm").then((bytes) => WebAssembly.compile(bytes)), 0.25);
    const snapshot = counted(snapshotIfBuilt(load), 0.35);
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
    self.WebAssembly && WebAssembly.Tag && self.HTMLDialogElement &&
    CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, red)") &&
    HTMLScriptElement.supports && HTMLScriptElement.supports("importmap");

  if (!manifest) {
    fail("Kibitz is not built yet", "Run “python3 run.py” in this folder once. After that, this page works offline.");
  } else if (!isRecent) {
    fail("This browser is too old for Kibitz", "It needs Chrome or Edge 112, Firefox 121 or Safari 16.4.");
  } else {
    self.kibitz = { load, spawn, failToStart, receive: (name, text) => receivers[name](text) };
    addEventListener("error", (event) => failToStart(event.error || event.message));
    addEventListener("unhandledrejection", (event) => {
      // PyScript opens databases of its own, which nothing here needs. A browser may block them.
      const reason = event.reason || {};
      const isOfDatabase = reason.name === "SecurityError" || reason.target instanceof IDBRequest;
      if (isOfDatabase) event.preventDefault();
      else failToStart(event.reason);
    });
    showSavedPosition();
    start().catch(failToStart);
  }
})();
