import { nameOf } from "../../base/paths.js"

/** What a document's path says of its kind. */

const anyFolder = (names: string): RegExp => new RegExp(`(^|/)[._]?(${names})/`, "i")

const CHANGELOG =
  /^(change[-_ ]?log|changes(?=\.|-v?\d)|history(?=\.)|news(?=\.)|release[-_ ]?notes?|releases(?=\.)|what'?s[-_ ]?new)|[-_.]changelog\.|^log\.md$/i
const CHANGELOG_FOLDER = anyFolder("changelogs?|changesets?|changelog\\.d|release[-_]?notes")

const TEMPLATE = /(^|[-_.])(template|tmpl|tpl)\.[a-z]+$/i
const TEMPLATE_FOLDER = anyFolder(
  "([^/]*[-_])?templates?|archetypes|skeletons?|boilerplates?|scaffolds?|(test[-_]?)?fixtures?|_fixtures__|_?snapshots(__)?|golden|test[-_]?data|tests?/(.*/)?(data|bad|good|valid|invalid|expected|cases)|\\{\\{[^/]*",
)

const RECORD =
  /^(\d{4}-\d\d-\d\d|(adr|rfc|kep|pep)[-_]?\d)|^(migrat(ion|ing)|upgrad(e|ing))([-_.]|$)|^(newsletter|roadmap|post-?mortem|findings|journal|devlog|worklog)|[-_.](old|bak|legacy|deprecated)\.[a-z]+$|^(adr|rfc)[-_]/i
const RECORD_FOLDER = anyFolder(
  "blogs?|posts|news|releases|rfcs?|keps|peps|proposals|adrs?|decisions|decision[-_]records|archived?|archives|attic|old|trash|[^/]*for-(removal|deletion)|migrations?|deprecated|legacy|versioned_docs|post-?mortems?|plans|openspec/(changes|explorations|initiatives|work)",
)

export const isChangelog = (path: string): boolean => CHANGELOG.test(nameOf(path)) || CHANGELOG_FOLDER.test(path)

/** Its links are written for the place that it is copied to, or are test input. */
export const isTemplate = (path: string): boolean => TEMPLATE.test(nameOf(path)) || TEMPLATE_FOLDER.test(path)

/** A post, a proposal, a decision or the like: it speaks of one moment. */
export const isRecordByPlace = (path: string): boolean => RECORD.test(nameOf(path)) || RECORD_FOLDER.test(path)
