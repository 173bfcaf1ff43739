// Runs a string on a number: `i` increments, `d` doubles, `s` squares, and anything else stops.
"func.func"() <{sym_name = "run", function_type = (memref<?xi8>, i32) -> i32}> ({
^entry(%code: memref<?xi8>, %input: i32):
  %start = "arith.constant"() <{value = 0 : index}> : () -> index
  %step = "arith.constant"() <{value = 1 : index}> : () -> index
  %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
  "cf.br"(%start, %input)[^fetch] : (index, i32) -> ()
^fetch(%pc: index, %x: i32):
  %op = "memref.load"(%code, %pc) : (memref<?xi8>, index) -> i8
  %next = "arith.addi"(%pc, %step) : (index, index) -> index
  "cf.switch"(%op)[^stop, ^increment, ^double, ^square] <{
    case_values = dense<[105, 100, 115]> : vector<3xi8>,
    case_operand_segments = array<i32: 0, 0, 0>, operandSegmentSizes = array<i32: 1, 0, 0>
  }> : (i8) -> ()
^increment:
  %more = "arith.addi"(%x, %one) : (i32, i32) -> i32
  "cf.br"(%next, %more)[^fetch] : (index, i32) -> ()
^double:
  %twice = "arith.addi"(%x, %x) : (i32, i32) -> i32
  "cf.br"(%next, %twice)[^fetch] : (index, i32) -> ()
^square:
  %squared = "arith.muli"(%x, %x) : (i32, i32) -> i32
  "cf.br"(%next, %squared)[^fetch] : (index, i32) -> ()
^stop:
  "func.return"(%x) : (i32) -> ()
}) : () -> ()
