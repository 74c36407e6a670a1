name: dochygiene
description: Annotates what a pull request broke in the documents, also in files that it did not touch.
branding:
  icon: book-open
  color: green

inputs:
  since:
    description: A branch, tag or commit to compare with. By default a pull request's base; empty checks everything.
    default: ${{ github.base_ref }}
  fail-on:
    description: Fail on a finding this severe. One of error, warning, info and never.
    default: error
  scope:
    description: Report only on what this glob matches.
    default: ""
  sarif-file:
    description: Also write SARIF to this file, with every finding that the baseline does not accept.
    default: ""
  working-directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    - name: Build dochygiene
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent bundle
    - name: Check the documents
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        SCOPE: ${{ inputs.scope }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/integrations/github/action.sh"
