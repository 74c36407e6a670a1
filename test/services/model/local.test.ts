import * as fs from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { expect, it } from "vitest"
import { decodeAnswer } from "../../../services/model/provider.js"
import { withoutKeys } from "../../../services/model/secrets.js"
import { problemWithSpec } from "../../../services/model/spec.js"
import { CLASSIFY } from "../../../steps/classify/task.js"
import { Repo } from "../../support/repo.js"
import { askingIn, TASK } from "./asking.js"

const repo = new Repo()
const asking = askingIn(repo)
const at = (path) => join(repo.outside, path)
const THREE = `command:echo '{"total": 3}'`

it.each([
  ["gpt:4", {}, /^Unknown kind of model "gpt"/],
  ["sk-0123456789abcdef", {}, /^Unknown kind of model\. /],
  ["claude", {}, /write claude:NAME/],
  ["anthropic:x", { ANTHROPIC_API_KEY: " " }, /ANTHROPIC_API_KEY is not set/],
  ["openai:x", { OPENAI_BASE_URL: "models.example" }, /starts with http/],
  ["openai:x", { OPENAI_BASE_URL: "https://me:pw@models.example" }, /^OPENAI_BASE_URL holds a user or a password/],
])("says why %s cannot work", (spec, env, message) => expect(problemWithSpec(spec, env)).toMatch(message))

it("wants no key for a server of one's own", () =>
  expect(problemWithSpec(" OpenAI: x ", { OPENAI_BASE_URL: "https://models.example" })).toBeUndefined())

it("gives a command the whole request, and takes a fenced answer", async () => {
  const { results } = await asking("command:cat > request.json; printf '```json\\n{\"total\": 1}\\n```'")
  expect(results).toEqual([{ total: 1 }])
  const request = JSON.parse(fs.readFileSync(at("request.json"), "utf8"))
  expect(request).toMatchObject({
    task: "count",
    tier: "mid",
    instructions: "Count.",
    input: { n: 1 },
    schema: { required: ["total"] },
  })
})

it("fails a command that exits non-zero or takes too long", async () => {
  expect((await asking(`${THREE}; echo broke >&2; exit 7`)).results).toEqual([
    "The model's command exited with 7: broke",
  ])
  expect((await asking("command:sleep 30", { timeoutSeconds: 0.2 })).results).toEqual([
    expect.stringContaining("did not reply"),
  ])
})

it("keeps to the cap, and lets a tier's variable beat the flag", async () => {
  const env = { DOCHYGIENE_MODEL_MID: THREE }
  const { results, usage } = await asking("command:exit 1", { env, inputs: [1, 2], maxCalls: 1 })
  expect([results, usage.calls]).toEqual([[{ total: 3 }, expect.stringContaining("--max-calls")], 1])
})

it("runs claude with no tools, and reads its result", async () => {
  fs.mkdirSync(at("bin"))
  const printing = (result) => {
    fs.writeFileSync(
      at("bin/claude"),
      `#!/bin/sh\nprintf '%s\\n' "$@" > '${at("args")}'\necho '${JSON.stringify(result)}'\n`,
      { mode: 0o755 },
    )
    return asking("claude:some", { env: { PATH: at("bin") } })
  }
  expect((await asking("claude:some", { env: { PATH: at("bin") } })).results).toEqual([
    expect.stringContaining("Is it installed?"),
  ])
  const usage = { input_tokens: 2, cache_read_input_tokens: 3, output_tokens: 4 }
  expect(await printing({ type: "result", structured_output: { total: 3 }, usage })).toEqual({
    results: [{ total: 3 }],
    usage: { calls: 1, inputTokens: 5, outputTokens: 4 },
  })
  expect(fs.readFileSync(at("args"), "utf8")).toMatch(/--model\nsome\n.*--tools\n\n--strict-mcp-config\n/s)
  expect((await printing([{ type: "system" }, { type: "result", result: '{"total": 4}' }])).results).toEqual([
    { total: 4 },
  ])
  expect((await printing({ is_error: true, result: "Please log in" })).results).toEqual([
    "claude failed: Please log in",
  ])
})

it("gives claude no at sign to expand, and none of the user's hooks or instructions", async () => {
  fs.mkdirSync(at("safe"))
  const script = `#!/bin/sh\nread -r line\nprintf '%s\\n' "$line" "$@" > '${at("seen")}'\necho '{"structured_output":{"total":1}}'\n`
  fs.writeFileSync(at("safe/claude"), script, { mode: 0o755 })
  await asking("claude:some", { env: { PATH: at("safe") }, inputs: ["See @~/notes.txt and \\@b"] })
  const [prompt, ...args] = fs.readFileSync(at("seen"), "utf8").split("\n")
  expect([prompt.includes("@"), JSON.parse(prompt), args.includes("--safe-mode")]).toEqual([
    false,
    "See @~/notes.txt and \\@b",
    true,
  ])
})

it("writes a round's requests at once, out of git's sight, and says how to mend an answer", async () => {
  const round = () => asking(`exchange:${repo.at("asks")}`, { inputs: [1, 2] })
  expect([(await round()).stopped, repo.status()]).toEqual([
    expect.stringMatching(/^Waiting for 2 answers.*\nTo read: 2 requests, [\d,]+ bytes/),
    "",
  ])
  const requests = fs.readdirSync(repo.at("asks")).filter((name) => name.endsWith(".request.json"))
  const [first, second] = requests
    .map((name) => JSON.parse(repo.read(`asks/${name}`)))
    .sort((a, b) => a.input - b.input)
  fs.writeFileSync(first.answer_file, '\uFEFF{"total": 1}\r\n')
  fs.writeFileSync(second.answer_file, '{"sum": 2}')
  expect((await round()).stopped).toContain(
    `Mend ${second.answer_file}: it does not fit the schema at total: is missing`,
  )
  fs.writeFileSync(second.answer_file, '{"total": 2}')
  expect((await round()).results).toEqual([{ total: 1 }, { total: 2 }])
})

it("adds to a recording, which replays failures too and holds no key", async () => {
  const options = { record: "tape.json", env: { SOME_API_KEY: "sk-0123456789" } }
  await asking(THREE, { ...options, inputs: [1] })
  const failed = await asking("command:echo $SOME_API_KEY >&2; exit 1", { ...options, inputs: [2] })
  expect(fs.readFileSync(at("tape.json"), "utf8")).not.toContain("sk-0123456789")
  expect((await asking("replay:tape.json", { inputs: [1, 2, 3] })).results).toEqual([
    { total: 3 },
    ...failed.results,
    expect.stringContaining("The recording lacks"),
  ])
})

it("keys a recording on content and not on our wording, and still reads a key on both", async () => {
  const task = { ...TASK, instructions: "Reworded.", wording: ["message"] }
  const input = (text, message) => ({ text, signals: [{ message }] })
  await asking(THREE, { record: "worded.json", task, inputs: [input("a", "old")] })
  await asking(THREE, { record: "worded.json", inputs: [input("b", "old")] })
  const inputs = [input("a", "new"), input("b", "old"), input("c", "old")]
  expect((await asking("replay:worded.json", { task, inputs })).results).toEqual([
    { total: 3 },
    { total: 3 },
    expect.stringContaining("record again"),
  ])
})

it("masks a key in an answer, but not a placeholder", () => {
  const env = { A_API_KEY: "sk-0123456789-0123456789", B_API_KEY: "lm-studio" }
  expect(withoutKeys(`lm-studio takes ${env.A_API_KEY}`, env)).toBe("lm-studio takes [A_API_KEY]")
})

it("neither replays nor overwrites a file that is no recording", async () => {
  fs.writeFileSync(at("notes.json"), '{"mine": 1}')
  expect((await asking("replay:notes.json")).results).toEqual([expect.stringContaining("is not a recording")])
  expect((await asking(THREE, { record: "notes.json" })).stopped).toContain("is not a recording")
  expect(fs.readFileSync(at("notes.json"), "utf8")).toBe('{"mine": 1}')
})

it("opens a recording of the first format", async () => {
  const file = fileURLToPath(new URL("../../formats/recording-1.json", import.meta.url))
  expect((await asking(`replay:${file}`, { inputs: [1, 2] })).results).toEqual([
    { total: 3 },
    "The model refused to answer.",
  ])
})

it("repeats neither a short key nor the start of a long one", async () => {
  const env = { X_API_KEY: "sk-Zq81abcdefghijklmnopqrstuv" }
  expect((await asking("command:echo $X_API_KEY", { env })).results).toEqual([
    "The model's answer is not valid JSON (Unexpected token 's').",
  ])
  expect(withoutKeys("Bearer sk-test-Zq81ab", { X_API_KEY: "sk-test-Zq81ab" })).toBe("Bearer [X_API_KEY]")
})

it.each([
  [null, "the top: expected an object"],
  [{ verdicts: {} }, "verdicts: expected a list"],
  [{ verdicts: [{ path: "a", action: "keep" }] }, "verdicts.0.reason: is missing"],
  [
    { verdicts: [{ path: "a", action: "drop", reason: "" }] },
    'verdicts.0.action: expected "keep" or "delete" or "extract-then-delete" or "rewrite"',
  ],
])("says in JSON's words why %j does not fit", (answer, why) =>
  expect(decodeAnswer(CLASSIFY.answer, answer)).toMatchObject({ left: `does not fit the schema at ${why}` }),
)

it("hides requests from git beside a .gitignore of the user's, and reads a tilde as the home folder", async () => {
  repo.write({ "notes/.gitignore": "*.log\n" })
  const before = repo.git("status", "--porcelain", "-uall")
  const { stopped } = await asking("exchange:~/notes", { env: { HOME: at("repo") } })
  expect(stopped).toContain(at("repo/notes/dochygiene-exchange/count-"))
  expect(repo.git("status", "--porcelain", "-uall")).toBe(before)
})
