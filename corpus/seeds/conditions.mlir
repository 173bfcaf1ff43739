// A program with every kind of path condition.
"memref.global"() <{initial_value = dense<[3, 5, 8]> : tensor<3xi32>, sym_name = "table", type = memref<3xi32>}> : () -> ()
"func.func"() <{function_type = (i32) -> i32, sym_name = "twice"}> ({
^entry(%x: i32):
  %sum = "arith.addi"(%x, %x) : (i32, i32) -> i32
  "func.return"(%sum) : (i32) -> ()
}) : () -> ()
"func.func"() <{function_type = (memref<3xi32>) -> (), sym_name = "set_up"}> ({
^entry(%m: memref<3xi32>):
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %seven = "arith.constant"() <{value = 7 : i32}> : () -> i32
  "memref.store"(%seven, %m, %c1) : (i32, memref<3xi32>, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()
"func.func"() <{function_type = (memref<3xi32>) -> i32, sym_name = "is_set_up"}> ({
^entry(%m: memref<3xi32>):
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %seven = "arith.constant"() <{value = 7 : i32}> : () -> i32
  %held = "memref.load"(%m, %c1) : (memref<3xi32>, index) -> i32
  %differs = "arith.xori"(%held, %seven) : (i32, i32) -> i32
  "func.return"(%differs) : (i32) -> ()
}) : () -> ()
"func.func"() <{function_type = (i32, memref<3xi32>, memref<4xi8>, memref<2xi64>) -> i32, sym_name = "main"}> ({
^entry(%n: i32, %state: memref<3xi32>, %name: memref<4xi8>, %handlers: memref<2xi64>):
  "spec.assume_value"(%n) <{value = 4 : i32}> : (i32) -> ()
  "spec.assume_memory"(%name) <{offset = 1, value = "hi"}> : (memref<4xi8>) -> ()
  "spec.assume_memory"(%handlers) <{function = @twice, offset = 0}> : (memref<2xi64>) -> ()
  "spec.assume_unmodified"() <{global = @table}> : () -> ()
  "spec.assume_stream"(%state) <{contents = "ok", offset = 0}> : (memref<3xi32>) -> ()
  "spec.assume_pair"(%state) <{assume = @set_up, verify = @is_set_up}> : (memref<3xi32>) -> ()
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %zero = "arith.constant"() <{value = 0 : i32}> : () -> i32
  %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %table = "memref.get_global"() <{name = @table}> : () -> memref<3xi32>
  %descriptor = "memref.load"(%state, %c0) : (memref<3xi32>, index) -> i32
  %byte = "spec.read"(%descriptor) : (i32) -> i32
  %address = "memref.load"(%handlers, %c0) : (memref<2xi64>, index) -> i64
  %handler = "spec.function"(%address) : (i64) -> ((i32) -> i32)
  "spec.assume_value"(%handler) <{function = @twice}> : ((i32) -> i32) -> ()
  %is_small = "arith.cmpi"(%n, %byte) <{predicate = 2}> : (i32, i32) -> i1
  %source = "arith.select"(%is_small, %table, %state) : (i1, memref<3xi32>, memref<3xi32>) -> memref<3xi32>
  "spec.assume_value"(%source) <{global = @table}> : (memref<3xi32>) -> ()
  "cf.br"(%zero, %byte)[^loop] : (i32, i32) -> ()
^loop(%i: i32, %total: i32):
  "spec.assume_memory"(%source) <{offset = 1, value = dense<[5, 8]> : tensor<2xi32>}> : (memref<3xi32>) -> ()
  "spec.yield"() <{domain = [@table]}> : () -> ()
  %step = "memref.load"(%source, %c1) : (memref<3xi32>, index) -> i32
  %scaled = "func.call_indirect"(%handler, %step) : ((i32) -> i32, i32) -> i32
  %more = "arith.addi"(%total, %scaled) : (i32, i32) -> i32
  "spec.write"(%more) : (i32) -> ()
  %next = "arith.addi"(%i, %one) : (i32, i32) -> i32
  %again = "arith.cmpi"(%next, %n) <{predicate = 2}> : (i32, i32) -> i1
  "cf.cond_br"(%again, %next, %more)[^loop, ^exit] <{operandSegmentSizes = array<i32: 1, 2, 0>}> : (i1, i32, i32) -> ()
^exit:
  %own = "spec.address"() <{function = @twice}> : () -> i64
  "memref.store"(%own, %handlers, %c1) : (i64, memref<2xi64>, index) -> ()
  "func.return"(%more) : (i32) -> ()
}) : () -> ()
