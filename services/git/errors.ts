import * as Data from "effect/Data"

export class GitFailed extends Data.TaggedError("GitFailed")<{
  readonly args: ReadonlyArray<string>
  readonly stderr: string
}> {
  override get message(): string {
    const refused = /^Ignoring path (?:before\/|after\/)?(.*)/m.exec(this.stderr)?.[1]
    return refused
      ? `git does not accept the name ${refused}. Nothing was changed.`
      : `git ${this.args[0]} failed: ${this.stderr}`
  }
}

export class NoRepository extends Data.TaggedError("NoRepository")<{
  readonly directory: string
  readonly cause: "no-directory" | "no-git" | "old-git" | "refused"
  readonly stderr?: string
}> {
  override get message(): string {
    switch (this.cause) {
      case "no-directory":
        return `${this.directory} is not a folder. Give -C a folder inside a git repository.`
      case "no-git":
      case "old-git":
        return "dochygiene needs git 2.31 or later on the PATH. Install it and try again."
      case "refused":
        return this.stderr?.includes("not a git repository")
          ? `${this.directory} is not inside a git repository. Run \`git init\` there, or name a repository with -C.`
          : `git cannot work in ${this.directory}: ${this.stderr}`
    }
  }
}
