import { toSpawn } from "../find-program.js"

export const GIT = toSpawn("git")

/** A hook hands these down. They would beat `-C`, change what a path means, or backdate our commit. */
const INHERITED =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|AUTHOR_DATE|(LITERAL|GLOB|NOGLOB|ICASE)_PATHSPECS)$/

export const environment = (indexFile?: string): Record<string, string | undefined> => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  ...(indexFile === undefined ? {} : { GIT_INDEX_FILE: indexFile }),
  // Reading must not rewrite the index.
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would fetch each blob that it lacks. The second setting stops versions that predate the first.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  // Otherwise git flushes a pipe after every record.
  GIT_FLUSH: "0",
  LANGUAGE: "en",
  DOCHYGIENE_OFF: "false",
})

/** Even plumbing runs the reference-transaction and post-index-change hooks. */
const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"]

export const argumentsFor = (
  directory: string,
  args: ReadonlyArray<string>,
  off: ReadonlyArray<string> = [],
): Array<string> => [
  "-C",
  directory,
  ...NO_HOOKS,
  // Unlike -c, this takes a key with an equals sign in it.
  ...off.map((key) => `--config-env=${key}=DOCHYGIENE_OFF`),
  ...args,
]
