const STEPS = ["load", "scan", "classify", "finalize", "validate", "write", "stamp", "apply"]
const FEATURES = "calibrate|docs|memory|records|mcp"

const forbid = (name, from, to) => ({ name, severity: "error", from, to })

module.exports = {
  forbidden: [
    forbid("services-import-only-services", { path: "^services/" }, { path: "^(src|steps)/" }),
    forbid("steps-do-not-import-src", { path: "^steps/" }, { path: "^src/" }),
    ...STEPS.slice(0, -1).map((step, at) =>
      forbid(
        "a-step-imports-only-earlier-steps",
        { path: `^steps/${step}/` },
        { path: `^steps/(${STEPS.slice(at + 1).join("|")})/` },
      ),
    ),
    forbid("the-applier-knows-no-planner", { path: "^steps/apply/transact/" }, { path: "^steps/apply/plan/" }),
    forbid(
      "features-meet-only-at-their-index",
      { path: `^src/(${FEATURES})/` },
      { path: `^src/(${FEATURES})/`, pathNot: ["^src/$1/", "^src/[^/]+/index\\.ts$"] },
    ),
    forbid(
      "only-services-touch-the-world",
      { path: "^(src|steps)/" },
      {
        dependencyTypes: ["core"],
        path: "^(node:)?(fs|child_process|net|tls|https?|http2|dgram|dns|worker_threads)(/|$)",
      },
    ),
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
}
