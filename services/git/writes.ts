import * as Effect from "effect/Effect"
import type { GitReads, GitWrites } from "./git.js"
import { type GitProcess, nulTerminated } from "./process.js"

/** From git 2.54, a hook that the configuration names runs whatever `core.hooksPath` says, until it is disabled. */
const withoutHooks = (git: GitProcess): Pick<GitProcess, "line"> => {
  const switches = git
    .fields(["config", "-z", "--name-only", "--get-regexp", "^hook\\..*\\.event$"], { allow: [1] })
    .pipe(
      Effect.map((keys) => keys.map((key) => key.replace(/event$/, "enabled"))),
      Effect.cached,
      Effect.runSync,
    )
  return { line: (args, call) => Effect.flatMap(switches, (off) => git.line(args, { ...call, off })) }
}

export const gitWrites = (process: GitProcess, reads: GitReads, objectFormat: string): GitWrites => {
  const git = withoutHooks(process)
  const noObject = "0".repeat(objectFormat === "sha256" ? 64 : 40)

  const editIndex: GitWrites["editIndex"] = (indexFile, edits) =>
    git.line(["update-index", "-z", "--index-info"], {
      indexFile,
      // A name that git refuses, such as `git~1`, is passed over with only this remark.
      failsOn: /^Ignoring path /m,
      input: nulTerminated(edits.map(([path, entry]) => `${entry?.mode ?? 0} ${entry?.id ?? noObject}\t${path}`)),
    })

  return {
    hasIdentity: Effect.forEach(["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"], (name) =>
      git.line(["var", name], { allow: [128] }),
    ).pipe(Effect.map((identities) => identities.every(Boolean))),

    // fast-import takes any number of blobs in one process, and applies no filter.
    storeBlobs: (contents) =>
      git.line(["fast-import", "--quiet", "--done", "--depth=0"], {
        input: Buffer.concat([
          ...contents.flatMap((bytes) => [Buffer.from(`blob\ndata ${bytes.length}\n`), bytes]),
          Buffer.from("done\n"),
        ]),
      }),

    editIndex,

    buildTree: (indexFile, base, edits) =>
      Effect.gen(function* () {
        yield* git.line(["read-tree", base ?? "--empty"], { indexFile })
        yield* editIndex(indexFile, edits)
        // A partial clone lacks blobs that the tree names.
        return yield* git.line(["write-tree", "--missing-ok"], { indexFile })
      }),

    buildCommit: (tree, parent, message) =>
      Effect.gen(function* () {
        // commit-tree does not read commit.gpgSign itself.
        const sign = (yield* reads.config("commit.gpgSign", "bool")) === "true" ? ["-S"] : []
        return yield* git.line(["commit-tree", ...sign, ...(parent === null ? [] : ["-p", parent]), tree], {
          input: message,
        })
      }),

    moveRef: (ref, { from, to, why }) =>
      git.line(["update-ref", "-m", why, ...(to === null ? ["-d", ref] : [ref, to]), from ?? noObject]),

    deleteRefs: (refs) => git.line(["update-ref", "--stdin"], { input: refs.map((ref) => `delete ${ref}\n`).join("") }),
  }
}
