// How each engine starts inside its worker, given the files of the worker's first message.
// The files are gone after that, and both exchange lines of UCI text. They run from their source text, like python.js.
const kibitzWorkers = {
  async engine(files) {
    self.importScripts = undefined; // Pyodide refuses a classic worker, and file:// allows no other
    const python = await kibitzStartPython({
      sources: files.sources,
      wasm: files.wasm,
      takeSnapshot: () => files.snapshot && Promise.resolve(files.snapshot),
      zipNamed: (name) => files[name],
    });
    python.FS.writeFile("/engine.zip", files.engine, { canOwn: true });
    python.FS.writeFile("/book.bin", files.book, { canOwn: true });
    python.FS.writeFile("/amateur-book.bin", files.amateurBook, { canOwn: true });
    const receive = python.pyimport("app.browser.engine_worker").serve();
    self.onmessage = ({ data }) => receive(data);
  },

  async stockfish({ script, wasm }) {
    const response = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
    self.fetch = async () => response;
    self.onmessage = null;
    // Each message leaves garbage that a worker seldom collects, so lines that come together go as one.
    const [post, lines] = [self.postMessage.bind(self), []];
    self.postMessage = (line) => lines.push(line) === 1 && queueMicrotask(() => post(lines.splice(0).join("\n")));
    self.eval(new TextDecoder().decode(script)); // from file://, WebKit's importScripts refuses a blob
  },
};
