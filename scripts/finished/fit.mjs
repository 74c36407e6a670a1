// node scripts/finished/fit.mjs CLONES LABELS.json… [--write] [--list]
// Fits the judge's weights, and scores them leaving one repository out at a time. A labels file maps the name of a
// folder in CLONES to { now, clutter: [path], living: [path] }; "living": "all" stands for every document.
// The signs are kept in CLONES/.signs; delete that folder after changing one.
import { execFile } from "node:child_process"
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { availableParallelism } from "node:os"
import { basename } from "node:path"
import { parseArgs, promisify } from "node:util"
import { buildSync } from "esbuild"

const TABLE = "steps/scan/finished/weights.ts"
/** Points for each step of the log-odds. */
const SCALE = 8
/** Offering a living document costs so many times as much as missing a finished one. */
const CAUTION = 2
/** Each weight is pulled towards a usual size, so that a sign which is seldom seen still counts, and none counts alone. */
const PULL = 0.04
const STRONG =
  /^(inOutputFolder|titleSaysDone|titleOfRecord|titleDated|titleOfGuide|closedStatus|allTicked|inArchive|shipped|keptUp|pastUnknown)$/
const WEAK =
  /^(openStatus|fewTicked|noneTicked|neverBuilt|leftBehind|longLeftBehind|unlinked|writtenOnce|cameWithItsCode|codeFollowed|upkeepLine)$/
const usualFor = (name) =>
  directions.get(name) * (name === "inArchive" ? 26 : STRONG.test(name) ? 18 : WEAK.test(name) ? 5 : 10)

const options = { write: { type: "boolean" }, list: { type: "boolean" } }
const {
  values,
  positionals: [clones, ...files],
} = parseArgs({ options, allowPositionals: true })
const table = readFileSync(TABLE, "utf8")
const [offer, lead, amongGuides] = ["OFFER", "LEAD", "LEAD_AMONG_GUIDES"].map((name) =>
  Number(new RegExp(`${name} = (\\d+)`).exec(table)[1]),
)
const directions = new Map(
  [...table.matchAll(/^ {2}(\w+): (-?)\d+,/gm)].map(([, name, minus]) => [name, minus ? -1 : 1]),
)

const PROGRAM = "node_modules/.fit/signs.js"
buildSync({
  entryPoints: ["scripts/finished/signs.ts"],
  outfile: PROGRAM,
  banner: { js: 'import{createRequire as r}from"node:module";const require=r(import.meta.url);' },
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
})

const signsFile = (name) => `${clones}/.signs/${name}.json`
const signsOf = (name) => JSON.parse(readFileSync(signsFile(name), "utf8"))

const unread = files
  .flatMap((file) => Object.entries(JSON.parse(readFileSync(file, "utf8"))))
  .filter(([name]) => !existsSync(signsFile(name)))
const readOn = async () => {
  for (let next = unread.pop(); next; next = unread.pop()) {
    const [name, { now }] = next
    const { stdout } = await promisify(execFile)("node", [PROGRAM, `${clones}/${name}`, now], { maxBuffer: 2 ** 30 })
    writeFileSync(signsFile(name), stdout)
  }
}
mkdirSync(`${clones}/.signs`, { recursive: true })
await Promise.all(Array.from({ length: availableParallelism() }, readOn))

const repositories = files.flatMap((file) =>
  Object.entries(JSON.parse(readFileSync(file, "utf8"))).map(([name, { clutter, living }]) => {
    const { judged, byRule, waiting } = signsOf(name)
    const documents = new Map(judged.map((each) => [each.path, each]))
    return {
      name,
      set: basename(file),
      documents,
      byRule: new Set(byRule),
      waiting,
      clutter: clutter.filter((path) => !path.startsWith("docs/archive/")),
      living: living === "all" ? [...documents.keys()] : living,
    }
  }),
)

const pointsFor = (weights, signs) => signs.reduce((sum, name) => sum + weights.get(name), 0)

/** No repository counts for more than so many documents of each kind. A purge also takes some that are alive. */
const examplesIn = ({ documents, clutter, living }) =>
  [
    [clutter, 1, 1],
    [living, 0, CAUTION],
  ].flatMap(([paths, label, cost]) => {
    const known = paths.flatMap((path) => documents.get(path) ?? [])
    return known.map(({ signs }) => ({ signs, label, cost: cost * Math.min(1, 20 / known.length) }))
  })

/** Logistic regression by gradient descent. A fifth of what was purged is taken to be noise. */
const fit = (training) => {
  const examples = training.flatMap(examplesIn)
  const weights = new Map([...directions].map(([name]) => [name, usualFor(name)]))
  for (let round = 0; round < 120; round++) {
    const slopes = new Map([...directions].map(([name]) => [name, PULL * (usualFor(name) - weights.get(name)) * SCALE]))
    for (const { signs, label, cost } of examples) {
      const chance = 1 / (1 + Math.exp((offer - pointsFor(weights, signs)) / SCALE))
      const error = label ? ((1 - chance) * chance) / (chance + 0.2) : -chance
      for (const name of signs) slopes.set(name, slopes.get(name) + cost * error)
    }
    for (const [name, direction] of directions)
      weights.set(name, direction * Math.max(1, direction * (weights.get(name) + 0.1 * slopes.get(name))))
  }
  weights.set("pastUnknown", Math.min(weights.get("keptUp"), weights.get("pastUnknown")))
  return new Map([...weights].map(([name, weight]) => [name, Math.round(weight)]))
}

const rows = repositories.map((repository) => {
  const { name, documents, byRule, clutter, living } = repository
  const weights = fit(repositories.filter((other) => other.name.replace(/^\w+-/, "") !== name.replace(/^\w+-/, "")))
  const isOffered = (path) => {
    const { barred = true, own, read, signs } = documents.get(path) ?? {}
    if (barred) return byRule.has(path)
    const isWeighed =
      pointsFor(weights, own) >= lead &&
      pointsFor(weights, read) >= lead + (read.includes("amongGuides") ? amongGuides : 0)
    return isWeighed && pointsFor(weights, signs) >= offer
  }
  const [found, wrong] = [clutter.filter(isOffered), living.filter(isOffered)]
  console.log(`${name.padEnd(22)} found ${found.length}/${clutter.length}  living ${wrong.length}/${living.length}`)
  for (const path of values.list ? [...clutter.filter((each) => !isOffered(each)), ...wrong] : []) {
    const { why = repository.waiting[path], signs = [] } = documents.get(path) ?? {}
    console.log(
      `  ${wrong.includes(path) ? "wrong" : "missed"} ${path} ${pointsFor(weights, signs)} | ${why ?? ""} | ${signs}`,
    )
  }
  return { ...repository, found, wrong }
})

for (const set of new Set(rows.map((row) => row.set))) {
  const own = rows.filter((row) => row.set === set)
  const shares = own
    .filter(({ clutter }) => clutter.length >= 4)
    .map(({ found, clutter }) => found.length / clutter.length)
  const mean = Math.round((100 * shares.reduce((a, b) => a + b, 0)) / shares.length)
  const total = (key) => own.flatMap((row) => row[key]).length
  console.log(`${set}: ${mean || 0}% found a repository; ${total("wrong")} of ${total("living")} living offered`)
}

const weights = fit(repositories)
if (values.write)
  writeFileSync(
    TABLE,
    table.replace(/^( {2})(\w+): -?\d+,/gm, (_, indent, name) => `${indent}${name}: ${weights.get(name)},`),
  )
else console.log([...weights].map((pair) => pair.join(" ")).join(", "))
