// Prints the imports among the files of a folder, as the TypeScript compiler
// sees them: importer, target, and "runtime" if the compiled file still has it.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const root = path.resolve(process.argv[2]);
const options = {
  allowJs: true,
  allowImportingTsExtensions: true,
  jsx: ts.JsxEmit.ReactJSX,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ESNext,
};

function specifiers(name, text) {
  const found = new Set();
  const add = (node) => node && ts.isStringLiteralLike(node) && found.add(node.text);
  const visit = (node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) add(node.moduleSpecifier);
    else if (ts.isExternalModuleReference(node)) add(node.expression);
    else if (ts.isImportTypeNode(node)) add(node.argument.literal);
    else if (ts.isCallExpression(node) && ["import", "require"].includes(node.expression.getText(file))) add(node.arguments[0]);
    ts.forEachChild(node, visit);
  };
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.ESNext);
  visit(file);
  return found;
}

function compiled(name, text) {
  if (/\.d\.[cm]?ts$/.test(name)) return new Set();
  if (!/\.[cm]?tsx?$/.test(name)) return specifiers(name, text);
  return specifiers("out.js", ts.transpileModule(text, { fileName: name, compilerOptions: options }).outputText);
}

const relative = (file) => path.relative(root, file).replaceAll(path.sep, "/");
const isSource = (name) => /\.[cm]?[jt]sx?$/.test(name) && !/(^|\/)(node_modules\/|\.\.)/.test(name);

for (const entry of fs.readdirSync(root, { recursive: true, withFileTypes: true })) {
  const file = path.join(entry.parentPath, entry.name);
  if (!entry.isFile() || !isSource(relative(file))) continue;
  const text = fs.readFileSync(file, "utf8");
  const kept = compiled(file, text);
  for (const specifier of specifiers(file, text)) {
    const target = ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule?.resolvedFileName;
    if (target && isSource(relative(target))) {
      console.log([relative(file), relative(target), kept.has(specifier) ? "runtime" : "erased"].join("\t"));
    }
  }
}
