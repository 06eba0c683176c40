// Runs each export of the module, which must need no imports. A panic traps, and so fails the run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
assert.deepEqual(WebAssembly.Module.imports(module), []);
const { exports } = new WebAssembly.Instance(module, {});
for (const name of ["engines", "strategies", "puzzles", "no_clock"]) {
  exports[name]();
  console.log(`wasm: ${name} ok`);
}
