// The module keeps what it declared at the release. `released.d.ts` is that release's `ninefold.d.ts`,
// without its comments. TypeScript resolves both, so today's declarations may be laid out in any way.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import ts from "typescript";

const MODULE = join(process.env.NINEFOLD_SITE, "ninefold");
const files = [fileURLToPath(new URL("released.d.ts", import.meta.url)), join(MODULE, "ninefold.d.ts")];
const program = ts.createProgram(files, {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2022.d.ts"],
  types: [],
});
const checker = program.getTypeChecker();
const [released, current] = files.map(exportedTypes);

/** A file's exported types and functions, by name. */
function exportedTypes(file) {
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return new Map(
    symbols.map((symbol) => {
      const own = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const isType = own.flags & ts.SymbolFlags.Type;
      return [symbol.name, isType ? checker.getDeclaredTypeOfSymbol(own) : checker.getTypeOfSymbol(own)];
    }),
  );
}

/**
 * Every path through a type down to a primitive or a literal, such as `Outcome.work.restarts: number`.
 * A type that only gains fields or alternatives keeps all of its paths.
 */
function paths(type, path, enclosing = []) {
  const inner = (part, step) => paths(part, path + step, [...enclosing, type]);
  if (type.isUnion()) {
    return type.types.flatMap((part) => paths(part, path, enclosing));
  } else if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) {
    return [`${path}: ${checker.typeToString(type)}`];
  } else if (enclosing.includes(type)) {
    return [];
  } else if (checker.isTupleType(type)) {
    return checker.getTypeArguments(type).flatMap((item, place) => inner(item, `[${place}]`));
  } else if (checker.isArrayType(type) || ["Promise", "ArrayLike"].includes(type.symbol?.name)) {
    return inner(checker.getTypeArguments(type)[0], `<${type.symbol.name}>`);
  }
  return [
    ...type.getProperties().flatMap((field) => inner(checker.getTypeOfSymbol(field), `.${field.name}`)),
    ...checker.getIndexInfosOfType(type).flatMap((index) => inner(index.type, "[key]")),
    ...type
      .getCallSignatures()
      .flatMap((call) => [
        ...call.parameters.flatMap((own, place) => inner(checker.getTypeOfSymbol(own), `(${place})`)),
        ...inner(call.getReturnType(), "()"),
      ]),
  ];
}

test("every released name, field and alternative is still declared", () => {
  const allPaths = (types) => [...types].flatMap(([name, type]) => paths(type, name));
  const [old, kept] = [allPaths(released), new Set(allPaths(current))];
  assert.ok(old.includes("Outcome.work.restarts: number"));
  assert.deepEqual(
    old.filter((path) => !kept.has(path)),
    [],
  );
});

test("every released function exists", async () => {
  const { load, inWorker } = await import(pathToFileURL(join(MODULE, "ninefold.js")));
  for (const [name, object] of Object.entries({ Ninefold: await load(), Background: inWorker() })) {
    for (const method of released.get(name).getProperties()) {
      assert.equal(typeof object[method.name], "function", `${name}.${method.name}`);
    }
  }
});
