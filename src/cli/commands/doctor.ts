import { diagnosing } from "../diagnosing.js"

export default diagnosing(
  "doctor",
  "Checks the set-up: your rules and settings, the clone, the model, dochygiene's own checks, and any records of\nagents' sessions. Writes nothing. Exits 1 on an error.",
)
