#!/usr/bin/env bash
# A campaign from nothing finds each bug of planted.cmake, names the pass, and reduces the input.
# shellcheck source=tests/common.sh
source tests/common.sh

# finds BUG PASS
finds() {
    finds_planted buf "$1" "all(.pass == \"$2\")"
}

finds drop-the-offset buf-flatten
if ! is_sanitized; then
    finds touch-the-view buf-storage-reuse
    finds skip-second-walk buf-allreduce
    finds reuse-before-barrier buf-storage-reuse
    finds skip-last-thread buf-allreduce
    finds truncate-bf16 buf-bf16-compute
fi

# `transform` audits and verifies after each pass, and names the one at fault.
expect 1 "$build/planted/buf/skip-second-walk" transform corpus/seeds/typed-buffers.mlir \
    --pass buf-flatten --pass buf-allreduce --pass buf-cleanup
says err "typed-buffers.mlir:24:14: error: 'buf.alloc' result #0: .*\[replaced-root\]"
says err "the pass 'buf-allreduce' has left this module invalid"

cat >"$work/late.mlir" <<'IR'
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (f32, index) -> f32, sym_name = "f"}> ({
^entry(%x: f32, %i: index):
  %a = "buf.alloc"() : () -> !b
  %p = "buf.data"(%a) : (!b) -> !buf.ptr<f32>
  %view = "buf.decl"(%p) : (!buf.ptr<f32>) -> !b
  "buf.store"(%x, %a, %i) : (f32, !b, index) -> ()
  %b = "buf.alloc"() : () -> !b
  "buf.store"(%x, %b, %i) : (f32, !b, index) -> ()
  %late = "buf.load"(%view, %i) : (!b, index) -> f32
  "func.return"(%late) : (f32) -> ()
}) : () -> ()
IR
expect 0 ordeal transform "$work/late.mlir" --pass buf-storage-reuse
expect 1 "$build/planted/buf/touch-the-view" transform "$work/late.mlir" --pass buf-storage-reuse
says err "late.mlir:9:3: error: .*\[slot-overlap\]"
says err "late.mlir:10:11: note: its last use"
sed 's/(%x, %a, %i)/(%x, %view, %i)/' "$work/late.mlir" |
    expect 1 "$build/planted/buf/touch-the-view" transform - --pass buf-storage-reuse
says err "'buf.load' operand #0: .*\[stale-buffer\]"
