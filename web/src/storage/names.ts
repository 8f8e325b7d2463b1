// The names of files.

const LONGEST = 120;

/** Says what is wrong with a name, if anything is. It may have folders, as `week1/family.pl` does. */
export function faultIn(name: string): string | undefined {
  if (name === "") return "A file needs a name.";
  if (name.length > LONGEST) return `A name may have at most ${LONGEST} characters.`;
  if (/[\p{C}\\]/u.test(name)) return "A name may not hold a backslash or an invisible character.";
  if (name.split("/").some((step) => /^\.{0,2}$/.test(step))) return "A name is like family.pl, or week1/family.pl.";
  return undefined;
}

/** The name itself for 1, and then `family-2.pl` and so on. */
export function numbered(name: string, number: number): string {
  return number === 1 ? name : name.replace(/(\.[^./]*)?$/, `-${number}$1`);
}

/** Whether a file is data for a program to read, and so is neither loaded nor checked. Notepad's `a.pl.txt` is not. */
export function isData(name: string): boolean {
  return /(?<!\.pl|\.pro)\.(txt|csv|tsv|json|dat|md|svg|xml|html|in|out|log)$/i.test(name);
}
