// Starts Pyodide from what the page has downloaded. `tools/releasing/site_python.py` packs those files.

import { loadPyodide } from "../vendor/pyodide.js";

/** @import { Runtime } from "./download.js" */

const LIBRARY = "/lib/python3.14";

/**
 * The archive has a line of JSON with each file's path and size, and then their contents.
 * @type {(files: any, archive: Uint8Array) => void}
 */
function unpack(files, archive) {
  let offset = archive.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, offset)));
  const paths = Object.keys(sizes);
  for (const folder of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/"))))) files.mkdirTree(folder);
  for (const path of paths) files.writeFile(path, archive.subarray(offset, (offset += sizes[path])), { canOwn: true });
}

/** A gzip file ends with the size of its content. So that can be filled in place, which saves a copy. @param {Blob} file */
async function gunzipped(file) {
  const content = new Uint8Array(new DataView(await file.slice(-4).arrayBuffer()).getUint32(0, true));
  let offset = 0;
  await file.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream({
    write(block) {
      content.set(block, offset);
      offset += block.length;
    },
  }));
  return content;
}

/** @param {Runtime} runtime */
export async function startPython({ interpreter, script, files }) {
  const archive = gunzipped(files);
  const { default: createPyodideModule } = await import(script);
  const failure = Promise.withResolvers();
  // Pyodide would fetch and compile the interpreter again in every worker, and would only log a failure.
  // From here on, this worker can fetch nothing.
  globalThis.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(interpreter, imports)
    .then((instance) => ({ instance, module: interpreter }), (error) => new Promise(() => failure.reject(error)));
  const loading = loadPyodide({
    createPyodideModule,
    indexURL: "/",
    lockFileContents: /** @type {any} */ ({ info: { abi_version: "2026_0" }, packages: {} }),
    env: { PYTHONPATH: LIBRARY, WORLDGEN_THREADS: "1", WORLDGEN_CACHE_DIR: "/cache" },
    fsInit: async (system) => unpack(system, await archive),
  });
  await Promise.race([loading, failure.promise]);
  (await loading).pyimport("gc").set_threshold(200_000); // As the command line does. Imports make little garbage.
  return loading;
}
