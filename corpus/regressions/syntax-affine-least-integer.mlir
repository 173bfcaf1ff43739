// mlir-opt prints the least integer like this, though it cannot read it.
"t.op"() {a = affine_map<(d0) -> (-9223372036854775808, d0 - 9223372036854775808)>} : () -> ()
