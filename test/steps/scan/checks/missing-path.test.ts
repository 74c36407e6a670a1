import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { findings, places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("warns of a path that git held, in a living document", function* () {
  const gone = ["src/old.ts", "lib/dir/a.ts", "dist/out.js", "util/same.ts", "requirements.txt", "deploy.sh"]
  const text =
    "`src/old.ts:12` `lib/dir/`\n`never/was.ts` `dist/out.js` `util/same.ts` `requirements.txt`\n\n```sh\n./deploy.sh > src/old.ts # src/old.ts\n```\n\n```js\nsrc/old.ts\n```\n"
  const repo = new Repo(Object.fromEntries(gone.map((path) => [path, path])))
  repo.commit({
    ...Object.fromEntries(gone.map((path) => [path, null])),
    ".gitignore": "dist/",
    "pkg/util/same.ts": "new",
    "a.md": text,
    "docs/adr/1.md": text,
    "blog/b.md": text,
  })
  expect(places(yield* repo.check(), "missing-path")).toEqual([
    "a.md:1 src/old.ts",
    "a.md:1 lib/dir/",
    "a.md:5 ./deploy.sh",
  ])
})

scenario("weak evidence is only a note", function* () {
  const text =
    "We removed `src/a.ts`.\n\nState is in `data/db.json`.\n\n## 2020-01-01\n\n`src/a.ts`\n\n## Now\n\n`src/a.ts`\n"
  const repo = new Repo({ "src/a.ts": "a", "data/db.json": "{}" }).commit({
    "src/a.ts": null,
    "data/db.json": null,
    "main.ts": 'write("data/db.json")',
    "a.md": text,
  })
  expect(findings(yield* repo.check(), "missing-path").map(({ severity }) => severity)).toEqual([
    "info",
    "info",
    "info",
    "warning",
  ])
})

scenario("reads a drawn tree of this repository, and a span with arguments", function* () {
  const tree = (root) =>
    `\`\`\`\n${root}/\n├── src/\n│   ├── a.js\n│   └── gone.js   # old\n└── lib/\n    └── b.js\n\`\`\`\n`
  const repo = new Repo({
    ...Object.fromEntries(["src/a.js", "src/gone.js", "lib/b.js", "scripts/tar.sh"].map((path) => [path, path])),
    "ours.md": `${tree("boat")}\nRun \`scripts/tar.sh <hull>\`.\n`,
    "yours.md": "```\nmine/\n├── app/\n├── public/\n└── src/gone.js\n```\n",
  }).commit({ "src/gone.js": null, scripts: null })
  expect(places(yield* repo.check(), "missing-path")).toEqual(["ours.md:5 src/gone.js", "ours.md:10 scripts/tar.sh"])
})

scenario("a tutorial's commonplace file is the reader's own", function* () {
  const repo = new Repo({ "src/index.js": "a", "src/keel.js": "b" }).commit({
    src: null,
    "docs/tutorial.md": "Edit `src/index.js`.\n\nRead `src/keel.js`.\n",
  })
  expect(findings(yield* repo.check(), "missing-path").map(({ severity }) => severity)).toEqual(["info", "warning"])
})
