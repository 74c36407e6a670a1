export const PROJECT_RULES = ".dochygiene-rules.json"
export const SETTINGS = ".dochygiene.json"
export const BASELINE = ".dochygiene-baseline.json"

/** These name paths in order to govern them, which keeps nothing in use. */
export const OUR_FILES: ReadonlySet<string> = new Set([PROJECT_RULES, SETTINGS, BASELINE])

export const OUR_FOLDERS = /(^|\/)\.(cc-os|dochygiene)\//

export const STATE_FOLDER = ".cc-os/dochygiene"
export const STATE = `${STATE_FOLDER}/state.json`
export const LEGACY_STATE = ".dochygiene/state.json"
