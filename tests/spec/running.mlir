// Programs for test_run.sh.
"memref.global"() <{initial_value = dense<[1, 2]> : tensor<2xi32>, sym_name = "g", type = memref<2xi32>}> : () -> ()
"memref.global"() <{initial_value = dense<0> : tensor<2xi32>, sym_name = "h", type = memref<2xi32>}> : () -> ()
"memref.global"() <{constant, initial_value = dense<5> : tensor<2xi32>, sym_name = "fixed", type = memref<2xi32>}> : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "lock", sym_visibility = "private"}> ({
}) {spec.yields = [@g]} : () -> ()

"func.func"() <{function_type = (i32) -> i32, sym_name = "twice"}> ({
^entry(%x: i32):
  %y = "arith.addi"(%x, %x) : (i32, i32) -> i32
  "func.return"(%y) : (i32) -> ()
}) : () -> ()

"func.func"() <{function_type = (i32) -> i32, sym_name = "square"}> ({
^entry(%x: i32):
  %y = "arith.muli"(%x, %x) : (i32, i32) -> i32
  "func.return"(%y) : (i32) -> ()
}) : () -> ()

"func.func"() <{function_type = ((i32) -> i32, memref<1xi64>, i32) -> (i32, i1), sym_name = "compose"}> ({
^entry(%f: (i32) -> i32, %table: memref<1xi64>, %x: i32):
  "spec.assume_value"(%f) <{function = @twice}> : ((i32) -> i32) -> ()
  "spec.assume_memory"(%table) <{function = @square, offset = 0 : i64}> : (memref<1xi64>) -> ()
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %address = "memref.load"(%table, %c0) : (memref<1xi64>, index) -> i64
  %g = "spec.function"(%address) : (i64) -> ((i32) -> i32)
  %y = "func.call_indirect"(%f, %x) : ((i32) -> i32, i32) -> i32
  %z = "func.call_indirect"(%g, %y) : ((i32) -> i32, i32) -> i32
  %known = "spec.address"() <{function = @square}> : () -> i64
  %same = "arith.cmpi"(%address, %known) <{predicate = 0 : i64}> : (i64, i64) -> i1
  "func.return"(%z, %same) : (i32, i1) -> ()
}) : () -> ()

// Four yield points: for all memory, for @h, for @g, and an atomic op.
"func.func"() <{function_type = (memref<2xi32>) -> i32, sym_name = "yields"}> ({
^entry(%m: memref<2xi32>):
  "spec.yield"() : () -> ()
  "spec.yield"() <{domain = [@h]}> : () -> ()
  "func.call"() <{callee = @lock}> : () -> ()
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %old = "memref.atomic_rmw"(%one, %m, %c0) <{kind = 1 : i64}> : (i32, memref<2xi32>, index) -> i32
  "func.return"(%old) : (i32) -> ()
}) : () -> ()

"func.func"() <{function_type = (f32, memref<?xi8>, memref<2xi32>) -> (), sym_name = "claims"}> ({
^entry(%x: f32, %text: memref<?xi8>, %fds: memref<2xi32>):
  "spec.assume_value"(%x) <{value = 0.0 : f32}> : (f32) -> ()
  "spec.assume_memory"(%text) <{offset = 1 : i64, value = "a"}> : (memref<?xi8>) -> ()
  "spec.assume_unmodified"() <{global = @g}> : () -> ()
  "spec.assume_stream"(%fds) <{contents = "hi", offset = 0 : i64}> : (memref<2xi32>) -> ()
  "spec.assume_stream"(%fds) <{contents = "", offset = 1 : i64}> : (memref<2xi32>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// The pair claims that %m[0] is 7. %fault breaks its contract: 1 in assume, 2 and 3 in verify.
"func.func"() <{function_type = (memref<1xi32>, i32) -> (), sym_name = "set"}> ({
^entry(%m: memref<1xi32>, %fault: i32):
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %seven = "arith.constant"() <{value = 7 : i32}> : () -> i32
  %value = "arith.addi"(%seven, %fault) : (i32, i32) -> i32
  "memref.store"(%value, %m, %c0) : (i32, memref<1xi32>, index) -> ()
  "memref.store"(%seven, %m, %c0) : (i32, memref<1xi32>, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()

"func.func"() <{function_type = (memref<1xi32>, i32) -> i32, sym_name = "is_set"}> ({
^entry(%m: memref<1xi32>, %fault: i32):
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %seven = "arith.constant"() <{value = 7 : i32}> : () -> i32
  %own = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1xi32>
  "memref.copy"(%m, %own) : (memref<1xi32>, memref<1xi32>) -> ()
  %value = "memref.load"(%own, %c0) : (memref<1xi32>, index) -> i32
  "cf.switch"(%fault)[^done, ^store, ^write] <{case_operand_segments = array<i32: 0, 0>, case_values = dense<[2, 3]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^store:
  "memref.copy"(%own, %m) : (memref<1xi32>, memref<1xi32>) -> ()
  "cf.br"()[^done] : () -> ()
^write:
  "spec.write"(%value) : (i32) -> ()
  "cf.br"()[^done] : () -> ()
^done:
  %difference = "arith.subi"(%value, %seven) : (i32, i32) -> i32
  "func.return"(%difference) : (i32) -> ()
}) : () -> ()

"func.func"() <{function_type = (memref<1xi32>, i32) -> (), sym_name = "pair"}> ({
^entry(%m: memref<1xi32>, %fault: i32):
  "spec.assume_pair"(%m, %fault) <{assume = @set, verify = @is_set}> : (memref<1xi32>, i32) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// Returns 4 if its three checks pass, and else the number of the one that failed.
"func.func"() <{function_type = (i32, memref<?xi8>) -> i32, sym_name = "checks"}> ({
^entry(%a: i32, %b: memref<?xi8>):
  %result = "spec.body"(%a, %b) ({
  ^start(%x: i32, %text: memref<?xi8>):
    %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %two = "arith.constant"() <{value = 2 : i32}> : () -> i32
    %three = "arith.constant"() <{value = 3 : i32}> : () -> i32
    "spec.check_value"(%x, %one)[^second, ^copy] <{id = 0 : i64, point = 0 : i64, value = 4 : i32}> : (i32, i32) -> ()
  ^second:
    "spec.check_memory"(%text, %two)[^third, ^copy] <{id = 1 : i64, offset = 0 : i64, point = 0 : i64, value = "a"}> : (memref<?xi8>, i32) -> ()
  ^third:
    "spec.check_stream"(%x, %three)[^passed, ^copy] <{id = 2 : i64, point = 0 : i64, value = -1 : i32}> : (i32, i32) -> ()
  ^passed:
    %four = "spec.assumed"() <{check = 0 : i64, value = 4 : i32}> : () -> i32
    "spec.return"(%four) : (i32) -> ()
  ^copy(%which: i32):
    "spec.resume"() <{point = 0 : i64}> : () -> ()
    "spec.return"(%which) : (i32) -> ()
  }) : (i32, memref<?xi8>) -> i32
  "func.return"(%result) : (i32) -> ()
}) : () -> ()
