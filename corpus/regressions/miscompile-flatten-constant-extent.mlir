// Flattening folded an extent to a constant, which was then an index out of range.
"builtin.module"() ({
  "func.func"() <{function_type = (!buf.buffer<index, [4]>) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: !buf.buffer<index, [4]>):
    %0 = "arith.constant"() <{value = 4 : index}> : () -> index
    %1 = "buf.alloc"(%0) : (index) -> !buf.buffer<index, [-1, 2]>
    %2 = "buf.dim"(%1) <{axis = 0 : i64}> : (!buf.buffer<index, [-1, 2]>) -> index
    %3 = "arith.cmpi"(%2, %0) <{predicate = 2 : i64}> : (index, index) -> i1
    "scf.if"(%3) ({
      "buf.store"(%2, %arg0, %2) : (index, !buf.buffer<index, [4]>, index) -> ()
      "scf.yield"() : () -> ()
    }, {
    }) : (i1) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
