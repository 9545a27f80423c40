// Fetches and unpacks the payloads of the build. Each is a classic script that holds base64 of Zstandard.

// Gives a function that unpacks a payload, from the compiled Zstandard decoder. Its memory grows to hold the
// largest payload, and lasts as long as that function. Workers run this from its source text, like python.js.
async function kibitzUnpacker(decoder) {
  const { exports } = await WebAssembly.instantiate(decoder, { env: { emscripten_notify_memory_growth() {} } });
  const memory = () => new Uint8Array(exports.memory.buffer);
  return function unpack(packed) {
    const from = exports.malloc(packed.length);
    memory().set(packed, from);
    const size = Number(exports.ZSTD_findDecompressedSize(from, packed.length));
    const to = size >= 0 && exports.malloc(size);
    const isWhole = to && exports.ZSTD_decompress(to, size, from, packed.length) === size;
    const bytes = isWhole && memory().slice(to, to + size);
    exports.free(from);
    exports.free(to);
    if (!isWhole) throw new Error("one of its files is damaged");
    return bytes;
  };
}

function kibitzPayloads(manifest) {
  const receivers = {};
  const arriving = {};
  const packed = {}; // at a fraction of their size, because workers need them again
  const inline = (name) => document.getElementById(`payload-${name}`); // in the single-file build
  const decoder = WebAssembly.compile(decodeBase64(manifest.decoder));
  let unpack;
  const renewUnpacker = async () => void (unpack = await kibitzUnpacker(await decoder));
  const canUnpack = renewUnpacker();
  const missing = (name) => new Error(`the file ${manifest.payloads[name]} is missing or damaged`);

  function decodeBase64(text) {
    if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  }

  function fetchText(name) {
    return new Promise((resolve, reject) => {
      if (inline(name)) return resolve(inline(name).textContent);
      const script = document.createElement("script");
      receivers[name] = resolve;
      script.src = manifest.payloads[name];
      script.onload = script.onerror = () => {
        script.remove();
        delete receivers[name];
        reject(missing(name));
      };
      document.head.append(script);
    });
  }

  function loadPacked(name) {
    arriving[name] = arriving[name] || fetchText(name).then((text) => (packed[name] = decodeBase64(text)));
    arriving[name].catch(() => delete arriving[name]);
    return arriving[name];
  }

  // An import cannot wait. So if it comes before its zip has arrived from the host, the page stops for that.
  function loadAtOnce(name) {
    if (packed[name]) return unpack(packed[name]);
    const request = new XMLHttpRequest();
    request.open("GET", manifest.payloads[name], false);
    request.send();
    if (request.status !== 200) throw missing(name);
    packed[name] = decodeBase64(request.responseText.split('"')[3]);
    return unpack(packed[name]);
  }

  // Workers get Python's WebAssembly compiled, and no later payload is as large as the snapshot.
  function shrinkAfterStart() {
    delete packed.wasm;
    delete arriving.wasm;
    return renewUnpacker();
  }

  return {
    decoder,
    areHosted: location.protocol !== "file:" && !inline("app"),
    receive: (name, text) => receivers[name](text),
    load: (name) => Promise.all([loadPacked(name), canUnpack]).then(([bytes]) => unpack(bytes)),
    loadPacked,
    loadAtOnce,
    shrinkAfterStart,
  };
}
