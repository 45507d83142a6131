// The player's folder: in Python's memory, and mirrored file by file in IndexedDB.
//
// Python runs only inside a transaction, which browsers give to one tab at a time. So each turn
// begins with what other tabs have written, just as if they were programs that share a disk.

import { HOME } from "./runtime.js";

const FILES = "files";
/** Beside the files: a value that is new at each write. */
const STAMP = "stamp";

export class Home {
  /** @type {Promise<IDBDatabase | Error>} */
  #database;
  /** @type {unknown} */
  #stamp = null;
  /** The files that were in the database at that stamp. */
  #stored = /** @type {Set<string>} */ (new Set());
  /** Those that this turn has written or removed. */
  #changed = /** @type {Set<string>} */ (new Set());
  #everTried = false;
  #disk;
  #name;
  /** Those that the browser refused. They are tried again with the next change. */
  unkept = /** @type {string[]} */ ([]);

  /**
   * @param {any} disk Pyodide's file system.
   * @param {string} name
   */
  constructor(disk, name) {
    this.#disk = disk;
    this.#name = name;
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
   * Run a turn, and store what it changes. Gives the browser's refusal, if there is one.
   * @param {() => void} turn
   */
  async during(turn) {
    const files = await this.#catchUp().catch((/** @type {Error} */ error) => error);
    turn();
    const firstTurn = !this.#everTried;
    this.#everTried = true;
    if (!this.#changed.size) return firstTurn && files instanceof Error ? files : null;
    this.unkept = [...new Set([...this.unkept, ...this.#changed])];
    this.#changed.clear();
    if (!(files instanceof Error)) return this.#store(files).catch((error) => error);
    // Safari closes a page's database at times, and will open it again.
    this.#database = open(this.#name);
    return files;
  }

  async #catchUp() {
    const database = await this.#database;
    if (database instanceof Error) return database;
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
      if (!this.unkept.includes(path)) this.#write(path, now.get(path));
    }
    this.#changed.clear();
    [this.#stamp, this.#stored] = [stamp, new Set(now.keys())];
    return files;
  }

  /** @param {IDBObjectStore} files */
  async #store(files) {
    const { transaction } = files;
    for (const path of this.unkept) {
      const { object } = this.#disk.analyzePath(path);
      if (this.#disk.isFile(object?.mode)) files.put(this.#disk.readFile(path), path);
      else files.delete(path);
      this.#stored.add(path);
    }
    const stamp = Math.random();
    files.put(stamp, STAMP);
    await new Promise((done, failed) => {
      transaction.oncomplete = done;
      transaction.onabort = () => failed(transaction.error ?? new Error());
      transaction.commit();
    });
    [this.#stamp, this.unkept] = [stamp, []];
    return null;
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
 * The database, or the browser's refusal.
 * @param {string} name
 */
async function open(name) {
  try {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    const database = await answer(request);
    database.onversionchange = () => database.close();
    return database;
  } catch (error) {
    return /** @type {Error} */ (error);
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
    request.onerror = () => failed(request.error ?? new Error());
  });
}
