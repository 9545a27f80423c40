// Starts Pyodide from files held in memory. The page and the engine's worker both run this function,
// the worker from its source text, so it must refer to nothing outside itself.
async function kibitzStartPython({ sources, wasm, snapshot, library, app }, options = {}) {
  // Keeps Pyodide off WebAssembly's switched stacks, which we do not need. Chromium's memory sampling
  // can read past the end of one, and that crashes the tab.
  delete WebAssembly.Suspending;
  delete WebAssembly.Suspender;

  const importText = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    importText(sources["pyodide.mjs"]),
    importText(sources["pyodide.asm.mjs"]),
  ]);

  // Pyodide fetches these two itself, which file:// forbids.
  const indexURL = "https://pyodide.invalid/";
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url, ...rest) => {
    if (!String(url).startsWith(indexURL)) return fetch(url, ...rest);
    return new Response(String(url).endsWith(".zip") ? await library : "");
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const module = await wasm;
    const instance = await WebAssembly.instantiate(module, imports);
    if (snapshot) {
      // The snapshot ships as its difference from the memory that the module itself brings.
      const { buffer } = await snapshot;
      const heap = new Uint32Array(buffer, new Uint32Array(buffer)[1]);
      const initial = new Uint32Array((instance.exports.memory || imports.env.memory).buffer, 0, 1 << 20);
      for (let index = 0; index < initial.length; index++) heap[index] ^= initial[index];
    }
    return { module, instance };
  };

  const python = await loadPyodide({
    ...options,
    indexURL,
    createPyodideModule,
    lockFileContents: sources["pyodide-lock.json"],
    _loadSnapshot: snapshot,
  });
  self.fetch = fetch;
  python.FS.writeFile("/app.zip", await app);
  // A snapshot freezes the state of `random`. Nothing is imported from the working folder.
  python.runPython(`import random, sys
random.seed()
sys.path[:] = ["/app.zip", *(path for path in sys.path if path.endswith(".zip") and path != "/app.zip")]`);
  return python;
}
