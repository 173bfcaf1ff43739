// Four threads sum the second column of a matrix, by way of two scratch buffers.
!matrix = !buf.buffer<i32, [4, 2]>
!column = !buf.buffer<i32, [4], {offset = 1, strides = [2]}>
!row = !buf.buffer<i32, [4]>
!cell = !buf.buffer<i32, [1], {scope = "local"}>
"func.func"() <{function_type = (!matrix, !row) -> (), sym_name = "sum"}> ({
^entry(%matrix: !matrix, %out: !row):
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %c4 = "arith.constant"() <{value = 4 : index}> : () -> index
  %all = "arith.constant"() <{value = true}> : () -> i1
  %start = "buf.data"(%matrix) : (!matrix) -> !buf.ptr<i32>
  %column = "buf.decl"(%start) : (!buf.ptr<i32>) -> !column

  %first = "buf.alloc"() : () -> !row
  %gathered = "buf.load"(%column, %c0) <{ramp = 4}> : (!column, index) -> vector<4xi32>
  "buf.store"(%gathered, %first, %c0) <{ramp = 4}> : (vector<4xi32>, !row, index) -> ()
  %kept = "buf.load"(%first, %c0) <{ramp = 4}> : (!row, index) -> vector<4xi32>
  %second = "buf.alloc"() : () -> !row
  "buf.store"(%kept, %second, %c0) <{ramp = 4}> : (vector<4xi32>, !row, index) -> ()

  "scf.for"(%c0, %c4, %c1) ({
  ^thread(%t: index):
    %total = "buf.alloc"() : () -> !cell
    %own = "buf.load"(%second, %t) : (!row, index) -> i32
    "buf.allreduce"(%own, %all, %total) <{kind = "add"}> : (i32, i1, !cell) -> ()
    %result = "buf.load"(%total, %c0) : (!cell, index) -> i32
    "buf.store"(%result, %out, %t) : (i32, !row, index) -> ()
    "scf.yield"() : () -> ()
  }) {buf.threads} : (index, index, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// Arithmetic in bf16, on a buffer of its own and on one with a dynamic extent.
!any = !buf.buffer<bf16, [-1]>
!one = !buf.buffer<bf16, []>
"func.func"() <{function_type = (!any) -> bf16, sym_name = "square_last"}> ({
^entry(%in: !any):
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %count = "buf.dim"(%in) <{axis = 0}> : (!any) -> index
  %last = "arith.subi"(%count, %c1) : (index, index) -> index
  %x = "buf.load"(%in, %last) : (!any, index) -> bf16
  %square = "arith.mulf"(%x, %x) : (bf16, bf16) -> bf16
  %own = "buf.alloc"() : () -> !one
  "buf.store"(%square, %own) : (bf16, !one) -> ()
  %again = "buf.load"(%own) : (!one) -> bf16
  %less = "arith.subf"(%again, %x) : (bf16, bf16) -> bf16
  "buf.store"(%less, %in, %last) : (bf16, !any, index) -> ()
  "func.return"(%again) : (bf16) -> ()
}) : () -> ()
