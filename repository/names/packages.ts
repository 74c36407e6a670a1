import * as Option from "effect/Option"
import { isRecord } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { nameOf } from "../../base/paths.js"
import { parseFields } from "../../services/markdown/front-matter.js"
import { isTemplate } from "../documents/place.js"
import type { Snapshot } from "../snapshot/snapshot.js"

export interface Package {
  readonly manifest: string
  readonly registry: "npm" | "pypi" | "crates"
  readonly name: string
  readonly version: string
}

export const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => (isRecord(value) ? value : {})

const parseJson = Schema.decodeUnknownOption(Schema.parseJson())

export const readPackageJson = (text: string | undefined): Readonly<Record<string, unknown>> =>
  fieldsOf(Option.getOrUndefined(parseJson(text?.trim())))

export const scriptsOf = (text: string | undefined): Array<string> =>
  Object.keys(fieldsOf(readPackageJson(text).scripts))

export const isPackageJson = (path: string): boolean => nameOf(path) === "package.json"

const MANIFESTS: Readonly<Record<string, { registry: Package["registry"]; read: (text: string) => unknown }>> = {
  "package.json": { registry: "npm", read: readPackageJson },
  "Cargo.toml": { registry: "crates", read: (text) => fieldsOf(parseFields(text, "toml")).package },
  "pyproject.toml": {
    registry: "pypi",
    read: (text) => {
      const { project, tool } = fieldsOf(parseFields(text, "toml"))
      return project ?? fieldsOf(tool).poetry
    },
  },
}

/** It is neither another project's, nor a sample, a template or a test. */
export const isOwnCode = (path: string): boolean =>
  !isTemplate(path) && !/(^|\/)(node_modules|vendor|third_party|tests?|examples?|playground|samples?)\//.test(path)

/** The packages that this repository publishes. */
export const packagesIn = (snapshot: Snapshot): Array<Package> =>
  snapshot.paths.flatMap((manifest) => {
    const kind = /\.(json|toml)$/.test(manifest) ? MANIFESTS[nameOf(manifest)] : undefined
    if (!kind || !isOwnCode(manifest)) return []
    const { name, version, private: unpublished } = fieldsOf(kind.read(snapshot.text(manifest) ?? ""))
    return typeof name === "string" && typeof version === "string" && unpublished !== true
      ? [{ manifest, registry: kind.registry, name, version }]
      : []
  })
