import { codeOf } from "./attempt.js"

/** What Windows says while an editor, an indexer or a virus scanner has the file open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"]
const PAUSES_MS = [10, 20, 40, 80, 160, 320]

/** Tries a rename or a removal again for a moment, as git does there. */
export const patiently = (call: () => void): void => {
  for (const pause of process.platform === "win32" ? PAUSES_MS : []) {
    try {
      call()
      return
    } catch (error) {
      if (!IN_USE.includes(codeOf(error))) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  call()
}
