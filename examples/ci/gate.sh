#!/bin/sh
# A gate with only git, tar, curl and jq: gate.sh GATE_JSON TREE BASE_REF
# Needs PQHW_URL and PQHW_TOKEN. It exits with 3 unless the server gives a verdict.
set -eu
status=3
trap 'exit "$status"' EXIT

api() {
  path=$1
  shift
  curl -sS --fail-with-body -H "Authorization: Bearer $PQHW_TOKEN" "$PQHW_URL/api/v1/$path" "$@"
}

commit=$(git -C "$2" merge-base "$3" HEAD)
base=$(git -C "$2" archive "$commit" | api "revisions?commit=$commit" --data-binary @- | jq -er .id)
head=$(tar -czf - -C "$2" . | api revisions --data-binary @- | jq -er .id)
gate=$(jq --arg base "$base" --arg revision "$head" '. + {$base, $revision}' "$1" |
  api gates --data-binary @- | jq -er .id)

while state=$(api "gates/$gate") && [ "$(printf %s "$state" | jq .exit_status)" = null ]; do
  sleep 2
done
api "gates/$gate?format=markdown"
verdict=$(printf %s "$state" | jq -e .exit_status)
status=$verdict
