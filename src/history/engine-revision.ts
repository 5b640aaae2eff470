/**
 * What each revision of the engine changed in how worlds behave, from revision 1 on. Revision 0 is release 0.1.0, whose
 * replays name none. Add an entry with each release that makes some world go another way.
 */
const CHANGES = [
  "pushing, walls and edges, crushing, fast bodies, tile rows, the rate of timers, updateAll and nested input",
];

/** The revision of this engine's behaviour. Only a replay of the same revision has to stay on its recorded path. */
export const ENGINE_REVISION = CHANGES.length;

/** Why a replay of another revision may go another way. */
export function whyItDiffers(revision: number): string {
  const recorded = `It was recorded by revision ${revision} of the engine, and this is revision ${ENGINE_REVISION}`;
  if (revision > ENGINE_REVISION) return `${recorded}, which is older.`;
  return `${recorded}, which has changed ${CHANGES.slice(revision).join("; ")}. Fourstroke's CHANGELOG.md has the details.`;
}
