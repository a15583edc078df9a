#!/usr/bin/env node
// Runs the command, as compiled to WebAssembly.
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { parse, sep } from "node:path";
import { setFlagsFromString } from "node:v8";

// With these calls Node 20 aborts on large files.
setFlagsFromString("--no-turbo-fast-api-calls");
// Importing WASI warns that it is experimental.
process.removeAllListeners("warning");
const { WASI } = await import("node:wasi");

// The command sees one tree of files, which on Windows is the current drive.
const { root } = parse(process.cwd());
const asPosix = (text: string) =>
  (text.toLowerCase().startsWith(root.toLowerCase()) ? sep + text.slice(root.length) : text).replaceAll(sep, "/");
const { GITHUB_WORKSPACE = "" } = process.env;
const wasi = new WASI({
  version: "preview1",
  args: ["spritehit", ...process.argv.slice(2).map(asPosix)],
  env: {
    ...process.env,
    PWD: asPosix(process.cwd()),
    TMPDIR: asPosix(tmpdir()),
    GITHUB_WORKSPACE: asPosix(GITHUB_WORKSPACE),
    COLUMNS: String(process.stdout.columns || 80),
    LINES: String(process.stdout.rows || 24),
  },
  preopens: { "/": root },
});
const module = new WebAssembly.Module(readFileSync(new URL("spritehit.wasm", import.meta.url)));
try {
  process.exitCode = wasi.start(new WebAssembly.Instance(module, wasi.getImportObject() as WebAssembly.Imports));
} catch (error) {
  // Node's own status for that is 1, which would mean a collision.
  console.error(`spritehit: ${error}`);
  process.exitCode = 2;
}
