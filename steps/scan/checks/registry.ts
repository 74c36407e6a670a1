import type { Check } from "../check.js"
import type { Survey } from "../survey.js"
import { brokenAnchor } from "./broken-anchor.js"
import { brokenLink } from "./broken-link.js"
import { codeDrift } from "./code-drift.js"
import { contextSize } from "./context-size.js"
import { deadGlob } from "./dead-glob.js"
import { driftedCopy } from "./drifted-copy.js"
import { duplicate } from "./duplicate.js"
import { finished } from "./finished.js"
import { lifecycle } from "./lifecycle.js"
import { missingName } from "./missing-name.js"
import { missingPath } from "./missing-path.js"
import { missingScript } from "./missing-script.js"
import { orphan } from "./orphan.js"
import { oversized } from "./oversized.js"
import { superseded } from "./superseded.js"
import { versionSkew } from "./version-skew.js"

/** The checks of `dochygiene check`, in the order of `coverage` and of the manual. */
export const CHECKS: ReadonlyArray<Check<Survey>> = [
  brokenLink,
  brokenAnchor,
  missingPath,
  missingScript,
  missingName,
  versionSkew,
  deadGlob,
  driftedCopy,
  contextSize,
  codeDrift,
  superseded,
  oversized,
  duplicate,
  orphan,
  lifecycle,
  finished,
]
