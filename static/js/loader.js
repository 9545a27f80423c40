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

  // Python cannot report its own end, and the page would go on looking alive.
  function reportDeath() {
    const make = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
    const dialog = make("dialog", "dialog", "");
    const [header, body, footer] = [make("header", "", ""), make("div", "dialog-body", ""), make("footer", "", "")];
    header.append(make("h2", "", "Kibitz has stopped"));
    body.append(make("p", "", "Something went badly wrong in this page. What was saved is safe. Reload to go on."));
    footer.append(Object.assign(make("button", "button primary", "Reload"), { onclick: () => location.reload() }));
    dialog.append(header, body, footer);
    dialog.setAttribute("aria-label", "Kibitz has stopped");
    dialog.onclose = () => dialog.showModal();
    document.body.append(dialog);
    dialog.showModal();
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

  let payloads, wasm;
  const loadSources = async () => JSON.parse(new TextDecoder().decode(await payloads.load("sources")));
  const snapshotIfBuilt = (get) => (manifest.payloads.snapshot ? get("snapshot") : undefined);

  // A worker unpacks its own files, so that the page does not pause.
  async function spawn(kind) {
    const { loadPacked, decoder } = payloads;
    const wanted =
      kind === "engine"
        ? { sources: loadSources(), wasm, snapshot: snapshotIfBuilt(loadPacked), library: loadPacked("library"),
            app: loadPacked("app"), engine: loadPacked("engine"), book: loadPacked("openings"),
            amateurBook: loadPacked("amateur-openings") }
        : { script: loadPacked("stockfish-script"), wasm: loadPacked("stockfish-wasm") };
    wanted.decoder = decoder;
    const values = await Promise.all(Object.values(wanted));
    const source = blobUrl(`${kibitzStartPython}
      ${kibitzUnpacker}
      onunhandledrejection = ({ reason }) => reportError(reason);
      onmessage = async ({ data: files }) => {
        const early = [];
        onmessage = ({ data }) => early.push(data);
        const names = Object.keys(files).filter((name) => files[name] instanceof Uint8Array);
        const buffers = names.map((name) => files[name].buffer);
        await kibitzUnpacker(files.decoder).then((unpack) => names.forEach((name) => (files[name] = unpack(files[name]))));
        await ({ ${kibitzWorkers[kind]} }).${kind}(files);
        // It has started, and a worker seldom collects garbage.
        buffers.push(...names.map((name) => files[name].buffer));
        for (const buffer of buffers) if (buffer.transfer && !buffer.detached) buffer.transfer(0);
        for (const name in files) delete files[name];
        for (const data of early) onmessage({ data });
      };`);
    const worker = new Worker(source, { name: kind });
    // Copies are handed over, because a message that holds the bytes itself is slow to be collected.
    const copies = values.map((value) => (value instanceof Uint8Array ? value.slice() : value));
    const buffers = copies.filter((value) => value instanceof Uint8Array).map(({ buffer }) => buffer);
    worker.postMessage(Object.fromEntries(Object.keys(wanted).map((name, index) => [name, copies[index]])), buffers);
    return worker;
  }

  async function start() {
    const { load, loadPacked, loadAtOnce } = payloads;
    const counted = (promise, share) => promise && promise.then((value) => (advance(share), value));
    wasm = counted(load("wasm").then((bytes) => WebAssembly.compile(bytes)), 0.25);
    const snapshotArrives = counted(snapshotIfBuilt(loadPacked), 0.45);
    // From a host, the zips follow what the first move needs. From a disk, nothing can be fetched at once.
    const loadZips = () => Promise.all(["library", "app"].map(loadPacked));
    const zipsIfNeeded = payloads.areHosted && snapshotArrives ? Promise.resolve() : loadZips();
    Promise.all([wasm, snapshotArrives, zipsIfNeeded]).catch(failToStart);
    const sources = await counted(loadSources(), 0.1);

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
    const files = { sources, wasm, takeSnapshot: () => snapshotIfBuilt(load), zipNamed: loadAtOnce };
    const python = zipsIfNeeded.then(() => kibitzStartPython(files));
    python.then(() => (advance(0.1), Promise.all([loadZips(), payloads.shrinkAfterStart()]))).catch(failToStart);
    python.then((pyodide) => (pyodide._api.on_fatal = reportDeath), () => {});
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

  // Pyodide's own minimum. Of the browsers before it, only Chrome 102 to 111 have all of these.
  const isRecent =
    self.WebAssembly && WebAssembly.Tag && "inert" in HTMLElement.prototype &&
    HTMLScriptElement.supports && HTMLScriptElement.supports("importmap") &&
    !/Chrome\/(10\d|11[01])\./.test(navigator.userAgent);

  if (!manifest) {
    fail("Kibitz is not built yet", "Run “python3 run.py” in this folder once. After that, this page works offline.");
  } else if (!isRecent) {
    fail("This browser is too old for Kibitz", "It needs Chrome or Edge 112, Firefox 112 or Safari 16.4.");
  } else {
    payloads = kibitzPayloads(manifest);
    self.kibitz = { load: payloads.load, receive: payloads.receive, spawn, failToStart };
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
