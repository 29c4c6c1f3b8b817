// The second Python, in which solutions run. It fills the protocol `Sandbox` of languages/python/browser_runner.py.
//
// A call can be ended at any point by throwing through it, because `reset` puts back all of Python's memory and files.
// Pyodide's own bridge keeps state outside that memory, so after the start only Python's C API is used.

import { Chains } from "./chains.js";
import { startPython } from "./python.js";

export const MEGABYTES = 512;
// Guest, among the types, stands for all that a `class` statement makes.
const GUEST = `
import json, sys, types
sys.path[0] = "/lib/child.zip"
from _judge_child.in_browser import Guest
guest = Guest(${MEGABYTES})
methods = {name: getattr(guest, name) for name in ("use_stand_ins", "begin", "step", "take_replies", "last_words")}
json.dumps({
    "methods": {name: id(method) for name, method in methods.items()},
    "callTypes": [id(types.TracebackType), id(types.FrameType)],
    "dataTypes": [id(each) for each in (tuple, list, dict, types.FunctionType, types.GeneratorType, Guest)],
})
`;
const decoder = new TextDecoder();

class Ended extends Error {
  constructor(ending, status = 0) {
    super(ending);
    Object.assign(this, { ending, status });
  }
}

export class Sandbox {
  ending = "";
  status = 0;
  was_refused = false;
  #python; // Emscripten's module: the memory, the files and the C API
  #addresses;
  #chains;
  #fresh;
  #endAtLimit; // ends a late call, as a pointer to a C function
  #deadline = Infinity;
  #lastWords = "";
  #isEnding = false;

  static async start(hashSeed, childZip, onPulse) {
    const sandbox = new Sandbox();
    const python = await startPython({
      hashSeed,
      changeImports: (imports) => sandbox.#confine(imports),
      onPulse: () => sandbox.#checkClock(onPulse()),
    });
    python.FS.writeFile("/lib/child.zip", childZip);
    sandbox.#python = python._module;
    const { callTypes, dataTypes } = (sandbox.#addresses = JSON.parse(python.runPython(GUEST)));
    sandbox.#chains = new Chains(sandbox.#python, [...callTypes, ...dataTypes]);
    sandbox.#endAtLimit = sandbox.#python.addFunction(() => sandbox.#end("time"), "ii");
    sandbox.#fresh = {
      memory: sandbox.#python.HEAPU8.slice(0, sandbox.#python._sbrk(0)),
      stack: sandbox.#python.stackSave(),
      files: python.FS.readdir("/lib")
        .filter((name) => name.endsWith(".zip"))
        .map((name) => [`/lib/${name}`, python.FS.readFile(`/lib/${name}`)]),
    };
    return sandbox;
  }

  // A WebAssembly memory never shrinks.
  get isBloated() {
    return this.#python.HEAPU8.length > (MEGABYTES << 20) / 2;
  }

  reset(savesStack) {
    const { callTypes, dataTypes } = this.#addresses;
    this.#chains.guard(savesStack ? [...callTypes, ...dataTypes] : callTypes);
    this.#python.HEAPU8.set(this.#fresh.memory);
    this.#python.stackRestore(this.#fresh.stack);
    this.#resetFiles();
    Object.assign(this, { ending: "", status: 0, was_refused: false });
    this.#isEnding = false;
    if (savesStack) this.#call("use_stand_ins");
  }

  begin(request) {
    const buffer = request.getBuffer();
    this.#guarded(() => {
      const bytes = this.#python._PyBytes_FromStringAndSize(0, buffer.data.length);
      if (!bytes) throw new Ended("crash");
      this.#python.HEAPU8.set(buffer.data, this.#python._PyBytes_AsString(bytes));
      this.#call("begin", bytes);
      this.#python._Py_DecRef(bytes);
    });
    buffer.release();
  }

  step(seconds) {
    this.#deadline = performance.now() + seconds * 1000;
    this.#lastWords = "";
    const replies = this.#guarded(() => this.#text(this.#call("step")));
    this.#deadline = Infinity;
    return replies ?? (this.#lastWords || this.#unsentReplies());
  }

  #guarded(work) {
    try {
      return work();
    } catch (error) {
      // Chromium and Safari throw a RangeError at a full stack, and Firefox an InternalError.
      const isFullStack = error instanceof RangeError || error.name === "InternalError";
      this.ending = error instanceof Ended ? error.ending : isFullStack ? "stack" : "crash";
      this.status = error instanceof Ended ? error.status : 0;
      return null;
    }
  }

  // What a child said before it ended, if it is still fit to be asked.
  #unsentReplies() {
    try {
      return this.ending === "exit" ? this.#text(this.#call("take_replies")) : "";
    } catch {
      return "";
    }
  }

  #checkClock(now) {
    if (now <= this.#deadline) return;
    this.#deadline = Infinity;
    this.#python._Py_AddPendingCall(this.#endAtLimit, 0); // whatever is thrown from a pulse would be swallowed
  }

  #end(ending) {
    this.#isEnding = true;
    try {
      this.#python._Py_SetRecursionLimit(1 << 30);
      this.#lastWords = this.#text(this.#call("last_words"));
    } catch {
      // The verdict then has no line.
    }
    throw new Ended(ending);
  }

  #call(name, argument) {
    const method = this.#addresses.methods[name];
    const result = argument
      ? this.#python._PyObject_CallOneArg(method, argument)
      : this.#python._PyObject_CallNoArgs(method);
    if (!result) throw new Ended("crash");
    return result;
  }

  #text(bytes) {
    const start = this.#python._PyBytes_AsString(bytes);
    const text = decoder.decode(this.#python.HEAPU8.subarray(start, start + this.#python._PyBytes_Size(bytes)));
    this.#python._Py_DecRef(bytes);
    return text;
  }

  #confine(imports) {
    const replace = (name, replacement) => (imports[name] = Object.assign(replacement, { sig: imports[name].sig }));
    const grow = imports.emscripten_resize_heap;
    replace("emscripten_resize_heap", (bytes) => {
      if (this.#isEnding) return grow(bytes); // for its last words
      const isAllowed = bytes >>> 0 <= MEGABYTES << 20;
      if (isAllowed && grow(bytes)) return true;
      // Python is never told: after a refusal it may go on with a freed object, and then say anything.
      this.was_refused = isAllowed;
      this.#end("memory");
    });
    for (const name of ["exit", "proc_exit"]) {
      replace(name, (status) => {
        throw new Ended("exit", status);
      });
    }
    replace("_abort_js", () => {
      throw new Ended("crash");
    });
    replace("_setitimer_js", () => 0); // it would go off in a later submission
  }

  #resetFiles() {
    const files = this.#python.FS;
    files.ignorePermissions = true;
    for (const stream of files.streams.filter(Boolean)) files.close(stream);
    files.chdir("/");
    const remove = (path) => {
      if (!files.isDir(files.lstat(path).mode)) return files.unlink(path);
      for (const name of inside(path)) remove(`${path}/${name}`);
      files.rmdir(path);
    };
    const inside = (path) => files.readdir(path).filter((name) => name !== "." && name !== "..");
    for (const name of inside("/")) if (name !== "dev" && name !== "proc") remove(`/${name}`);
    for (const folder of ["/lib", "/tmp", "/home"]) files.mkdir(folder);
    for (const [path, data] of this.#fresh.files) files.writeFile(path, data);
    files.chdir("/home");
    for (const mode of ["r", "w", "w"]) files.open("/dev/null", mode); // the three standard streams
    files.ignorePermissions = false;
  }
}
