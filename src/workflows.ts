/** The commands as Effects, as the library offers them. */

export { calibrate } from "./calibrate/index.js"
export { fix } from "./fix/fix.js"
export { clean, sweep } from "./hygiene/clean.js"
export { explain } from "./hygiene/explain.js"
export { mv, rm } from "./hygiene/rm-mv.js"
export { runCheck as check } from "./hygiene/run-check.js"
export { undo } from "./hygiene/runs.js"
export { status } from "./hygiene/status.js"
export { memory } from "./memory/memory.js"
