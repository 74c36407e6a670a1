import { diagnosing } from "../diagnosing.js"

export default diagnosing(
  "watch",
  "Checks the work records against their policy, once: it does not keep running. Exits 1 on a blocking finding.",
)
