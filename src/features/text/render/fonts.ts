// Font names, which CSS and the FontFace constructor each want in their own way.

/** The fonts of the game that is being drawn. */
const added: FontFace[] = [];

function workerFonts(): Set<FontFace> {
  return (self as unknown as { fonts: Set<FontFace> }).fonts;
}

/** Makes a font file known to this worker's canvases. */
export async function addFont(family: string, bytes: ArrayBuffer): Promise<void> {
  const name = family.replace(/^(["'])(.*)\1$/, "$2");
  // Most browsers take the name as it is, quotes and all. Older Firefox parses it as CSS, and refuses Press Start 2P.
  const face = await loadFace(name, bytes).catch(() => loadFace(JSON.stringify(name), bytes));
  workerFonts().add(face);
  added.push(face);
}

async function loadFace(family: string, bytes: ArrayBuffer): Promise<FontFace> {
  return new FontFace(family, bytes).load();
}

/** Forgets the fonts that were added, as the next game may give their names to others. */
export function removeFonts(): void {
  for (const face of added.splice(0)) workerFonts().delete(face);
}

/** A kind's `font` as CSS. Only a single word can be a generic family, so any other name is quoted. */
export function cssFont(font: string, size: number): string {
  const [, style, list] = /^((?:(?:bold|italic|[1-9]00) )*)(.*)/s.exec(font) as string[];
  const names = list.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g)?.map((name) => name.trim()) ?? [];
  const families = names.map((name) => (/^(["']|-?[a-z][\w-]*$)/i.test(name) ? name : JSON.stringify(name)));
  return `${style}${size}px ${[...families, "sans-serif"].join()}`;
}
