// Starts Pyodide from files held in memory. The page and the engine's worker both run this function,
// the worker from its source text, so it must refer to nothing outside itself.
// `takeSnapshot` gives a promise of the snapshot, if the build has one. `zipNamed` gives its bytes at once.
async function kibitzStartPython({ sources, wasm, takeSnapshot, zipNamed }) {
  // Keeps Pyodide off WebAssembly's switched stacks, which we do not need. Chromium's memory sampling
  // can read past the end of one, and that crashes the tab.
  delete WebAssembly.Suspending;
  delete WebAssembly.Suspender;

  let snapshot = takeSnapshot();
  const hasSnapshot = Boolean(snapshot);
  const run = (name) => new Function(`"use strict";${sources[name]}`)();
  const loadPyodide = run("pyodide");
  const createModule = run("interpreter");

  // Pyodide fetches these two itself, which file:// forbids.
  const indexURL = "https://pyodide.invalid/";
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  const dataAddress = 3 << 20;
  let initialData;
  self.fetch = async (url, ...rest) => {
    if (!String(url).startsWith(indexURL)) return fetch(url, ...rest);
    return new Response(String(url).endsWith(".zip") && !hasSnapshot ? zipNamed("library") : "");
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const module = await wasm;
    const instance = await WebAssembly.instantiate(module, imports);
    if (hasSnapshot) initialData = new Uint32Array(instance.exports.memory.buffer, dataAddress, 1 << 18).slice();
    return { module, instance };
  };

  // tools/build/pyodide_job.mjs gives the layout. Pyodide gets only its header, so empty pages stay untouched.
  async function createPyodideModule(settings) {
    const module = await createModule(settings);
    if (!hasSnapshot) return module;
    const bytes = await snapshot;
    const [dataAt, heapAt, heapAddress] = new Uint32Array(bytes.buffer, 0, 3);
    const changes = new Uint32Array(bytes.buffer, dataAt, initialData.length);
    for (let index = 0; index < changes.length; index++) initialData[index] ^= changes[index];
    // Python calls through a trampoline that only browsers with WebAssembly GC have, so this word stays ours.
    const trampolineAt = (module.__PyRuntime + module.HEAPU32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
    const trampoline = module.HEAPU32[trampolineAt];
    module.HEAPU32.set(initialData, dataAddress / 4);
    module.HEAPU32[trampolineAt] = trampoline;
    module.HEAPU8.set(bytes.subarray(heapAt), heapAddress);
    if (bytes.buffer.transfer) bytes.buffer.transfer(0); // frees it now: a worker seldom collects garbage
    snapshot = initialData = undefined;
    return module;
  }
  const header = (bytes) => bytes.slice(12, new Uint32Array(bytes.buffer, 0, 1)[0]);
  const python = await loadPyodide({
    indexURL,
    createPyodideModule,
    lockFileContents: sources["pyodide-lock.json"],
    _loadSnapshot: snapshot && snapshot.then(header),
  });
  self.fetch = fetch;

  // A zip is held weakly, and unpacked again if an import finds it gone.
  function writeZip(path, name) {
    let held;
    function get() {
      const bytes = (held && held.deref()) || zipNamed(name);
      held = new WeakRef(bytes);
      return bytes;
    }
    const usedBytes = get().length;
    python.FS.writeFile(path, "");
    Object.defineProperty(Object.assign(python.FS.lookupPath(path).node, { usedBytes }), "contents", { get });
  }
  if (hasSnapshot) {
    python.pyimport("app.browser.snapshot").wake(writeZip);
  } else {
    writeZip("/app.zip", "app");
    python.pyimport("sys").path.insert(0, "/app.zip");
  }
  return python;
}
