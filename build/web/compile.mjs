// node compile.mjs PYODIDE STAGE VERSION: runs in_pyodide.py, with the stage's files where a page has them.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, stage, version] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/app", `${stage}/first/app`);
python.mountNodeFS("/library", `${stage}/first/lib/python${version}`);
try {
  python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
