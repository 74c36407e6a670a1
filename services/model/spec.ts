import * as Either from "effect/Either"
import type { ModelTier } from "./model.js"

export type Environment = Readonly<Record<string, string | undefined>>

const FORMS = {
  anthropic: "NAME",
  openai: "NAME",
  claude: "NAME",
  command: "SHELL-LINE",
  exchange: "DIR",
  replay: "FILE",
} as const

export interface Spec {
  readonly kind: keyof typeof FORMS
  readonly value: string
}

const isKind = (word: string): word is Spec["kind"] => Object.hasOwn(FORMS, word)

/** A variable that is set to blanks counts as unset, as CI sets a secret that it does not have. */
export const variable = (env: Environment, name: string): string | undefined => env[name]?.trim() || undefined

export const specFor = (tier: ModelTier, flag: string | undefined, env: Environment): string | undefined =>
  variable(env, `DOCHYGIENE_MODEL_${tier.toUpperCase()}`) ?? flag ?? variable(env, "DOCHYGIENE_MODEL")

export const OUTPUT_LIMIT = "DOCHYGIENE_MAX_OUTPUT_TOKENS"

const problemWithServer = (kind: "anthropic" | "openai", env: Environment): string | undefined => {
  const [keyName, urlName] = [`${kind.toUpperCase()}_API_KEY`, `${kind.toUpperCase()}_BASE_URL`]
  const [key, url] = [variable(env, keyName), variable(env, urlName)]
  if (url !== undefined && !(/^https?:\/\//i.test(url) && URL.canParse(url)))
    return `${urlName} is not an address that starts with http:// or https://.`
  if (url !== undefined && (new URL(url).username || new URL(url).password))
    return `${urlName} holds a user or a password, which cannot be sent. Put the key in ${keyName}.`
  if (!/^[1-9]\d{0,6}$/.test(variable(env, OUTPUT_LIMIT) ?? "1")) return `${OUTPUT_LIMIT} is not a number of tokens.`
  if (key !== undefined)
    return /^[!-~]+$/.test(key) ? undefined : `${keyName} holds a space or a character that is not ASCII.`
  if (kind === "anthropic") return `${keyName} is not set.`
  return url === undefined ? `${keyName} is not set. For a local server, set ${urlName} instead.` : undefined
}

/** The message never repeats the SPEC, in case a key was pasted in its place. */
export const parseSpec = (text: string, env: Environment): Either.Either<Spec, string> => {
  const [, word = "", value = ""] = /^\s*(\w+)\s*(?::\s*(.*?)\s*)?$/s.exec(text) ?? []
  const kind = word.toLowerCase()
  if (!isKind(kind)) {
    const forms = Object.entries(FORMS).map(([name, form]) => `${name}:${form}`)
    const named = /^[a-z]{1,16}$/.test(kind) ? ` "${kind}"` : ""
    return Either.left(`Unknown kind of model${named}. A SPEC is one of ${forms.join(", ")}.`)
  }
  if (value === "") return Either.left(`The model's SPEC is incomplete: write ${kind}:${FORMS[kind]}.`)
  const problem = kind === "anthropic" || kind === "openai" ? problemWithServer(kind, env) : undefined
  return problem === undefined ? Either.right({ kind, value }) : Either.left(problem)
}

/** Why a SPEC cannot work, as far as its text and the environment tell. */
export const problemWithSpec = (spec: string, env: Environment): string | undefined =>
  Either.match(parseSpec(spec, env), { onLeft: (problem) => problem, onRight: () => undefined })
