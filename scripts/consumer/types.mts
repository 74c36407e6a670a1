// Compiled outside the checkout. If a type had decayed to `any`, an expected error would be missing.
import { check, type Failure, Live, type Outcome, type Report, Steps, Workflows } from "dochygiene"
import * as Effect from "effect/Effect"

const report: Report = await check({ category: "stale" })
export const preview: Effect.Effect<Outcome, Failure> = Effect.provide(Workflows.clean({ dryRun: true }), Live("."))

// @ts-expect-error There is no such category.
await check({ category: "dusty" })
// @ts-expect-error Only a validated report can be written.
export const unvalidated = Steps.write(report)
// @ts-expect-error The services have not been provided.
await Effect.runPromise(Workflows.check())
