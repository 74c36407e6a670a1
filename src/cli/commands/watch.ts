import { diagnosing } from "../diagnosing.js"

export default diagnosing(
  "watch",
  "Checks the records of agents' sessions against their policy, once: it does not keep running. Exits 1 on an error.",
)
