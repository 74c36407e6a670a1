// node scripts/finished/find-purge.mjs CLONE…
// Finds each fresh clone's largest purge of documents, checks out the commit before it, and prints labels for fit.mjs and
// score.mjs. The labels are the maintainers' own acts: what they purged, and what they went on editing afterwards.
import { execFileSync, spawnSync } from "node:child_process"
import { basename } from "node:path"

const PURGE = /\b(remove|delete|archive|prune|retire|clean ?up|drop|purge)\b/i
const OF_OLD = /\b(stale|old|outdated|obsolete|completed?|finished|shipped|historical|plans?|planning|artifacts)\b/i
const LEAST = 5
/** A commit that touches more documents is a reformatting or a rename, and shows no interest in any one. */
const SWEEPING = 10
const DAY_S = 86_400

const git = (clone, ...args) => execFileSync("git", ["-C", clone, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 })

const commitsOf = (clone) =>
  git(
    clone,
    "-c",
    "core.quotePath=false",
    "log",
    "--first-parent",
    "-m",
    "-M100%",
    "--name-status",
    "--format=%x00%H %ct %s %b%x01",
    "--",
    "*.md",
  )
    .split("\0")
    .slice(1)
    .map((record) => {
      const [head, rows] = record.split("\x01")
      const [, id, time, subject] = /^(\w+) (\d+) (?:Merge pull request \S+ from \S+ )?(.*)/.exec(head)
      return {
        id,
        time: Number(time),
        subject,
        changes: rows
          .trim()
          .split("\n")
          .map((row) => row.split("\t")),
      }
    })

const purgedBy = ({ changes }) =>
  changes.filter(([kind, , to]) => kind === "D" || /archive/i.test(to ?? "")).map(([, path]) => path)

const isPurge = (commit) =>
  PURGE.test(commit.subject) &&
  OF_OLD.test(commit.subject) &&
  purgedBy(commit).length >= Math.max(LEAST, commit.changes.length / 2)

const labelsOf = (clone) => {
  const commits = commitsOf(clone)
  const [purge] = commits.filter(isPurge).sort((a, b) => purgedBy(b).length - purgedBy(a).length)
  if (!purge) return undefined
  const later = commits.slice(0, commits.indexOf(purge)).filter(({ time }) => time > purge.time + 14 * DAY_S)
  const edited = later
    .filter(({ changes }) => changes.length <= SWEEPING)
    .flatMap(({ changes }) => changes.flatMap(([kind, path]) => (kind === "M" ? path : [])))
  const surviving = new Set(git(clone, "ls-tree", "-rz", "--name-only", "HEAD").split("\0"))
  git(clone, "update-ref", "--no-deref", "HEAD", `${purge.id}^`)
  git(clone, "read-tree", "HEAD")
  // A clone may lack some large files, which git reports, and then goes on.
  spawnSync("git", ["-C", clone, "checkout-index", "-afu"])
  const present = git(clone, "ls-files", "-z", "*.md").split("\0")
  return {
    now: new Date(purge.time * 1000).toISOString(),
    purge: purge.id,
    subject: purge.subject,
    clutter: purgedBy(purge),
    living: present.filter((path) => surviving.has(path) && edited.filter((each) => each === path).length >= 2),
  }
}

console.log(
  JSON.stringify(Object.fromEntries(process.argv.slice(2).map((clone) => [basename(clone), labelsOf(clone)])), null, 1),
)
