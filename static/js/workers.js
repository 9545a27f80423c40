// How each engine starts inside its worker, given the files of the worker's first message.
// After that, both exchange lines of UCI text. They run from their source text, like python.js.
const kibitzWorkers = {
  async engine(files) {
    self.importScripts = undefined; // Pyodide refuses a classic worker, and file:// allows no other
    const early = [];
    self.onmessage = ({ data }) => early.push(data);
    const python = await kibitzStartPython(files);
    python.FS.writeFile("/engine.zip", files.engine);
    python.FS.writeFile("/book.bin", files.book);
    python.FS.writeFile("/amateur-book.bin", files.amateurBook);
    const receive = python.pyimport("app.browser.engine_worker").serve();
    self.onmessage = ({ data }) => receive(data);
    for (const line of early) receive(line);
  },

  async stockfish({ script, wasm }) {
    self.fetch = async () => new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
    self.onmessage = null;
    importScripts(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  },
};
