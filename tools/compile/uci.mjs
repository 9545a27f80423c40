// Starts Pyodide with the engine's files, and joins its UCI server to standard input and output.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [home, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ stdout: console.error });
pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip");

process.stdout.on("error", () => process.exit()); // the GUI has gone
pyodide.globals.set("send", (line) => void process.stdout.write(`${line}\n`));
pyodide.globals.set("pause", () => new Promise(setImmediate));
const server = pyodide.runPython(`
import functools, pathlib, random, time
from app.uci.server import UciServer

book, amateur_book = (functools.cache(pathlib.Path(f"{name}.bin").read_bytes) for name in ("openings", "amateur-openings"))
UciServer(send, now=time.perf_counter, rng=random.Random(), book=book, amateur_book=amateur_book, pause=pause)
`);

for await (const line of createInterface({ input: process.stdin })) {
  server.receive(line);
  if (line.trim() === "quit") break;
}
await server.finish();
process.stdout.write("", () => process.exit());
