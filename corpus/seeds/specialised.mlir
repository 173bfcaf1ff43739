// Specialised functions with every kind of check, a loop, a split block and a callee that can fail.
"func.func"() <{function_type = (memref<2xi32>) -> (), sym_name = "set_up", sym_visibility = "private"}> ({
}) : () -> ()
"func.func"() <{function_type = (memref<2xi32>) -> i32, sym_name = "is_set_up"}> ({
^entry(%m: memref<2xi32>):
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %held = "memref.load"(%m, %c0) : (memref<2xi32>, index) -> i32
  "func.return"(%held) : (i32) -> ()
}) : () -> ()
"func.func"() <{function_type = (i32) -> (i32, i1), sym_name = "square.specialised", sym_visibility = "private"}> ({
^entry(%argument: i32):
  %result:2 = "spec.body"(%argument) <{flagged}> ({
  ^entry(%x: i32):
    "spec.check_value"(%x, %x)[^known, ^general] <{id = 0, point = 0, value = 3 : i32}> : (i32, i32) -> ()
  ^known:
    %nine = "spec.assumed"() <{check = 0, value = 9 : i32}> : () -> i32
    %true = "arith.constant"() <{value = true}> : () -> i1
    "spec.return"(%nine, %true) : (i32, i1) -> ()
  ^general(%y: i32):
    "spec.resume"() <{point = 0}> : () -> ()
    %square = "arith.muli"(%y, %y) : (i32, i32) -> i32
    %false = "arith.constant"() <{value = false}> : () -> i1
    "spec.return"(%square, %false) : (i32, i1) -> ()
  }) : (i32) -> (i32, i1)
  "func.return"(%result#0, %result#1) : (i32, i1) -> ()
}) : () -> ()
"func.func"() <{function_type = (i32) -> i32, sym_name = "square"}> ({
^entry(%x: i32):
  %result:2 = "func.call"(%x) <{callee = @square.specialised}> : (i32) -> (i32, i1)
  "func.return"(%result#0) : (i32) -> ()
}) : () -> ()
"func.func"() <{function_type = (i32, memref<2xi32>, i32) -> i32, sym_name = "main"}> ({
^entry(%a: i32, %b: memref<2xi32>, %c: i32):
  %result = "spec.body"(%a, %b, %c) ({
  ^entry(%n: i32, %m: memref<2xi32>, %input: i32):
    %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
    "spec.check_value"(%n)[^has_n, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^has_n:
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.check_memory"(%m)[^has_m, ^copy] <{id = 1, offset = 1, point = 0, value = 7 : i32}> : (memref<2xi32>) -> ()
  ^has_m:
    %verdict = "func.call"(%m) <{callee = @is_set_up}> : (memref<2xi32>) -> i32
    "spec.check_value"(%verdict)[^is_set_up, ^copy] <{assume = @set_up, id = 2, point = 0, value = 0 : i32}> : (i32) -> ()
  ^is_set_up:
    "cf.br"(%four)[^loop] : (i32) -> ()
  ^loop(%i: i32):
    "spec.check_stream"(%input, %i)[^has_byte, ^copy_loop] <{id = 3, point = 1, value = 3 : i32}> : (i32, i32) -> ()
  ^has_byte:
    %byte = "spec.read"(%input) : (i32) -> i32
    %three = "spec.assumed"() <{check = 3, value = 3 : i32}> : () -> i32
    %call:2 = "spec.call"(%three) <{callee = @square.specialised}> : (i32) -> (i32, i1)
    "spec.check_value"(%call#1, %i, %call#0)[^returned, ^copy_tail] <{id = 4, point = 2, value = true}> : (i1, i32, i32) -> ()
  ^returned:
    "spec.checkpoint"(%i, %call#0)[^tail, ^copy_tail] <{id = 5, point = 2}> : (i32, i32) -> ()
  ^tail:
    "memref.store"(%call#0, %m, %c1) : (i32, memref<2xi32>, index) -> ()
    %left = "arith.subi"(%i, %one) : (i32, i32) -> i32
    %again = "arith.cmpi"(%left, %one) <{predicate = 4}> : (i32, i32) -> i1
    "cf.cond_br"(%again, %left)[^loop, ^exit] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i32) -> ()
  ^exit:
    "spec.fail"(%four)[^copy_exit] <{point = 3}> : (i32) -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "cf.br"(%n)[^copy_loop] : (i32) -> ()
  ^copy_loop(%j: i32):
    "spec.resume"() <{point = 1}> : () -> ()
    %read = "spec.read"(%input) : (i32) -> i32
    %squared = "func.call"(%read) <{callee = @square}> : (i32) -> i32
    "cf.br"(%j, %squared)[^copy_tail] : (i32, i32) -> ()
  ^copy_tail(%k: i32, %stored: i32):
    "spec.resume"() <{point = 2}> : () -> ()
    "memref.store"(%stored, %m, %c1) : (i32, memref<2xi32>, index) -> ()
    %rest = "arith.subi"(%k, %one) : (i32, i32) -> i32
    %more = "arith.cmpi"(%rest, %one) <{predicate = 4}> : (i32, i32) -> i1
    "cf.cond_br"(%more, %rest, %n)[^copy_loop, ^copy_exit] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
  ^copy_exit(%count: i32):
    "spec.resume"() <{point = 3}> : () -> ()
    "spec.return"(%count) : (i32) -> ()
  }) : (i32, memref<2xi32>, i32) -> i32
  "func.return"(%result) : (i32) -> ()
}) : () -> ()
