// The package swipl-wasm, with optimised arithmetic. Its own script has been loaded.

interface Swipl {
  readonly FS: { mkdirTree(path: string): void; writeFile(path: string, text: string): void };
  readonly prolog: { call(goal: string): unknown };
}

declare function SWIPL(options: { arguments: string[]; print(line: string): void }): Promise<Swipl>;

globalThis.perform = async ({ files, program, goal, pause }) => {
  let output = "";
  const { FS, prolog } = await SWIPL({ arguments: ["-q", "-O"], print: (line) => (output += `${line}\n`) });
  for (const { name, text } of files) {
    FS.mkdirTree(`/${name.replace(/[^/]*$/, "")}`);
    FS.writeFile(`/${name}`, text);
  }
  if (pause !== undefined) await new Promise((resume) => setTimeout(resume, pause));
  const started = performance.now();
  prolog.call(`consult('/${program}')`);
  prolog.call(goal);
  return { started, ended: performance.now(), output };
};

export {};
