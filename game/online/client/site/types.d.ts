// What an exported site adds. game/export/web.py writes a `Site` into index.html.

/** A gzipped file, and how many bytes it takes to fetch. */
type Part = { address: string; bytes: number };

interface Site {
  /** The game's id, which names its storage. */
  id: string;
  wasm: Part;
  glue: Part;
  /** Python's library, the engine, the screens and the plugins. */
  files: Part;
  /** A zip of what few games need, and the modules that it has. */
  later: { address: string; modules: string };
  lock: string;
}

/** The worker's first message. game/web/page.py reads the `visit`. */
type Starting = { site: Site; visit: { link: string; fragment: string; bookmark: string } };

/** What game/web/page.py asks of the page, beside its updates. A download is in Base64. */
type Asked = { bookmark?: string; download?: [name: string, content: string]; chooseFile?: true };

/** From the worker. */
type Told = { loaded?: number; update?: string; unkept?: boolean; failed?: string };
