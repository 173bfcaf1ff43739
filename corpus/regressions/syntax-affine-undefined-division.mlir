// Expressions are evaluated to compare them, and none of these may trap.
"t.op"() {a = affine_map<(d0) -> (d0 floordiv 0, d0 ceildiv 0, d0 mod 0, d0 mod -1)>,
          b = affine_map<() -> ((-9223372036854775807 - 1) floordiv -1)>,
          c = affine_map<(d0) -> (d0 * 9223372036854775807 + 9223372036854775807)>} : () -> ()
