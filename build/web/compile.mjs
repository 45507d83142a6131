// node compile.mjs PYODIDE STAGE: runs in_pyodide.py, with the files where a page has them.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, stage] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
// The columns of each instruction would be a fifth of the download.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.mountNodeFS("/app", `${stage}/first/app`);
python.mountNodeFS("/library", `${stage}/first/library`);
try {
  python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
