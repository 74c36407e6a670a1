import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import { withoutExtension } from "../../../base/paths.js"
import { Refused } from "../../../base/refused.js"
import { type FileFailed, Files } from "../../../services/files/files.js"
import { Git } from "../../../services/git/git.js"
import { fieldOf } from "../../../services/markdown/front-matter.js"
import type { Parse } from "../../../services/markdown/markdown.js"
import { entryOf } from "./entry.js"
import { linesOf } from "./lines.js"
import { type Sink, unread } from "./sink.js"
import { HOST } from "./templates.js"

const topicOf = (name: string, text: string, parse: Parse): Sink => {
  const path = `memory:${name}`
  const facts = text.includes("\0") ? { why: "is not UTF-8 text; save it as UTF-8" } : parse(text, "markdown")
  if ("why" in facts) return unread(path, HOST, facts.why)
  const heading = ["description", "name"]
    .map((field) => fieldOf(facts.frontMatter, field))
    .find((value) => typeof value === "string")
  const body = linesOf(text, facts, parse).filter(({ fenced }) => !fenced)
  const entry = entryOf({ line: 1, heading: heading ?? withoutExtension(name), body }, { path, template: HOST })
  return { path, template: HOST, status: "checked", problems: facts.problems, entries: [entry] }
}

/** Each topic file of an agent's memory folder is one entry. MEMORY.md only lists them. */
export const hostSinks = (
  folder: string,
  parse: Parse,
): Effect.Effect<Array<Sink>, Refused | FileFailed, Files | Git> =>
  Effect.gen(function* () {
    const [files, { repository }] = [yield* Files, yield* Git]
    const place = resolve(repository.root, repository.prefix, folder)
    // The dot follows a symlink to a folder.
    if (files.stat(`${place}/.`)?.kind !== "directory")
      return yield* new Refused({ why: `--memory-dir takes a folder, and there is none at ${place}.` })
    const names = (yield* files.list(place)).filter((name) => /\.md$/i.test(name) && name !== "MEMORY.md")
    return yield* Effect.forEach(names, (name) =>
      Effect.match(files.read(`${place}/${name}`), {
        onFailure: ({ detail }) => unread(`memory:${name}`, HOST, `cannot be read (${detail})`),
        onSuccess: (bytes) =>
          bytes
            ? topicOf(name, bytes.toString(), parse)
            : unread(`memory:${name}`, HOST, "is a symlink that leads nowhere"),
      }),
    )
  })
