import { type Environment, variable } from "./spec.js"

/** Shorter values are placeholders for servers that want no key. In an answer, masking one would spoil ordinary words. */
const SHORTEST_KEY = { answer: 12, message: 6 }

/** A server's or a program's own words may repeat a key, so all that comes back passes through here. */
export const withoutKeys = (text: string, env: Environment, shortest = SHORTEST_KEY.answer): string =>
  Object.keys(env)
    .filter((name) => /_(API_KEY|AUTH_TOKEN)$/.test(name))
    .reduce((clean, name) => {
      const key = variable(env, name) ?? ""
      return key.length < shortest ? clean : clean.replaceAll(key, `[${name}]`)
    }, text)

const LONGEST_MESSAGE = 400

/** One line, with no key and no password of an address. */
export const safeMessage = (text: string, env: Environment): string =>
  withoutKeys(text, env, SHORTEST_KEY.message)
    .replace(/(?<=:\/\/)[^\s/@]+@/g, "")
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_MESSAGE)
