/** Ollama cuts a prompt that overflows its context, and answers as if it had not. Only its count of tokens tells. */
import { counted } from "../../base/wording.js"

/** Tokenizers split text into about these pieces first, and spend a token or more on each. */
const PIECE = /[^\p{L}\p{N}]?(?:[\p{Script=Latin}\p{M}]{1,20}|[\p{L}\p{M}]{1,5})|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu

/** No context is this small, so a lower count is a gateway's placeholder. */
const LEAST_REAL_COUNT = 256

const ANSWER_TOKENS = 4096

/** Errs low by both measures, since a prompt that is wrongly taken for cut loses a good answer. */
const fewestTokensIn = (prompt: string): number =>
  Math.min((prompt.match(PIECE)?.length ?? 0) * 0.9, Buffer.byteLength(prompt) / 5)

/**
 * A prompt that lost only a little shows by its count: a context's size or one short of it, or, from the versions that
 * make room for the answer, half of that and two or three tokens.
 */
const fillsAContext = (tokens: number): boolean => [-1, 0, 2, 3].some((over) => (tokens - over) % 2048 === 0)

/** What to tell the user, if the server read only a part of the prompt. */
export const cutPrompt = (prompt: string, tokensRead: number, byOllama: boolean): string | undefined => {
  if (tokensRead < LEAST_REAL_COUNT) return undefined
  if (tokensRead >= fewestTokensIn(prompt) && !(byOllama && fillsAContext(tokensRead))) return undefined
  const enough = 2 ** Math.ceil(Math.log2(Math.max(Buffer.byteLength(prompt) / 3, tokensRead) + ANSWER_TOKENS))
  return `The server cut the prompt to ${counted(tokensRead, "token")} to fit the model's context, so its answer is not used. Raise the context: for Ollama, start the server with OLLAMA_CONTEXT_LENGTH=${enough}, or set num_ctx in the Modelfile.`
}
