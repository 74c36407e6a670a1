import { shellQuoted } from "../../base/wording.js"
import type { Flag, Flags } from "./command.js"

export type Shell = "bash" | "zsh" | "fish"

/** What may follow some words: `""`, `"check"`, `"docs"`, `"docs split"`. */
export interface Place {
  readonly name: string
  readonly words: ReadonlyArray<readonly [word: string, summary: string]>
  readonly flags: Flags
  readonly takesPaths: boolean
}

const spellings = (name: string, { short }: Flag): Array<string> => [`--${name}`, ...(short ? [`-${short}`] : [])]

const isPath = ({ value }: Flag): boolean => typeof value === "string" && /DIR|FILE|PATH|GLOB/.test(value)

/** The longest name first, and the bare command last, so that the first to match is the right one. */
const narrowestFirst = (places: ReadonlyArray<Place>): Array<Place> =>
  places.toSorted((a, b) => b.name.length - a.name.length)

const pattern = ({ name }: Place): string => (name === "" ? "*" : `'${name} '*`)

const bashArm = (place: Place): string => {
  const flags = Object.entries(place.flags)
  const values = flags.flatMap(([name, flag]) => {
    if (flag.value === undefined) return []
    const action = typeof flag.value === "string" ? "return" : `offered='${flag.value.join(" ")}'`
    return `${spellings(name, flag).join("|")}) ${action} ;;`
  })
  const depth = place.name.split(" ").filter(Boolean).length + 1
  return `    ${pattern(place)})
      case $previous in
        ${values.join("\n        ")}
        *)
          if [[ $current == -* ]]; then offered='${flags.map(([name]) => `--${name}`).join(" ")}'
          elif ((COMP_CWORD == ${depth})); then offered='${place.words.map(([word]) => word).join(" ")}'
          fi ;;
      esac ;;`
}

const bash = (places: ReadonlyArray<Place>): string => `_dochygiene() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} offered='' word
  case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in
${narrowestFirst(places).map(bashArm).join("\n")}
  esac
  COMPREPLY=()
  for word in $offered; do [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done
  return 0
}
complete -o default -F _dochygiene dochygiene`

const zshFlag = (name: string, flag: Flag): Array<string> => {
  const help = flag.help.replace(/[\\[\]:]/g, "\\$&")
  const action = typeof flag.value === "object" ? `(${flag.value.join(" ")})` : isPath(flag) ? "_files" : " "
  const value = flag.value === undefined ? "" : `:${name}:${action}`
  return spellings(name, flag).map((spelling) => `${flag.repeatable ? "*" : ""}${spelling}[${help}]${value}`)
}

const zshArm = (place: Place): string => {
  const depth = place.name.split(" ").filter(Boolean).length
  const words = place.words.map(([word, summary]) => `${word}\\:${shellQuoted(summary)}`)
  const specs = [
    ...Object.entries(place.flags).flatMap(([name, flag]) => zshFlag(name, flag)),
    ...(words.length > 0 ? [`1:word:((${words.join(" ")}))`] : []),
    ...(place.takesPaths ? ["*:path:_files"] : []),
  ]
  return `    ${pattern(place)})
      shift ${depth} words; ((CURRENT -= ${depth}))
      _arguments ${specs.map(shellQuoted).join(" \\\n        ")} ;;`
}

const zsh = (places: ReadonlyArray<Place>): string => `#compdef dochygiene
_dochygiene() {
  case "\${words[2,CURRENT-1]} " in
${narrowestFirst(places).map(zshArm).join("\n")}
  esac
}
if [[ $funcstack[1] == _dochygiene ]]; then _dochygiene "$@"; else compdef _dochygiene dochygiene; fi`

const fishQuoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`

const fishLines = ({ name, words, flags, takesPaths }: Place): Array<string> => {
  const here = `complete -c dochygiene -n "__dochygiene_at '${name}'"`
  const valueOf = (flag: Flag): string => {
    if (typeof flag.value === "object") return ` -x -a '${flag.value.join(" ")}'`
    if (flag.value === undefined) return ""
    return isPath(flag) ? " -r -F" : " -x"
  }
  return [
    ...words.map(([word, summary]) => `${here} -a ${word} -d ${fishQuoted(summary)}`),
    ...Object.entries(flags).map(
      ([long, flag]) =>
        `${here} -l ${long}${flag.short ? ` -s ${flag.short}` : ""}${valueOf(flag)} -d ${fishQuoted(flag.help)}`,
    ),
    ...(takesPaths ? [`${here} -F`] : []),
  ]
}

const fish = (places: ReadonlyArray<Place>): string => `function __dochygiene_at
  set -l typed (commandline -opc)
  for name in ${narrowestFirst(places)
    .map(({ name }) => `'${name}'`)
    .join(" ")}
    string match -q -- "$name *" "$typed[2..3] "; and break
  end
  test "$name" = "$argv[1]"
end
complete -c dochygiene -f
${places.flatMap(fishLines).join("\n")}`

export const COMPLETION: Readonly<Record<Shell, (places: ReadonlyArray<Place>) => string>> = { bash, zsh, fish }
