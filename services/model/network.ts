/** How a request reaches a server. Node's own `fetch` knows no proxy, and gives up after 300 seconds of silence. */
import { BlockList, isIP } from "node:net"
import { unescape } from "node:querystring"
import type { ProxyAgent, RequestInit } from "undici"
import { type Environment, variable } from "./spec.js"

export interface Proxy {
  /** The variable that names it. */
  readonly name: string
  readonly url: string
}

const inRange = (host: string, range: string): boolean => {
  const [start = "", bits] = range.split("/")
  const [family, most] = isIP(host) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const)
  const prefix = bits === undefined ? most : Number.parseInt(bits, 10)
  if (isIP(start) !== isIP(host) || !(prefix >= 0 && prefix <= most)) return false
  const list = new BlockList()
  list.addSubnet(start, prefix, family)
  return list.check(host, family)
}

/** An entry is `*`, a domain with all beneath it, an address or a CIDR range, and may have a port. */
const isExempt = ({ hostname, port, protocol }: URL, env: Environment): boolean => {
  const bare = (name: string): string => name.replace(/^\[|\]$|\.$/g, "")
  const [host, ownPort] = [bare(hostname), port || (protocol === "https:" ? "443" : "80")]
  const entries = (variable(env, "no_proxy") ?? variable(env, "NO_PROXY") ?? "").toLowerCase().match(/[^\s,]+/g) ?? []
  return entries.some((entry) => {
    const [, written = entry, only = ownPort] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? []
    const name = bare(written.replace(/^\*?\./, ""))
    return only === ownPort && (name === "*" || (isIP(host) ? inRange(host, name) : `.${host}`.endsWith(`.${name}`)))
  })
}

/** The lower-case spelling wins, and a bare `host:port` is HTTP, as in curl. HTTPS falls back on HTTP's, as in npm. */
export const proxyFor = (server: URL, env: Environment): Proxy | undefined => {
  if (isExempt(server, env)) return undefined
  const names = [...(server.protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : []), "http_proxy", "HTTP_PROXY"]
  return names.flatMap((name) => {
    const value = variable(env, name)
    return value === undefined ? [] : { name, url: value.includes("://") ? value : `http://${value}` }
  })[0]
}

/** The library would drop a user who has no password, and throw on a password with a bare `%`. */
const proxyOptions = ({ origin, username, password }: URL): ProxyAgent.Options => ({
  uri: origin,
  ...((username || password) && {
    token: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString("base64")}`,
  }),
  // Proxies commonly tunnel only to port 443, so plain HTTP is forwarded.
  proxyTunnel: false,
})

/** Runs `use` with a `fetch` that goes through the proxy, if any, and that only its caller's signal times out. */
export const withFetch = async <A>(
  server: URL,
  proxy: Proxy | undefined,
  use: (fetch: typeof globalThis.fetch) => PromiseLike<A>,
): Promise<A> => {
  const { default: undici } = await import("undici")
  const agent = proxy ? new undici.ProxyAgent(proxyOptions(new URL(proxy.url))) : new undici.Agent()
  // Set on each request, because the agent does not hand its own limits on to a forwarding proxy's connection.
  const dispatcher = agent.compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  )
  // Some gateways want a query, such as `api-version`, after whatever path the client adds.
  const fetch = (url: string, init: RequestInit): Promise<unknown> =>
    undici.fetch(url + server.search, { ...init, dispatcher })
  try {
    return await use(fetch as typeof globalThis.fetch)
  } finally {
    await agent.destroy()
  }
}
