# Opens one pull request with what dochygiene can prove is stale or expired, and renews it each week.
# It needs "Allow GitHub Actions to create and approve pull requests", under Settings > Actions > General.
name: Clean up documents

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: dochygiene-clean-up

env:
  # Where npm gets dochygiene: a git URL or a tarball.
  DOCHYGIENE_PACKAGE: ${{ vars.DOCHYGIENE_PACKAGE }}
  BRANCH: dochygiene/clean-up
  BOT_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com

jobs:
  clean-up:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # Nothing is deleted unasked while its age is in doubt, as it is in a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Commit the clean-up
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "$BOT_EMAIL"
          git switch --quiet --force-create "$BRANCH"
          # Add --confirm GLOB to propose entries that need a yes, and let the review be that yes.
          npx --yes --allow-git=root --allow-remote=root --package "${DOCHYGIENE_PACKAGE:?set this repository variable to a git URL or a tarball}" -- \
            dochygiene sweep
      - name: Open or renew the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [[ $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then exit 0; fi
          open=$(gh pr list --head "$BRANCH" --json number,isCrossRepository --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if git rev-parse --quiet --verify "origin/$BRANCH" >/dev/null &&
            [[ $(git log --format=%ce "HEAD..origin/$BRANCH" | grep --count --invert-match --fixed-strings "$BOT_EMAIL") != 0 ]]; then
            echo "::warning::$BRANCH holds somebody's own commits, so it stays as it is. Merge or delete it."
            exit 0
          fi
          git push --force-with-lease origin "$BRANCH"
          title=$(git log -1 --format=%s)
          # Indented, file names stay text. A body may hold 65,536 characters.
          body=$(git log -1 --format=%b | sed 's/^/    /')
          if [[ $open ]]; then
            gh pr edit "$open" --title "$title" --body "${body:0:60000}"
          else
            gh pr create --head "$BRANCH" --base "$GITHUB_REF_NAME" --title "$title" --body "${body:0:60000}"
          fi
