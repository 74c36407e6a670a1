import type { Coverage } from "../../steps/scan/finding.js"

export const STATUS_WORDS: Readonly<Record<Coverage["status"], string>> = {
  checked: "checked",
  "n/a": "skipped",
  blocked: "incomplete",
}
