// Lets Python free a long chain of objects, such as the traceback of a deep recursion.
//
// Python frees a chain by recursion in C, and pauses when its stack is nearly full. It cannot see the browser's stack,
// though, which a few thousand links fill. So this counts the depth, and puts off the links that lie too deep.

const MOST_DEPTH = 40;
const DEALLOC_SLOT = 52; // Py_tp_dealloc

export class Chains {
  #python;
  #depth = 0;
  #putOff = [];
  #kinds = new Map(); // by the address of a type

  constructor(python, types) {
    this.#python = python;
    for (const type of types) {
      const place = python._PyType_GetSlot(type, DEALLOC_SLOT);
      const plain = python.wasmTable.get(place);
      const guarded = python.wasmTable.get(python.addFunction((object) => this.#free(object, place, plain), "vi"));
      this.#kinds.set(type, { place, plain, guarded });
    }
  }

  // Only these types are guarded from now on. Each costs time whenever one of its objects is freed.
  guard(types) {
    this.#depth = 0;
    this.#putOff = [];
    for (const [type, { place, plain, guarded }] of this.#kinds) {
      this.#python.wasmTable.set(place, types.includes(type) ? guarded : plain);
    }
  }

  #free(object, place, plain) {
    if (this.#depth >= MOST_DEPTH && this.#isOwnKind(object, place)) {
      this.#python._PyObject_GC_UnTrack(object);
      this.#putOff.push([object, plain]);
      return;
    }
    this.#depth++;
    plain(object);
    while (this.#depth === 1 && this.#putOff.length) {
      const [link, free] = this.#putOff.pop();
      free(link);
    }
    this.#depth--;
  }

  // The base class's part of an object cannot be left for later.
  #isOwnKind(object, place) {
    const type = this.#python._PyObject_Type(object);
    this.#python._Py_DecRef(type);
    return this.#python._PyType_GetSlot(type, DEALLOC_SLOT) === place;
  }
}
