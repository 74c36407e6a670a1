/** How a request reaches a server. Node's own `fetch` knows no proxy, and gives up after 300 seconds of silence. */
import type { RequestInit } from "undici"
import { type Environment, variable } from "./spec.js"

export interface Proxy {
  /** The variable that names it. */
  readonly name: string
  readonly url: string
}

/** The lower-case spelling wins, and a bare `host:port` is HTTP, as in curl. HTTPS falls back on HTTP's, as in npm. */
export const proxyFor = ({ protocol }: URL, env: Environment): Proxy | undefined => {
  const names = [...(protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : []), "http_proxy", "HTTP_PROXY"]
  return names.flatMap((name) => {
    const value = variable(env, name)
    return value === undefined ? [] : { name, url: value.includes("://") ? value : `http://${value}` }
  })[0]
}

/** Runs `use` with a `fetch` that follows the proxy variables, and that only its caller's signal times out. */
export const withFetch = async <A>(
  server: URL,
  env: Environment,
  use: (fetch: typeof globalThis.fetch) => PromiseLike<A>,
): Promise<A> => {
  const { default: undici } = await import("undici")
  // An empty string keeps the library from reading the process's environment in place of the one given.
  const proxy = proxyFor(server, env)?.url ?? ""
  const agent = new undici.EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: proxy,
    noProxy: variable(env, "no_proxy") ?? variable(env, "NO_PROXY") ?? "",
    // Proxies commonly tunnel only to port 443, so plain HTTP is forwarded.
    proxyTunnel: false,
  })
  // Set on each request, because the agent does not hand its own limits on to a forwarding proxy's connection.
  const dispatcher = agent.compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  )
  const fetch = (url: string, init: RequestInit): Promise<unknown> => undici.fetch(url, { ...init, dispatcher })
  try {
    return await use(fetch as typeof globalThis.fetch)
  } finally {
    await agent.destroy()
  }
}
