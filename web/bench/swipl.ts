// The package swipl-wasm, whose own script has been loaded. The fragment `#-O` has it optimise arithmetic.

interface Swipl {
  readonly FS: { mkdirTree(path: string): void; writeFile(path: string, text: string): void };
  readonly prolog: { call(goal: string): unknown };
}

declare function SWIPL(options: { arguments: string[]; print(line: string): void }): Promise<Swipl>;

let output = "";
const flags = location.hash ? [location.hash.slice(1)] : [];
const swipl = SWIPL({ arguments: ["-q", ...flags], print: (line) => (output += `${line}\n`) });
globalThis.ready = swipl;

globalThis.perform = async ({ files, program, goal }) => {
  const { FS, prolog } = await swipl;
  for (const { name, text } of files) {
    FS.mkdirTree(`/${name.replace(/[^/]*$/, "")}`);
    FS.writeFile(`/${name}`, text);
  }
  const started = performance.now();
  prolog.call(`consult('/${program}')`);
  prolog.call(goal);
  return { started, ended: performance.now(), output };
};

export {};
