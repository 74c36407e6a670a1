import type { Silence, Span } from "./facts.js"
import type { Source } from "./source.js"

const DIRECTIVE = /(?:<!--|\/\*)\s*dochygiene-disable-(file|line|next-line)\b(.*?)(?:-->|\*\/)/gs

/** The directives in the given comments. A "next line" that opens a code block stands for the whole block. */
export const silencesIn = (
  source: Source,
  comments: ReadonlyArray<Span>,
  codeBlocks: ReadonlyArray<Span>,
): Array<Silence> =>
  comments.flatMap(({ start, end }) =>
    [...source.text.slice(start, end).matchAll(DIRECTIVE)].map((match) => {
      const [directive, reach, rest = ""] = match
      const checks = (rest.split(/\s--\s/)[0] ?? "").split(/[\s,]+/).filter(Boolean)
      if (reach === "file") return { firstLine: 0, lastLine: Number.MAX_SAFE_INTEGER, checks }
      const after = start + match.index + directive.length
      const next = after + (/^.*\r?\n\s*/.exec(source.text.slice(after, after + 1000))?.[0].length ?? 0)
      const firstLine = source.lineAt(reach === "line" ? start + match.index : next)
      const block = codeBlocks.find((code) => source.lineAt(code.start) === firstLine)
      return { firstLine, lastLine: block ? source.lineAt(block.end) : firstLine, checks }
    }),
  )
