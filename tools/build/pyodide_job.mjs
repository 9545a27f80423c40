// Runs a Python job inside Pyodide, with a folder mounted at /job, and saves a snapshot if asked.
// usage: node pyodide_job.mjs PYODIDE_FOLDER JOB_FOLDER [snapshot]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, folder, wantsSnapshot] = process.argv.slice(2);

// The memory that the WebAssembly module itself brings. python.js takes the same look at it.
let initialMemory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (source, imports) => {
  const result = await instantiate(source, imports);
  const memory = result.instance?.exports.memory ?? imports?.env?.memory;
  if (memory) initialMemory ??= new Uint8Array(memory.buffer.slice(0, 4 << 20));
  return result;
};

// A snapshot records this object by its name, so in the page it is the real document.
globalThis.document = {};

const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const python = await loadPyodide({
  indexURL: home,
  stdLibURL: join(folder, "library.zip"),
  _makeSnapshot: Boolean(wantsSnapshot),
});
python.FS.mkdir("/job");
python.FS.mount(python.FS.filesystems.NODEFS, { root: folder }, "/job");
python.FS.writeFile("/app.zip", readFileSync(join(folder, "input.zip")));
try {
  python.runPython("exec(open('/job/job.py').read(), {})");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

if (wantsSnapshot) {
  // What has not changed since the start becomes zeros, which spares 1.6 MB of download.
  const snapshot = python.makeMemorySnapshot();
  const heap = snapshot.subarray(new Uint32Array(snapshot.buffer)[1]);
  initialMemory.forEach((byte, index) => (heap[index] ^= byte));
  writeFileSync(join(folder, "snapshot.bin"), snapshot);
}
