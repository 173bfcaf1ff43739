#!/bin/bash
# Help and the man page, over the table of commands; and what a mistyped word gets.
# shellcheck source=tests/common.sh
source tests/common.sh

expect 0 ordeal manual
mv "$work/out" "$work/ordeal.1"
if command -v mandoc >/dev/null; then
    expect 0 mandoc -Tlint "$work/ordeal.1"
    mandoc -Tascii -Owidth=400 "$work/ordeal.1" | sed 's/.\x08//g' >"$work/page"
else
    echo "mandoc is not installed, so the man page is not checked"
fi
SOURCE_DATE_EPOCH=86400 expect 0 ordeal manual
says out '^\.TH ORDEAL 1 1970-01-02 '

in_page() {
    [[ ! -e $work/page ]] || grep -qF -- "$1" "$work/page" || fail "the man page lacks: $1"
}

mapfile -t commands < <(ordeal --help | awk '/^  [a-z]/ { print $1 }')
[[ " ${commands[*]} " == *" verify "*" fuzz "*" completion "* ]] || fail "commands: ${commands[*]}"
for command in "${commands[@]}"; do
    expect 0 ordeal "$command" --help
    says out "^Usage: ordeal $command"
    says out "^Example: ordeal $command ."
    help=$(<"$work/out")
    [[ $(ordeal help "$command") == "$help" ]] || fail "\`help $command\` differs"
    example=${help##*Example: }
    in_page "$example"
    while read -r option meaning; do
        in_page "$option"
        meaning=${meaning##*  }
        in_page "${meaning%; also -?}"
    done < <(grep '^  --' <<<"$help")
    # The example's options and values get past the parser, which stops at --help.
    example=${example#ordeal }
    mapfile -d '' words < <(xargs printf '%s\0' <<<"${example%%[|>]*}")
    expect 0 ordeal "${words[@]}" --help
done

# suggests WORD ARGUMENT...
suggests() {
    expect 2 ordeal "${@:2}"
    says err "\(did you mean '$1'\?\)"
}
suggests verify verfiy
suggests fuzz help fuz
suggests --version --verison
suggests --target fuzz --taget cat
suggests --target fuzz --tagret=cat
suggests --target fuzz -target cat
suggests --only fuzz -only arith
suggests --out fuzz --output x
suggests --time fuzz --tim 1
suggests --verify-diagnostics verify --diagnostics -
suggests json verify --format JSON -
suggests libfuzzer fuzz --engine libfuzz
suggests drop-operand mutate --mutator drop-oprand -
suggests specialise transform --pass specialize -
suggests clone transform --stop-after clnoe -

for words in xylophone 'verify --xylophone' 'verify --jobs 2' 'verify -x' 'verify --format yaml' \
    "verify --$(printf 'trace%.0s' {1..99})" 'manual --dialect x'; do
    read -ra words <<<"$words"
    expect 2 ordeal "${words[@]}"
    ! grep 'did you mean' "$work/err" || fail "nothing is near: ${words[*]}"
done
expect 2 ordeal verify --strict=yes -
says err 'strict takes no value'
