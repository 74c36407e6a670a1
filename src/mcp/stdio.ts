/** The SDK's own stdio transport answers nothing to a malformed line, and closes on a long one. This answers both. */
import type { Readable, Writable } from "node:stream"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js"
import {
  CallToolRequestSchema,
  ErrorCode,
  InitializeRequestSchema,
  JSONRPCMessageSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js"
import * as Either from "effect/Either"
import { hasProperty } from "effect/Predicate"

const MAX_CHARACTERS = 4_000_000

const idOf = (message: unknown): unknown =>
  hasProperty(message, "id") && ["string", "number"].includes(typeof message.id) ? message.id : null

/** The SDK would answer bad parameters as an internal error, with its validator's whole output. */
const badParameter = (method: string, request: unknown): string | undefined => {
  const schema = [InitializeRequestSchema, ListToolsRequestSchema, CallToolRequestSchema].find(
    ({ shape }) => shape.method.value === method,
  )
  const issue = schema?.safeParse(request).error?.issues[0]
  return issue && `${issue.path.join(".")} of ${method}: ${issue.message}`
}

export const lineTransport = (input: Readable, output: Writable): Transport => {
  const write = (message: object): void => void output.write(`${JSON.stringify(message)}\n`)
  const refuse = (code: ErrorCode, message: string, id: unknown = null): void =>
    write({ jsonrpc: "2.0", id, error: { code, message } })

  const receive = (line: string): void => {
    if (line.length > MAX_CHARACTERS)
      return refuse(ErrorCode.InvalidRequest, "A message may have 4 million characters.")
    if (line.trim() === "") return
    const json = Either.try((): unknown => JSON.parse(line.trim()))
    if (Either.isLeft(json)) return refuse(ErrorCode.ParseError, "The line is not JSON. Send one message on each line.")
    const { data } = JSONRPCMessageSchema.safeParse(json.right)
    if (!data) return refuse(ErrorCode.InvalidRequest, "The line is not one JSON-RPC 2.0 message.", idOf(json.right))
    const problem = "method" in data && "id" in data ? badParameter(data.method, data) : undefined
    if (problem) refuse(ErrorCode.InvalidParams, problem, idOf(data))
    else transport.onmessage?.(data)
  }

  let partial = ""
  const onData = (chunk: string): void => {
    const [first = "", ...rest] = chunk.split("\n")
    // What is past the limit is dropped as it comes.
    const lines = [partial.length > MAX_CHARACTERS ? partial : partial + first, ...rest]
    partial = lines.pop() ?? ""
    for (const line of lines) receive(line)
  }

  const transport: Transport = {
    start: async () => {
      input.setEncoding("utf8").on("data", onData)
      input.once("end", () => receive(partial))
    },
    send: async (message) => write(message),
    close: async () => {
      input.off("data", onData).pause()
      transport.onclose?.()
    },
  }
  return transport
}
