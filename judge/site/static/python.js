// Starts one Pyodide, in the worker.

import { loadPyodide } from "./runtime/pyodide/pyodide.mjs.js";
import createPyodideModule from "./runtime/pyodide/pyodide.asm.mjs.js";

const RUNTIME = new URL("runtime/pyodide/", import.meta.url).href;
let compiled;

export async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be fetched (status ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

// `changeImports` may replace the functions through which Python reaches the outside. Start one Python at a time.
export async function startPython({ hashSeed, changeImports = () => {}, onPulse }) {
  compiled ??= await WebAssembly.compile(await download("runtime/pyodide/pyodide.asm.wasm"));
  // Pyodide would compile anew for each Python, and would need the host to send the type application/wasm.
  WebAssembly.instantiateStreaming = async (response, imports) => {
    response.then((unused) => unused.body?.cancel()).catch(() => {});
    changeImports(imports.env);
    return { module: compiled, instance: await WebAssembly.instantiate(compiled, imports) };
  };
  const python = await loadPyodide({
    indexURL: RUNTIME,
    createPyodideModule,
    env: { PYTHONHASHSEED: String(hashSeed), PYTHONBREAKPOINT: "0", PYTHONDONTWRITEBYTECODE: "1" },
    jsglobals: {},
    stdin: () => null,
  });
  // Running Python reads this every few steps, to learn of Ctrl-C. It is the only moment at which we get a turn.
  python.setInterruptBuffer({
    get 0() {
      onPulse();
      return 0;
    },
    set 0(value) {},
  });
  return python;
}
