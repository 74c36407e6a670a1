import { randomInt, randomUUID } from "node:crypto"
import * as fs from "node:fs"
import { hostname } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { attempt, codeOf } from "./attempt.js"
import { Busy, type FileFailed } from "./files.js"

const TRIES = 6

/** A process on another machine cannot be asked, so its claim stands. */
const isLive = (claim: string): boolean => {
  const [, pid, host] = /^(\d+)@(.*)@/.exec(claim) ?? []
  if (pid === undefined) return false
  if (host !== hostname()) return true
  try {
    return process.kill(Number(pid), 0)
  } catch (error) {
    return codeOf(error) === "EPERM"
  }
}

/** Files a claim and then looks for rivals. No two claims share a name, so removing a dead one cannot race. */
const rivalOf = (folder: string, mine: string): string | undefined => {
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(join(folder, mine), "")
  for (const claim of fs.readdirSync(folder).filter((name) => name !== mine)) {
    const live = isLive(claim)
    fs.rmSync(join(folder, live ? mine : claim), { force: true })
    if (live) return claim
  }
  return undefined
}

export const lock = (folder: string): Effect.Effect<void, Busy | FileFailed, Scope.Scope> =>
  Effect.gen(function* () {
    const mine = `${process.pid}@${hostname()}@${randomUUID()}`
    yield* Effect.addFinalizer(() =>
      Effect.ignore(attempt("unlock", folder, () => fs.rmSync(join(folder, mine), { force: true }))),
    )
    for (let tried = 1; ; tried++) {
      const rival = yield* attempt("lock", folder, () => rivalOf(folder, mine))
      if (rival === undefined) return
      if (tried === TRIES) return yield* new Busy({ claim: join(folder, rival) })
      // Two runs that start together both step back, and an uneven pause lets one through. It takes real time,
      // whatever clock the program was given.
      yield* Effect.promise(() => setTimeout(randomInt(10, 90)))
    }
  })
