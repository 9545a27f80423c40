// Runs a Python job inside Pyodide, with a folder mounted at /job, and saves a snapshot if asked.
// usage: node pyodide_job.mjs PYODIDE_FOLDER JOB_FOLDER [snapshot]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, folder, wantsSnapshot] = process.argv.slice(2);

// The memory that the WebAssembly module itself brings. python.js takes the same look at it.
let initialData, initialSize;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (source, imports) => {
  const result = await instantiate(source, imports);
  const memory = result.instance?.exports.memory ?? imports?.env?.memory;
  initialData ??= memory && new Uint8Array(memory.buffer.slice(0, 4 << 20));
  initialSize ??= memory?.buffer.byteLength;
  return result;
};

// A snapshot records this object by its name, so in the page it is the real document.
globalThis.document = {};

const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const { default: createPyodideModule } = await import(pathToFileURL(join(folder, "interpreter.mjs")));
const python = await loadPyodide({
  indexURL: home,
  createPyodideModule,
  stdLibURL: join(folder, "library.zip"),
  env: wantsSnapshot ? {} : { PYTHONNODEBUGRANGES: "1" },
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

// Memory that was used and freed would cost download for nothing, so all of it is taken, cleared and given back.
function clearFreedMemory(module) {
  const inUse = module.HEAPU8.findLastIndex(Boolean);
  const taken = [];
  for (const size of [4096, 256, 60, 28, 12]) {
    do {
      taken.push(module._malloc(size));
      module.HEAPU8.fill(0, taken.at(-1), taken.at(-1) + size);
    } while (taken.at(-1) < inUse);
  }
  // In order of address, so that neighbours merge at once.
  for (const address of taken.sort((a, b) => a - b)) module._free(address);
}

// The file holds three 32-bit numbers: where its data and its heap begin, and the heap's address. Then come
// Pyodide's header, the fourth megabyte of memory, which has all static data that can change, and the used part
// of the heap. Between those two lies only the stack.
if (wantsSnapshot) {
  clearFreedMemory(python._module);
  const snapshot = python.makeMemorySnapshot();
  const header = snapshot.subarray(0, new Uint32Array(snapshot.buffer)[1]);
  const memory = snapshot.subarray(header.length);
  if (memory.length > initialSize) throw new Error("The snapshot has outgrown Pyodide's first memory.");
  // Data that has not changed since the start becomes zeros, which cost no download.
  const changes = initialData.map((byte, index) => byte ^ memory[index]);
  if (changes.findIndex(Boolean) < 3 << 20) throw new Error("Static data has changed below the fourth megabyte.");
  const data = changes.subarray(3 << 20);
  const heapAddress = changes.length + memory.subarray(changes.length).findIndex(Boolean);
  const heap = memory.subarray(heapAddress, memory.findLastIndex(Boolean) + 1);
  const dataAt = 12 + header.length;
  const layout = new Uint32Array([dataAt, dataAt + data.length, heapAddress]);
  writeFileSync(join(folder, "snapshot.bin"), Buffer.concat([new Uint8Array(layout.buffer), header, data, heap]));
}
