// Prints the uses of declarations among the files of a folder, as the TypeScript
// compiler sees them: the declaring file, its line, the name, and the file of the use.
// A line with one field is a file that was checked.
import path from "node:path";
import ts from "typescript";

const root = path.resolve(process.argv[2]);
const configFile = path.join(root, "tsconfig.json");
const config = ts.sys.fileExists(configFile) ? ts.readConfigFile(configFile, ts.sys.readFile).config : {};
const parsed = ts.parseJsonConfigFileContent(config, ts.sys, root);
const program = ts.createProgram(parsed.fileNames, {
  ...parsed.options,
  allowImportingTsExtensions: true,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ESNext,
  noEmit: true,
});
const checker = program.getTypeChecker();
const relative = (file) => path.relative(root, file.fileName).replaceAll(path.sep, "/");
const isOwn = (file) => !/(^|\/)(node_modules\/|\.\.)/.test(relative(file));
const files = program.getSourceFiles().filter(isOwn);

function visit(node, each) {
  each(node);
  ts.forEachChild(node, (child) => visit(child, each));
}

const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));

function counts(declaration) {
  const { parent } = declaration;
  if (!declaration.name || !parent || !isOwn(declaration.getSourceFile())) return false;
  if (ts.isClassLike(parent) || ts.isInterfaceDeclaration(parent)) {
    return ts.isFunctionLike(declaration) || isFunction(declaration.initializer);
  }
  if (ts.isVariableDeclaration(declaration)) return ts.isSourceFile(parent.parent.parent);
  return ts.isSourceFile(parent);
}

// A call of a parent's or an interface's method is also one of each method that overrides it.
const overrides = new Map();
function addOverride(member, type) {
  for (const clause of type.heritageClauses ?? []) {
    for (const written of clause.types) {
      const parent = checker.getTypeAtLocation(written);
      for (const declaration of parent.getProperty(member.name.text)?.declarations ?? []) {
        overrides.set(declaration, [...(overrides.get(declaration) ?? []), member]);
      }
      parent.symbol?.declarations?.filter((above) => above !== type).forEach((above) => addOverride(member, above));
    }
  }
}
for (const file of files) {
  visit(file, (node) => ts.isClassElement(node) && node.name?.text && counts(node) && addOverride(node, node.parent));
}

function isUse(node) {
  const { parent } = node;
  if (ts.findAncestor(node, (above) => ts.isImportDeclaration(above) || ts.isExportDeclaration(above))) return false;
  return parent.name !== node || ts.isPropertyAccessExpression(parent) || ts.isShorthandPropertyAssignment(parent);
}

function declarationsOf(node) {
  let symbol = ts.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  // As in: const { load } = await import("./store.js")
  if (symbol?.valueDeclaration && ts.isBindingElement(symbol.valueDeclaration)) {
    const { parent, propertyName, name } = symbol.valueDeclaration;
    if (/\bimport\(/.test(parent.parent.initializer?.getText() ?? "")) {
      symbol = checker.getTypeAtLocation(parent).getProperty((propertyName ?? name).getText());
    }
  }
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  return (symbol?.declarations ?? []).flatMap((declaration) => [declaration, ...(overrides.get(declaration) ?? [])]);
}

const rows = new Set();
for (const file of files) {
  rows.add(relative(file));
  visit(file, (node) => {
    if (!ts.isMemberName(node) || !isUse(node)) return;
    for (const declaration of declarationsOf(node).filter(counts)) {
      const home = declaration.getSourceFile();
      if (home === file && declaration.pos <= node.pos && node.end <= declaration.end) continue;
      const line = home.getLineAndCharacterOfPosition(declaration.name.getStart()).line + 1;
      rows.add([relative(home), line, declaration.name.getText(), relative(file)].join("\t"));
    }
  });
}
console.log([...rows].join("\n"));
