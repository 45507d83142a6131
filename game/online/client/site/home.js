// The player's folder: in Python's memory, and mirrored file by file in IndexedDB.
//
// Python runs only inside a transaction, which browsers give to one tab at a time. So each turn
// begins with what other tabs have written, just as if they were programs that share a disk.

import { HOME } from "./runtime.js";

const FILES = "files";
/** Beside the files: a value that is new at each write. */
const STAMP = "stamp";

export class Home {
  /** @type {Promise<IDBDatabase | null>} */
  #database;
  /** @type {unknown} */
  #stamp = null;
  /** The files that were in the database at that stamp. */
  #stored = /** @type {Set<string>} */ (new Set());
  /** Those written or removed in this turn, and those of earlier turns that were refused. */
  #changed = /** @type {Set<string>} */ (new Set());
  #unkept = /** @type {Set<string>} */ (new Set());
  #everTried = false;
  #disk;
  #name;
  #outcome;

  /**
   * @param {any} disk Pyodide's file system.
   * @param {string} name
   * @param {(refusal: { full: boolean, paths: string[] } | null) => void} outcome Of each write.
   */
  constructor(disk, name, outcome) {
    this.#disk = disk;
    this.#name = name;
    this.#outcome = outcome;
    this.#database = open(name);
    // The game changes its files in no other way: see game/storage/atomic.py.
    for (const change of ["rename", "unlink"]) {
      const real = disk[change];
      disk[change] = (/** @type {string[]} */ ...paths) => {
        real(...paths);
        const path = paths[paths.length - 1];
        if (path.startsWith(`${HOME}/`)) this.#changed.add(path);
      };
    }
  }

  /**
   * It returns once the changes are on their way, from where no reload stops them.
   * @template Result
   * @param {() => Result} turn
   */
  async during(turn) {
    const files = await this.#catchUp().catch(() => null);
    const result = turn();
    if (this.#changed.size || !(files || this.#everTried)) this.#store(files);
    else files?.transaction.commit();
    this.#everTried = true;
    return result;
  }

  async #catchUp() {
    const database = await this.#database;
    if (!database) return null;
    const files = database.transaction(FILES, "readwrite").objectStore(FILES);
    const stamp = await answer(files.get(STAMP));
    if (stamp === this.#stamp) return files;
    const [keys, contents] = await Promise.all([
      answer(files.getAllKeys()),
      answer(files.getAll()),
    ]);
    const now = new Map(keys.map((key, n) => [`${key}`, contents[n]]));
    now.delete(STAMP);
    for (const path of new Set([...this.#stored, ...now.keys()])) {
      if (!this.#unkept.has(path)) this.#write(path, now.get(path));
    }
    this.#changed.clear();
    [this.#stamp, this.#stored] = [stamp, new Set(now.keys())];
    return files;
  }

  /** @param {IDBObjectStore | null} files */
  #store(files) {
    const paths = [...new Set([...this.#unkept, ...this.#changed])];
    this.#changed.clear();
    this.#unkept = new Set(paths);
    /** @param {unknown} error */
    const refused = (error) => {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.#outcome({ full, paths });
    };
    if (!files) {
      // Safari closes a page's database at times, and will open it again.
      this.#database = open(this.#name);
      return refused(null);
    }
    try {
      for (const path of paths) {
        const exists = this.#disk.analyzePath(path).exists;
        if (exists) files.put(this.#disk.readFile(path), path);
        else files.delete(path);
        this.#stored.add(path);
      }
      this.#stamp = Math.random();
      files.put(this.#stamp, STAMP);
      files.transaction.onabort = () => refused(files.transaction.error);
      files.transaction.oncomplete = () => {
        this.#unkept.clear();
        this.#outcome(null);
      };
      files.transaction.commit();
    } catch (error) {
      refused(error);
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} content
   */
  #write(path, content) {
    if (content) {
      this.#disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#disk.writeFile(path, content);
    } else if (this.#disk.analyzePath(path).exists) this.#disk.unlink(path);
  }
}

/**
 * Null if the browser refuses.
 * @param {string} name
 */
async function open(name) {
  try {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    const database = await answer(request);
    database.onversionchange = () => database.close();
    return database;
  } catch {
    return null;
  }
}

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function answer(request) {
  return new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });
}
