// Runs pytest in Pyodide: node pyodide.mjs CHECKOUT SOURCE PACKAGES [OPTION...]
import { loadPyodide } from "pyodide";

const [checkout, source, packages, ...options] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { TOKLEX_BUILD: "uncompiled" } });
for (const [name, root] of Object.entries({ checkout, source, packages })) {
  pyodide.mountNodeFS(`/${name}`, root);
}
pyodide.globals.set("options", pyodide.toPy(options));
process.exitCode = pyodide.runPython(`
import os, sys, sysconfig, zipfile
# The tests read some of the standard library as real code.
zipfile.ZipFile(next(p for p in sys.path if p.endswith(".zip"))).extractall(sysconfig.get_path("stdlib"))
sys.dont_write_bytecode = True
sys.path[:0] = "/source", "/packages"
os.chdir("/checkout")
import pytest
int(pytest.main(["--capture=sys", *options]))
`);
