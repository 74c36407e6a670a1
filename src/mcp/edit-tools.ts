/** The tools that change what an agent names. Each only previews, until it is given that preview's fingerprint. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Refused } from "../../base/refused.js"
import { sha256 } from "../../repository/snapshot/observe.js"
import type { StagingOptions } from "../../steps/apply/plan/input.js"
import type { Outcome, Plan } from "../../steps/apply/transact/plan.js"
import type { Failure } from "../errors.js"
import { fix } from "../fix/fix.js"
import { namedPath } from "../hygiene/named-path.js"
import { mv, rm } from "../hygiene/rm-mv.js"
import type { Services } from "../live.js"
import { PAGING, type Paging, paged } from "./paging.js"
import { text, tool } from "./tool.js"

const PATH = text("From the repository's root, or absolute. Never a glob")

const flag = (description: string): Schema.optional<Schema.Schema<boolean>> =>
  Schema.optional<Schema.Schema<boolean>>(Schema.Boolean.annotations({ description }))

const APPLYING = {
  fingerprint: Schema.optional(text("As the preview gave it. Without it, nothing is changed")),
  commit: flag("Commit the change"),
  ...PAGING,
}

const TWO_STEPS =
  "Without `fingerprint` it only previews. Call it again with the same arguments and the preview's fingerprint to apply that; `dochygiene undo` reverses it."

const fingerprintOf = ({ changes }: Plan): string =>
  sha256(
    JSON.stringify(changes.map(({ path, expected, content }) => [path, expected, content && sha256(content)])),
  ).slice(0, 16)

const previewOrApply = <Result extends Outcome>(
  { fingerprint, commit, limit, offset }: Paging & { readonly fingerprint?: string; readonly commit?: boolean },
  work: (options: StagingOptions) => Effect.Effect<Result, Failure, Services>,
  listsOf: (result: Result) => Readonly<Record<string, ReadonlyArray<unknown>>>,
): Effect.Effect<object, Failure, Services> =>
  Effect.gen(function* () {
    let planned = ""
    const vet = (plan: Plan): Effect.Effect<void, Refused> => {
      planned = fingerprintOf(plan)
      return fingerprint === undefined || fingerprint === planned
        ? Effect.void
        : new Refused({ why: "The change is not the one that was previewed. Nothing was changed. Preview it again." })
    }
    const result = yield* work({ commit, dryRun: fingerprint === undefined, vet })
    const { run, commit_command, uncommitted, skipped, diffs } = result
    const lists = paged({ ...listsOf(result), skipped, ...(diffs && { diffs }) }, { limit, offset })
    return diffs
      ? { preview: true, fingerprint: planned, ...lists }
      : {
          run,
          commit: result.commit,
          commit_command,
          uncommitted,
          ...lists,
          ...(run && { undo: `dochygiene undo ${run}` }),
        }
  })

const rearranged = ({ applied, repaired, unrepaired, left_behind = [] }: Outcome) => ({
  applied,
  repaired,
  unrepaired,
  left_behind,
})

export const fixTool = tool({
  name: "fix",
  title: "Repair broken references",
  description: `Repairs broken links and paths on disk, beside uncommitted edits, and lists the faults that are left. By itself it repairs only what git proves. ${TWO_STEPS}`,
  destructive: true,
  input: Schema.Struct({
    paths: Schema.optional(Schema.Array(PATH).annotations({ description: "Documents or folders (default: all)" })),
    guess: flag("Also repair a fault that has one likely target"),
    moved: Schema.optional(
      Schema.Array(Schema.Struct({ from: PATH, to: PATH })).annotations({
        description: "Where missing files or folders are now",
      }),
    ),
    unlink: flag("Reduce the links that remain to their words; an index loses the row"),
    ...APPLYING,
  }),
  run: ({ guess, unlink, ...input }) =>
    Effect.gen(function* () {
      const paths = yield* Effect.forEach(input.paths ?? [], (path) => namedPath(path))
      const moved = yield* Effect.forEach(input.moved ?? [], ({ from, to }) =>
        Effect.all({ from: namedPath(from), to: namedPath(to) }),
      )
      return yield* previewOrApply(
        input,
        (options) => fix({ ...options, paths, moved, guess, unlink }),
        ({ repairs, left }) => ({ repairs, left }),
      )
    }),
})

export const mvTool = tool({
  name: "mv",
  title: "Move a file or folder",
  description: `Moves a file or folder, repairs the links to it and in it, and stages that. It overwrites nothing. ${TWO_STEPS}`,
  destructive: true,
  input: Schema.Struct({
    from: PATH,
    to: text("Its new path, or a folder that receives it"),
    rewrite_code: flag("Also rewrite the old path in files that are not Markdown"),
    ...APPLYING,
  }),
  run: ({ from, to, rewrite_code: rewriteCode, ...input }) =>
    Effect.gen(function* () {
      const [source, destination] = [yield* namedPath(from), (yield* namedPath(to)) + (to.endsWith("/") ? "/" : "")]
      return yield* previewOrApply(input, (options) => mv(source, destination, { ...options, rewriteCode }), rearranged)
    }),
})

export const rmTool = tool({
  name: "rm",
  title: "Delete files or folders",
  description: `Deletes files and folders, repairs the links to them, and stages that. Use it only for what the user wants gone. ${TWO_STEPS}`,
  destructive: true,
  input: Schema.Struct({ paths: Schema.Array(PATH).pipe(Schema.minItems(1)), ...APPLYING }),
  run: ({ paths, ...input }) =>
    Effect.flatMap(
      Effect.forEach(paths, (path) => namedPath(path)),
      (named) => previewOrApply(input, (options) => rm(named, options), rearranged),
    ),
})
