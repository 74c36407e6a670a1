import { describe, expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import { FileFailed, Files } from "../../../services/files/files.js"
import { GitFailed } from "../../../services/git/errors.js"
import { Git } from "../../../services/git/git.js"
import { clean, sweep } from "../../../src/hygiene/clean.js"
import { mv } from "../../../src/hygiene/rm-mv.js"
import { exclusively } from "../../../steps/apply/transact/exclusively.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { copyOf, leftovers, workload } from "../../support/workload.js"

/** Runs `effect` with `intercept` around every Effect and Stream that the Git and Files services give. */
const intercepted = (effect, intercept) => {
  const wrap = (service, error) => {
    const around = (name, value) => {
      if (Effect.isEffect(value)) return Effect.suspend(() => intercept(name, value, error))
      return value?.[Stream.StreamTypeId]
        ? Stream.unwrap(Effect.suspend(() => intercept(name, Effect.succeed(value), error)))
        : value
    }
    return Object.fromEntries(
      Object.entries(service).map(([name, member]) => [
        name,
        typeof member === "function" ? (...args) => around(name, member(...args)) : around(name, member),
      ]),
    )
  }
  return effect.pipe(
    Effect.updateService(Git, (git) => wrap(git, new GitFailed({ args: ["x"], stderr: "injected" }))),
    Effect.updateService(Files, (files) =>
      wrap(files, new FileFailed({ action: "use", path: "x", code: "EIO", detail: "injected" })),
    ),
  )
}

const WRITES = ["write", "remove", "rename", "copy", "moveRef", "editIndex"]

const FAULTS = {
  "one call fails": (at) => (count, _, call, error) => (count === at ? Effect.fail(error) : call),
  "one write fails after having its effect": (at) => (count, name, call, error) =>
    count === at && WRITES.includes(name) ? Effect.zipRight(call, Effect.fail(error)) : call,
  "every call fails from there on": (at) => (count, _, call, error) => (count >= at ? Effect.fail(error) : call),
}

const RUNS = { "a commit": clean({ confirm: ["**"] }), "a staged move": mv("s/a.md", "t/a.md") }

for (const [runName, run] of Object.entries(RUNS)) {
  for (const [faultName, fault] of Object.entries(FAULTS)) {
    scenario(`${runName} ends wholly before or wholly after when ${faultName}`, function* () {
      const original = workload()
      yield* original.check()
      const [before, finished, names] = [original.state(), copyOf(original), []]
      yield* finished.run(
        intercepted(run, (name, call) =>
          Effect.zipRight(
            Effect.sync(() => names.push(name)),
            call,
          ),
        ),
      )
      const after = finished.state()
      expect(after).not.toEqual(before)

      // Until the journal is written, the last two faults are no different from the first.
      const first = faultName === "one call fails" ? 0 : names.indexOf("write")
      for (let at = first; at < names.length; at++) {
        if (faultName.includes("write") && !WRITES.includes(names[at])) continue
        const repo = copyOf(original)
        let count = 0
        const result = yield* Effect.either(repo.run(intercepted(run, (...call) => fault(at)(count++, ...call))))
        const claimed =
          Either.isRight(result) && result.right.run !== null
            ? [after]
            : result.left?._tag === "RollbackFailed"
              ? undefined
              : [before]
        if (claimed) expect(claimed, `${names[at]}, call ${at}`).toContainEqual(repo.state())
        yield* repo.run(exclusively(Effect.void))
        expect(claimed ?? [before, after], `${names[at]}, call ${at}, settled`).toContainEqual(repo.state())
        expect(leftovers(repo)).toEqual([])
      }
    })
  }
}

describe("somebody else acts while the run is being built", () => {
  const ACTS = {
    "edits a file": (repo) => repo.write({ "s/a.md": "a day's work" }),
    commits: (repo) => repo.git("commit", "-qm", "mine"),
    "switches branch": (repo) => repo.git("switch", "-qc", "other"),
  }
  for (const [name, act] of Object.entries(ACTS)) {
    scenario(name, function* () {
      const repo = workload()
      let theirs
      const meddle = (call) =>
        Effect.tap(call, () => {
          act(repo)
          theirs = repo.fingerprint()
        })
      const error = yield* Effect.flip(
        repo.run(
          intercepted(sweep({ confirm: ["**"] }), (member, call) => (member === "buildCommit" ? meddle(call) : call)),
        ),
      )
      expect([error.message, repo.fingerprint(), leftovers(repo)]).toEqual([
        expect.stringContaining("changed while"),
        theirs,
        [],
      ])
    })
  }
})

scenario("the number of git calls does not grow with the number of files", function* () {
  const calls = function* (files) {
    const many = Object.fromEntries(
      Array.from({ length: files }, (_, n) => [
        [`s/${n}.md`, `${n}`],
        [`d${n}.md`, `[s](s/${n}.md)`],
      ]).flat(),
    )
    let count = 0
    const counting = (_, call, error) => Effect.tap(call, () => void (count += Number(error._tag === "GitFailed")))
    expect(
      (yield* new Repo({ ...rules(expiring("s/*.md")), ...many }).run(
        intercepted(sweep({ confirm: ["**"] }), counting),
      )).applied,
    ).toHaveLength(files)
    return count
  }
  expect(yield* calls(200)).toBe(yield* calls(2))
})
