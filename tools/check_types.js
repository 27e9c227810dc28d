// Runs tsc's check by tsconfig.json. tsc itself would also report on every unchecked script that a checked one imports.

import path from "node:path";
import ts from "typescript";
import { unchecked } from "./unchecked_scripts.js";

const config = ts.parseJsonConfigFileContent(ts.readConfigFile("tsconfig.json", ts.sys.readFile).config, ts.sys, process.cwd());
const skipped = new Set(unchecked.map((name) => path.resolve(name)));
const faults = [...config.errors, ...ts.getPreEmitDiagnostics(ts.createProgram(config.fileNames, config.options))]
  .filter(({ file }) => !file || !skipped.has(path.resolve(file.fileName)));
process.stdout.write(ts.formatDiagnostics(faults, ts.createCompilerHost(config.options)));
process.exitCode = faults.length ? 1 : 0;
