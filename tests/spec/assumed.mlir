// A program without conditions, for test_assume.sh to give it some. That goes by its line numbers.
"memref.global"() <{initial_value = dense<[3, 5, 8]> : tensor<3xi32>, sym_name = "table", type = memref<3xi32>}> : () -> ()
"func.func"() <{function_type = (i32) -> i32, sym_name = "inc"}> ({
^entry(%x: i32):
  %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %sum = "arith.addi"(%x, %one) : (i32, i32) -> i32
  "func.return"(%sum) : (i32) -> ()
}) : () -> ()
"func.func"() <{function_type = (memref<3xi32>, i32) -> (), sym_name = "set"}> ({
^entry(%m: memref<3xi32>, %to: i32):
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  "memref.store"(%to, %m, %c1) : (i32, memref<3xi32>, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()
"func.func"() <{function_type = (memref<3xi32>, i32) -> i32, sym_name = "differs"}> ({
^entry(%m: memref<3xi32>, %to: i32):
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %held = "memref.load"(%m, %c1) : (memref<3xi32>, index) -> i32
  %bits = "arith.xori"(%held, %to) : (i32, i32) -> i32
  "func.return"(%bits) : (i32) -> ()
}) : () -> ()
"func.func"() <{function_type = (i32, f32, i1, (i32) -> i32, memref<3xi32>, memref<4xi8>, memref<2xi64>) -> i32, sym_name = "main"}> ({
^entry(%x: i32, %real: f32, %flag: i1, %p: (i32) -> i32, %m: memref<3xi32>, %text: memref<4xi8>, %handlers: memref<2xi64>):
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %descriptor = "memref.load"(%m, %c0) : (memref<3xi32>, index) -> i32
  %byte = "spec.read"(%descriptor) : (i32) -> i32
  %r:2 = "arith.mului_extended"(%x, %x) : (i32, i32) -> (i32, i32)
  %chosen = "scf.if"(%flag) ({
    %t = "arith.addi"(%x, %x) : (i32, i32) -> i32
    "scf.yield"(%t) : (i32) -> ()
  }, {
    %t = "arith.muli"(%x, %x) : (i32, i32) -> i32
    "scf.yield"(%t) : (i32) -> ()
  }) : (i1) -> i32
  "cf.cond_br"(%flag, %chosen)[^call, ^end] <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, i32) -> ()
^call:
  %5 = "func.call_indirect"(%p, %chosen) : ((i32) -> i32, i32) -> i32
  "cf.br"(%5)[^end] : (i32) -> ()
^end(%result: i32):
  "func.return"(%result) : (i32) -> ()
}) : () -> ()
