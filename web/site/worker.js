// A worker of the static page. `cargo xtask site` puts it after the script that defines `wasm_bindgen`.

/** @type {import("./engine.js").Files | undefined} */
let files;
/** @type {Record<string, (...args: unknown[]) => unknown>} the host or the helper */
let engine;
let panic = "";

Object.assign(self, {
  reportPanic: (/** @type {string} */ message) => (panic = message),
  reportProgress: (/** @type {string} */ progress) => postMessage({ progress }),
});

/** @param {import("../page/hosts/database.js").StoredFile[]} stored */
function load(stored) {
  for (const { path, bytes, modified } of stored) files?.load(path, bytes, modified);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const OWN_METHODS = {
  load,
  startHelper(module) {
    wasm_bindgen.initSync({ module });
    engine = new wasm_bindgen.Helper();
  },
  startHost(module, stored) {
    wasm_bindgen.initSync({ module });
    files = new wasm_bindgen.Files();
    load(stored);
    engine = new wasm_bindgen.Host(files, crypto.getRandomValues(new BigUint64Array(1))[0]);
  },
};

/**
 * @param {string} method
 * @param {unknown[]} args
 */
function call(method, args) {
  try {
    return { value: OWN_METHODS[method] ? OWN_METHODS[method](...args) : engine[method](...args) };
  } catch (error) {
    // The engine throws its messages as JSON. After anything else, its memory cannot be trusted.
    return typeof error === "string"
      ? { messages: JSON.parse(error) }
      : { crash: panic || String(error) };
  }
}

addEventListener("message", ({ data: { id, method, args } }) => {
  const reply = call(method, args);
  const changes = (reply.crash ? [] : (files?.takeChanged() ?? [])).map((path) => ({
    path,
    bytes: files?.read(path),
    modified: Date.now(),
  }));
  postMessage({ id, ...reply, changes });
});
