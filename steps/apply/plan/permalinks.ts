import * as Effect from "effect/Effect"
import { foldersOf } from "../../../base/paths.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { Git } from "../../../services/git/git.js"

/** The lasting address of a committed file or folder. `raw` asks for the bytes, as an image needs. */
export type Permalink = (path: string, raw: boolean) => string | undefined

/** The web address of a GitHub or GitLab remote, never with the credentials that the remote may hold. */
export const forgeOf = (remote: string): string | undefined => {
  const [, host, project] =
    /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?(?:ssh\.|www\.|altssh\.)?(github\.com|gitlab\.[\w.-]+)(?::\d+(?=\/))?[:/]\/?([\w./-]+?)(?:\.git)?\/?$/i.exec(
      remote,
    ) ?? []
  return host && project ? `https://${host.toLowerCase()}/${project}${/^gitlab/i.test(host) ? "/-" : ""}` : undefined
}

const encoded = (path: string): string =>
  path
    .split("/")
    .map((name) => encodeURIComponent(name).replace(/[()']/g, (char) => `%${char.charCodeAt(0).toString(16)}`))
    .join("/")

export const permalinksAt = (head: string | null): Effect.Effect<Permalink, GitFailed, Git> =>
  Effect.gen(function* () {
    const git = yield* Git
    const forge = forgeOf((yield* git.config("remote.origin.url")) ?? "")
    if (forge === undefined || head === null) return () => undefined
    const files = yield* git.tree(head)
    const folders = new Set([...files.keys()].flatMap(foldersOf))
    return (path: string, raw: boolean) => {
      const view = files.has(path) ? (raw ? "raw" : "blob") : folders.has(path) ? "tree" : undefined
      return view && `${forge}/${view}/${head}/${encoded(path)}`
    }
  })
