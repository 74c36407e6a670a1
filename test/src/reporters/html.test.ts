import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import fc from "fast-check"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { selector } from "../../../base/glob.js"
import { CHROMIUM, launch } from "../../../scripts/browser.mjs"
import { confirmationOf } from "../../../src/reporters/html/confirmation.js"
import { htmlReport } from "../../../src/reporters/html/page.js"
import { BIN, expiring, NOW, Repo, rules } from "../../support/repo.js"

it("a shell reads each confirmation as a glob for that path alone", () => {
  const name = fc.stringOf(fc.constantFrom(...Array.from("a-'\"\\$`!*?[]; \n\r\x1b7é\u202e😀")), {
    minLength: 1,
    maxLength: 8,
  })
  const paths = [...new Set(fc.sample(name, { numRuns: 300, seed: 9 }))]
  const words = paths.map((path) => confirmationOf(path, new Set())).join(" ")
  const globs = execFileSync("bash", ["-c", `printf '%s\\0' ${words}`], { encoding: "utf8" })
    .split("\0")
    .filter((word) => word !== "--confirm" && word !== "")
    .map((word) => word.replace(/^--confirm=/, ""))
  expect(globs.map((glob) => paths.filter(selector(glob)))).toEqual(paths.map((path) => [path]))
  expect(words).not.toMatch(/[\p{Cc}\u202e]/u)
})

// A developer may have no browser. CI must.
describe.skipIf(!CHROMIUM && !process.env.CI)("the page", () => {
  let browser
  beforeAll(async () => {
    browser = await launch()
  }, 120_000)
  afterAll(() => browser.close())

  const open = async (repo, adapt = (report) => report) => {
    const file = join(repo.outside, "page.html")
    const html = Effect.flatMap(repo.check(), (report) => repo.run(htmlReport(adapt(report))))
    writeFileSync(file, await Effect.runPromise(html))
    const page = await browser.newPage()
    const trouble = []
    page.on("pageerror", (error) => trouble.push(error.message))
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()))
    page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()))
    await page.goto(`file://${file}`)
    return { page, trouble }
  }
  const listed = (page, list) => page.locator(`#${list} > li > code, #${list} label > code`).allTextContents()
  const colourAt = (page, across) =>
    page.$eval(
      "canvas",
      (canvas, x) => [...canvas.getContext("2d").getImageData(canvas.width * x, canvas.height / 2, 1, 1).data],
      across,
    )

  const shop = () =>
    new Repo({
      ...rules(expiring("runs/*.md")),
      "docs/guide.md": `[a](gone.md)\n${"text\n".repeat(59)}`,
      "docs/api.md": `[b](guide.md#nowhere)\n${"text\n".repeat(14)}`,
      "runs/auto.md": "text\n".repeat(20),
      "runs/named.md": "text\n".repeat(5),
      "ci.sh": "cat runs/named.md",
    })

  it("sizes by lines and colours by lifecycle, in light and dark", async () => {
    const { page, trouble } = await open(shop())
    const [free, proven] = [
      [210, 216, 222, 255],
      [238, 138, 98, 255],
    ]
    // docs/ has 75 of the 100 lines.
    expect([await colourAt(page, 0.73), await colourAt(page, 0.77)]).toEqual([free, proven])
    await page.emulateMedia({ colorScheme: "dark" })
    await expect.poll(() => colourAt(page, 0.77), { timeout: 20_000 }).toEqual([176, 70, 31, 255])
    expect(trouble).toEqual([])
  })

  it("filters by severity, check, words and a click on the map", async () => {
    const { page } = await open(shop())
    await page.selectOption("#severity", "error")
    expect(await listed(page, "findings")).toEqual(["docs/api.md:1", "docs/guide.md:1"])
    await page.selectOption("#check", "broken-link")
    expect(await listed(page, "findings")).toEqual(["docs/guide.md:1"])
    await page.fill("#search", "NAMED runs")
    expect([await listed(page, "findings"), await listed(page, "entries")]).toEqual([[], ["runs/named.md"]])
    await page.fill("#search", "")
    await page.click("canvas")
    expect([await page.textContent("#trail"), await listed(page, "entries")]).toEqual(["repo / docs", []])
  })

  it("goes from the map to the command by keyboard alone", async () => {
    const { page } = await open(shop())
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    await press("Tab", "Tab", "Tab", "ArrowRight", "ArrowRight")
    expect(await page.textContent("#caption")).toBe("runs/: 25 lines in 2 items")
    await press("Enter", "End", "Enter")
    expect(await listed(page, "entries")).toEqual(["runs/named.md"])
    await press("Escape", "Tab", "Tab", "Tab", "Tab", "Space", "Tab", "Enter")
    expect(await page.innerText("#entries > li:last-child")).toMatch(/untouched for 30 days[^]*1 file\s+ci\.sh$/)
    expect(await page.inputValue("#command")).toBe("dochygiene clean --confirm runs/named.md")
    expect(await page.textContent("#effect")).toContain("1 ticked and 1 auto, removing 25 lines")
  })

  it("keeps names and link text as text, in the page and in a command that works", async () => {
    const ticked = ["<img src=x>.md", "*.md", "-v.md", "it's $(touch x) `y`.md", "two\nlines.md", "a[*].md", "a*.md"]
    const markup = "docs/</script><!--<script>.md"
    const repo = new Repo({
      ...rules(expiring("*.md", { always_confirm: true })),
      ...Object.fromEntries([...ticked, "stays.md"].map((path) => [path, path])),
      [markup]: "[<b>x</b>](a&amp;b.md)",
    })
    const { page, trouble } = await open(repo)
    expect(await listed(page, "entries")).toEqual(expect.arrayContaining(["<img src=x>.md", "two\\u000alines.md"]))
    expect(await page.textContent("#findings > li")).toContain(`${markup}:1a&amp;b.md`)
    expect([await page.locator("img, b").count(), await page.locator("script").count(), trouble]).toEqual([0, 2, []])
    await page.click("#tick-all")
    await page.getByRole("checkbox", { name: "stays.md" }).uncheck()
    const alias = `dochygiene() { "$NODE" "$BIN" "$@" --now ${NOW.toISOString()}; }`
    const env = { ...process.env, NODE: process.execPath, BIN }
    execFileSync("bash", ["-c", `${alias}; ${await page.inputValue("#command")}`], { cwd: repo.dir, env })
    expect(Object.keys(repo.files())).toEqual([".dochygiene-rules.json", markup, "stays.md"])
  })

  it("draws a page of rows at a time, and filters them all", async () => {
    const item = (_, at) => {
      const path = `pages/${at % 50}/${at}.md`
      return { path, kind: "file", signals: [{ check: "orphan", severity: "info", path, message: "alone" }] }
    }
    const { page, trouble } = await open(shop(), (report) => ({
      ...report,
      shortlist: Array.from({ length: 40_000 }, item),
    }))
    await page.click("#findings-more")
    expect(await listed(page, "findings")).toHaveLength(200)
    await page.fill("#search", "/39999.md")
    expect([await listed(page, "findings"), trouble]).toEqual([["pages/49/39999.md"], []])
  })

  it("offers no command for a report that was not stored", async () => {
    const { page } = await open(shop(), (report) => ({ ...report, since: { ref: "main" } }))
    expect(await page.textContent("#summary")).toContain("since main")
    expect([await page.isVisible("#command"), await page.getByRole("checkbox").count()]).toEqual([false, 0])
  })

  it("opens for a repository with no documents", async () => {
    const { page, trouble } = await open(new Repo({ "a.js": "" }))
    await page.click("canvas")
    await page.keyboard.press("ArrowRight")
    expect(await page.textContent("#summary")).toMatch(/^0 lines in 0 items, 0 errors, 0 entries/)
    expect([await page.isVisible("#command"), trouble]).toEqual([false, []])
  })
})
