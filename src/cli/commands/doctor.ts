import { diagnosing } from "../diagnosing.js"

export default diagnosing(
  "doctor",
  "Checks the work records, proves that every check is wired to its commands, and gives advice on the rules, the clone and the model. Exits 1 on a blocking finding.",
)
