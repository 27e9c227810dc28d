// Fetches Python and its files, once for all workers. They are compressed already, since many hosts would not do it.

import { showDownload } from "./progress.js";

/** @typedef {{ interpreter: WebAssembly.Module, script: string, files: Blob }} Runtime `script` is an address, and `files` is compressed. */

const PARTS = ["python.wasm.bin", "python.mjs.bin", "python-files.bin"];
const FAILED = "worldgen could not be downloaded. Check your connection, and reload the page.";

/** @type {(name: string) => Promise<Response>} */
export async function siteFile(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(FAILED);
  return response;
}

/** @type {() => Promise<Runtime>} */
async function download() {
  const [listing, ...responses] = await Promise.all(["files.json", ...PARTS].map(siteFile));
  const sizes = await listing.json();
  const total = PARTS.reduce((sum, name) => sum + sizes[name], 0);
  let received = 0;
  const parts = responses.map(({ body }) => body?.pipeThrough(new TransformStream({
    transform(block, output) {
      showDownload((received += block.length), total);
      output.enqueue(block);
    },
  })));
  /** @type {(part: number, type: string) => Response} */
  const unpacked = (part, type) => new Response(parts[part]?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
  const [interpreter, script, files] = await Promise.all([
    WebAssembly.compileStreaming(unpacked(0, "application/wasm")),
    unpacked(1, "text/javascript").blob(),
    new Response(parts[2]).blob(),
  ]).catch((error) => {
    throw new Error(error instanceof WebAssembly.CompileError ? "This browser cannot run worldgen. Use a newer one." : FAILED);
  });
  if (received !== total) throw new Error(FAILED);
  return { interpreter, script: URL.createObjectURL(script), files };
}

/** @type {Promise<Runtime> | null} */
let downloading = null;

/** After a failure, the next call tries again. */
export const runtime = () => (downloading ??= download().catch((error) => {
  downloading = null;
  throw error;
}));
