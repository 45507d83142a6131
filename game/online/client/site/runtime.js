// Starting Python from a site's parts. They are unpacked here, since a file host need not compress
// anything, nor know the type of a .wasm.

/** The library is among the other files, and Pyodide's own zip of it is this empty one. */
const NO_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));
const LATER = "/later.zip";

export const HOME = "/home/player";

/**
 * @param {Site} site
 * @param {string} link The page's address.
 * @param {(fraction: number) => void} loaded
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(site, link, loaded) {
  const total = site.wasm.bytes + site.glue.bytes + site.files.bytes;
  let bytes = 0;
  /** @param {Part} part */
  const unpacked = async ({ address }, type = "application/octet-stream") => {
    const reply = await fetch(new URL(address, link));
    if (!reply.ok || !reply.body) throw new Error(`${address} is missing`);
    const counting = new TransformStream({
      transform(chunk, onward) {
        bytes += chunk.length;
        loaded(bytes / total);
        onward.enqueue(chunk);
      },
    });
    const body = reply.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": type } });
  };
  const wasm = unpacked(site.wasm, "application/wasm");
  const files = unpacked(site.files).then((reply) => reply.arrayBuffer());
  const glue = unpacked(site.glue).then((reply) => reply.arrayBuffer());
  const script = glue.then((code) => new Blob([code], { type: "text/javascript" }));
  const pyodide = script.then((blob) => import(URL.createObjectURL(blob)));
  // Pyodide only logs a part that fails, and then waits for ever. So each is awaited here first.
  const compiled = wasm.then((reply) => WebAssembly.compileStreaming(reply));
  const [module, packed, { default: createPyodideModule }, { loadPyodide }] = await Promise.all([
    compiled,
    files,
    pyodide,
    import(new URL("pyodide.js", import.meta.url).href),
  ]);
  // It has no other way to be handed them. From here on, nothing in this worker can fetch.
  self.fetch = async () => new Response(NO_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const python = await loadPyodide({
    indexURL: link,
    packageBaseUrl: link,
    lockFileContents: site.lock,
    createPyodideModule,
    env: { HOME, TILEWRIGHT_HOME: HOME, PYTHONPATH: "/library:/app", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {any} */ disk) => unpack(packed, disk),
  });
  python.pyimport("game.web.later").offer(site.later.modules, () => {
    // An import cannot wait for a promise.
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", new URL(site.later.address, link), false);
    request.send();
    if (request.status !== 200) throw new Error(`${site.later.address} is missing`);
    python.FS.writeFile(LATER, new Uint8Array(request.response));
    return LATER;
  });
  return python;
}

/**
 * A line of JSON with each file's length by its path, and then the files.
 * @param {ArrayBuffer} packed
 * @param {any} disk
 */
function unpack(packed, disk) {
  const bytes = new Uint8Array(packed);
  let at = bytes.indexOf(10) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  let made = "";
  for (const [path, length] of Object.entries(lengths)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) disk.mkdirTree(folder);
    made = folder;
    disk.writeFile(path, bytes.subarray(at, at + length), { canOwn: true });
    at += length;
  }
}
