// Storage reuse took the size of a slot from under a branch, where it is poison if that is not taken.
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 4 : index}> : () -> index
    %3 = "arith.constant"() <{value = 64 : index}> : () -> index
    %4 = "arith.shli"(%1, %3) : (index, index) -> index
    %5 = "buf.alloc"(%2) : (index) -> !buf.buffer<index, [-1]>
    "buf.store"(%arg0, %5, %0) : (index, !buf.buffer<index, [-1]>, index) -> ()
    %6 = "arith.cmpi"(%3, %2) <{predicate = 6 : i64}> : (index, index) -> i1
    "scf.if"(%6) ({
      %7 = "buf.alloc"(%4) : (index) -> !buf.buffer<index, [-1]>
      "buf.store"(%arg0, %7, %0) : (index, !buf.buffer<index, [-1]>, index) -> ()
      "scf.yield"() : () -> ()
    }, {
    }) : (i1) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
