import { PROJECT_RULES } from "../../base/our-files.js"
import { counted, printable } from "../../base/wording.js"
import type { AddedRule } from "../hygiene/add-rule.js"

export const addedRuleText = ({ rule, added, matches }: AddedRule): string => {
  const what = printable(`${rule.frozen ? "frozen" : (rule.lifetime ?? "ignore")} rule for ${rule.glob}`)
  const reach = `It matches ${counted(matches, "file")}.`
  return added
    ? `Added the ${what} to ${PROJECT_RULES}. ${reach} Commit the rulebook to share it.`
    : `${PROJECT_RULES} already has the ${what}. ${reach}`
}
