// Runs a Python job inside Pyodide, with a folder mounted at /job, and saves a snapshot if asked.
// usage: node pyodide_job.mjs PYODIDE_FOLDER JOB_FOLDER
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const restored = join(folder, "restore.bin");
const restoring = existsSync(restored);
const python = await loadPyodide({
  indexURL: home,
  stdLibURL: join(folder, "library.zip"),
  ...(restoring ? { _loadSnapshot: readFileSync(restored) } : { _makeSnapshot: true }),
});
python.FS.mkdir("/job");
python.FS.mount(python.FS.filesystems.NODEFS, { root: folder }, "/job");
try {
  python.runPython("exec(open('/job/job.py').read(), {})");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
if (!restoring) writeFileSync(join(folder, "snapshot.bin"), python.makeMemorySnapshot());
