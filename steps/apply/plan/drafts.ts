/** What extraction and rewriting share: asking a model for Markdown, and fitting it to a file. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { counted } from "../../../base/wording.js"
import { type AwaitingAnswers, Model, type Task } from "../../../services/model/model.js"

/** Shows what a model wrote for an entry, and says whether to use it. */
export type Review = (path: string, preview: string) => Effect.Effect<boolean>

export const DECLINED = "what the model wrote was declined"

/** A source is sent whole or not at all. This is about 100,000 tokens. */
const LONGEST_SOURCE = 400_000

export const Draft = Schema.Struct({ markdown: Schema.String })

/** For each input, Markdown with line feeds that ends in one, or why there is none. A `Left` is passed through. */
export const draftsFor = (
  task: Task<typeof Draft.Type>,
  inputs: ReadonlyArray<Either.Either<{ readonly text: string }, string>>,
): Effect.Effect<Array<Either.Either<string, string>>, AwaitingAnswers> =>
  Effect.gen(function* () {
    const model = Option.getOrUndefined(yield* Effect.serviceOption(Model))
    if (!model) return inputs.map(() => Either.left("it takes a model: give --model, or set DOCHYGIENE_MODEL"))
    const checked = inputs.map(
      Either.filterOrLeft(
        ({ text }: { readonly text: string }) => text.length <= LONGEST_SOURCE,
        () => `it is over the limit of ${counted(LONGEST_SOURCE, "character")} that a model is given`,
      ),
    )
    const sent = checked.filter(Either.isRight).map(({ right }) => right)
    const answers = sent.length === 0 ? [] : yield* model.ask(task, sent)
    return checked.map(
      Either.flatMap((input) => {
        const answer = answers[sent.indexOf(input)]
        if (answer?._tag === "Left") return Either.left(answer.left.why)
        const markdown = withLineFeeds(answer?.right.markdown ?? "")
          .replace(/^\s*\n/, "")
          .trimEnd()
        if (markdown.includes("\0")) return Either.left("the model's answer is not text")
        return markdown === "" ? Either.left("the model's answer is empty") : Either.right(`${markdown}\n`)
      }),
    )
  })

export const withLineFeeds = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")

export const withEndingsOf = (original: string, text: string): string =>
  original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text

/** A blank line comes between the two, and no byte of the first changes. */
export const appended = (original: string, addition: string): string => {
  const tail = withLineFeeds(original)
  const gap = tail === "" || tail.endsWith("\n\n") ? "" : tail.endsWith("\n") ? "\n" : "\n\n"
  return original + withEndingsOf(original, gap + addition)
}
