// The files that the static page keeps in the browser: saved games, settings and what was dropped on it.

/** @typedef {{path: string, bytes: Uint8Array | undefined, modified: number}} StoredFile without bytes, it is gone */

const STORE = "files";

export class Database {
  #connection;
  #channel;
  /** Changes that the browser has refused. They are tried again with the next. */
  #unsaved = new Map(/** @type {[string, StoredFile][]} */ ([]));

  /**
   * @param {string} name
   * @param {(changes: StoredFile[]) => void} onChange told what another tab has stored
   */
  constructor(name, onChange) {
    /** @type {Promise<IDBDatabase>} */
    this.#connection = new Promise((resolve, reject) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }) => onChange(data);
  }

  /**
   * A browser that gives the page no database still plays, and the first write tells the user.
   * @returns {Promise<StoredFile[]>}
   */
  async files() {
    const stored = await this.#transact("readonly", (store) => store.getAll()).catch(() => null);
    return [...(stored?.result ?? []), ...this.#unsaved.values()];
  }

  /** @param {StoredFile[]} changes */
  async write(changes) {
    for (const change of changes) this.#unsaved.set(change.path, change);
    const batch = [...this.#unsaved.values()];
    await this.#transact("readwrite", (store) =>
      batch.map((file) => (file.bytes ? store.put(file) : store.delete(file.path))),
    );
    for (const file of batch)
      if (this.#unsaved.get(file.path) === file) this.#unsaved.delete(file.path);
    this.#channel.postMessage(batch);
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Result} work
   * @returns {Promise<Result>}
   */
  async #transact(mode, work) {
    const transaction = (await this.#connection).transaction(STORE, mode);
    const result = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
