#!/usr/bin/env bash
# The example of docs/reference/specialisation.md gives what that page shows.
# shellcheck source=tests/common.sh
source tests/common.sh

page=$PWD/docs/reference/specialisation.md
ln -s "$PWD/docs" "$work/docs"
cd "$work"
eval "$(grep -m 1 '^ordeal transform docs/bytecode.mlir' "$page")"
shown=$(awk '/^```mlir/ { on = !done; next } /^```/ && on { on = 0; done = 1 } on' "$page")
[[ $shown && $(<fast.mlir) == *"$shown"* ]] || fail "the page shows other output: $(<fast.mlir)"

rows=0
while IFS='|' read -r _ file code result count ops _; do
    expect 0 ordeal run "${file//[ \`]/}" "${code//[ \`]/}" 4 --trace --stats
    says out "^result 0 =$result:"
    says out "^ops =${count% },"
    [[ " $(sed 's/.*\.//' err | xargs) " == "$ops" ]] || fail "$file runs other ops: $(<err)"
    ((++rows))
done < <(grep '^| .[a-z/]*\.mlir. | .\[' "$page")
((rows == 3)) || fail "the page has $rows runs"
