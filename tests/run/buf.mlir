// run: ramp [0,1,2,3,4,5,6,7,8,9,10,11,12,13] 1 1
// gives: [11, 13] 13 [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
// run: ramp 0 1 2
// stops: undefined-behaviour 'buf.load' index #1: wanted one inside the extent 4, got 4
"func.func"() <{function_type = (!buf.buffer<i32, [2, 4], {strides = [8, 1], offset = 2}>, index, index) -> (vector<2xi32>, i32), sym_name = "ramp"}> ({
^bb0(%arg16: !buf.buffer<i32, [2, 4], {strides = [8, 1], offset = 2}>, %arg17: index, %arg18: index):
  %34 = "buf.load"(%arg16, %arg17, %arg18) <{ramp = 2 : i64, ramp_stride = 2 : i64}> : (!buf.buffer<i32, [2, 4], {strides = [8, 1], offset = 2}>, index, index) -> vector<2xi32>
  %35 = "buf.extract"(%34, %arg17) : (vector<2xi32>, index) -> i32
  "func.return"(%34, %35) : (vector<2xi32>, i32) -> ()
}) : () -> ()

// run: alias [1,2,3,4] 2 1
// gives: 2 [1, 2, 7, 0]
// run: alias [1,2,3,4] 3 2
// stops: undefined-behaviour 'buf.store' address: wanted one inside 4 bytes, got 2 bytes at 4
// run: alias 4:0 -3 0
// stops: undefined-behaviour 'buf.decl' extent
// run: alias 4:0 0x800000000000 0
// stops: memory-cap 'buf.decl' span
"func.func"() <{function_type = (!buf.ptr<i8>, index, index) -> index, sym_name = "alias"}> ({
^bb0(%arg13: !buf.ptr<i8>, %arg14: index, %arg15: index):
  %30 = "arith.constant"() <{value = 7 : i16}> : () -> i16
  %31 = "buf.cast"(%arg13) : (!buf.ptr<i8>) -> !buf.ptr<i16>
  %32 = "buf.decl"(%31, %arg14) : (!buf.ptr<i16>, index) -> !buf.buffer<i16, [-1]>
  "buf.store"(%30, %32, %arg15) : (i16, !buf.buffer<i16, [-1]>, index) -> ()
  %33 = "buf.dim"(%32) <{axis = 0 : i64}> : (!buf.buffer<i16, [-1]>) -> index
  "func.return"(%33) : (index) -> ()
}) : () -> ()

// A region gives its memory back, and a pointer does not keep it.
// run: lifetimes 100 --memory 1
// stops: undefined-behaviour 'buf.load' storage: wanted one that is live
// run: lifetimes 0
// stops: undefined-behaviour 'buf.load' byte 0: wanted one that was written
"func.func"() <{function_type = (index) -> i8, sym_name = "lifetimes"}> ({
^bb0(%arg10: index):
  %21 = "arith.constant"() <{value = 0 : index}> : () -> index
  %22 = "arith.constant"() <{value = 1 : index}> : () -> index
  %23 = "buf.alloc"() : () -> !buf.buffer<i8, [1]>
  %24 = "buf.data"(%23) : (!buf.buffer<i8, [1]>) -> !buf.ptr<i8>
  %25 = "scf.for"(%21, %arg10, %22, %24) ({
  ^bb0(%arg11: index, %arg12: !buf.ptr<i8>):
    %28 = "buf.alloc"() : () -> !buf.buffer<i8, [100000]>
    %29 = "buf.data"(%28) : (!buf.buffer<i8, [100000]>) -> !buf.ptr<i8>
    "scf.yield"(%29) : (!buf.ptr<i8>) -> ()
  }) : (index, index, index, !buf.ptr<i8>) -> !buf.ptr<i8>
  %26 = "buf.decl"(%25) : (!buf.ptr<i8>) -> !buf.buffer<i8, []>
  %27 = "buf.load"(%26) : (!buf.buffer<i8, []>) -> i8
  "func.return"(%27) : (i8) -> ()
}) : () -> ()

"func.func"() <{function_type = () -> (), sym_name = "wait", sym_visibility = "private"}> ({
  "buf.barrier"() : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// Each thread reads what its mirror image wrote.
// run: reverse [1,2,3,4] 4
// gives: [4, 3, 2, 1]
// run: reverse [1,2,3,4] 3
// stops: undefined-behaviour 'buf.load' byte 12
"func.func"() <{function_type = (!buf.buffer<i32, [4]>, index) -> (), sym_name = "reverse"}> ({
^bb0(%arg7: !buf.buffer<i32, [4]>, %arg8: index):
  %14 = "arith.constant"() <{value = 0 : index}> : () -> index
  %15 = "arith.constant"() <{value = 1 : index}> : () -> index
  %16 = "arith.constant"() <{value = 3 : index}> : () -> index
  "func.call"() <{callee = @wait}> : () -> ()
  "scf.for"(%14, %arg8, %15) ({
  ^bb0(%arg9: index):
    %17 = "buf.alloc"() : () -> !buf.buffer<i32, [4], {scope = "shared"}>
    %18 = "buf.load"(%arg7, %arg9) : (!buf.buffer<i32, [4]>, index) -> i32
    "buf.store"(%18, %17, %arg9) : (i32, !buf.buffer<i32, [4], {scope = "shared"}>, index) -> ()
    "func.call"() <{callee = @wait}> : () -> ()
    %19 = "arith.subi"(%16, %arg9) : (index, index) -> index
    %20 = "buf.load"(%17, %19) : (!buf.buffer<i32, [4], {scope = "shared"}>, index) -> i32
    "buf.store"(%20, %arg7, %arg9) : (i32, !buf.buffer<i32, [4]>, index) -> ()
    "scf.yield"() : () -> ()
  }) {buf.threads} : (index, index, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// run: diverge 2 false
// gives: 2
// run: diverge 1 false
// stops: undefined-behaviour 'buf.barrier' threads: wanted all of them to wait here, got one that ends
// run: diverge 1 true
// stops: undefined-behaviour 'buf.barrier' threads: wanted all of them to wait here, got one at another
"func.func"() <{function_type = (index, i1) -> index, sym_name = "diverge"}> ({
^bb0(%arg4: index, %arg5: i1):
  %10 = "arith.constant"() <{value = 0 : index}> : () -> index
  %11 = "arith.constant"() <{value = 1 : index}> : () -> index
  %12 = "arith.constant"() <{value = 2 : index}> : () -> index
  "scf.for"(%10, %12, %11) ({
  ^bb0(%arg6: index):
    %13 = "arith.cmpi"(%arg6, %arg4) <{predicate = 6 : i64}> : (index, index) -> i1
    "scf.if"(%13) ({
      "buf.barrier"() : () -> ()
      "scf.yield"() : () -> ()
    }, {
      "scf.if"(%arg5) ({
        "buf.barrier"() : () -> ()
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      "scf.yield"() : () -> ()
    }) : (i1) -> ()
    "scf.yield"() : () -> ()
  }) {buf.threads} : (index, index, index) -> ()
  "func.return"(%arg4) : (index) -> ()
}) : () -> ()

// run: reduce [5,-7,9] 3 0
// gives: [5, -7, 9] [7, -7, 9, 7, -7, 9, 7, -7, 9]
// run: reduce [5,-7,9] 0 0
// gives: [5, -7, 9] [0, 127, -128, 0, 127, -128, 0, 127, -128]
"func.func"() <{function_type = (!buf.buffer<i8, [3]>, index, !buf.buffer<i8, [3, 3]>) -> (), sym_name = "reduce"}> ({
^bb0(%arg0: !buf.buffer<i8, [3]>, %arg1: index, %arg2: !buf.buffer<i8, [3, 3]>):
  %0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %2 = "arith.constant"() <{value = 2 : index}> : () -> index
  %3 = "arith.constant"() <{value = 3 : index}> : () -> index
  "scf.for"(%0, %3, %1) ({
  ^bb0(%arg3: index):
    %4 = "buf.alloc"() : () -> !buf.buffer<i8, []>
    %5 = "buf.load"(%arg0, %arg3) : (!buf.buffer<i8, [3]>, index) -> i8
    %6 = "arith.cmpi"(%arg3, %arg1) <{predicate = 6 : i64}> : (index, index) -> i1
    "buf.allreduce"(%5, %6, %4) <{kind = "add"}> : (i8, i1, !buf.buffer<i8, []>) -> ()
    %7 = "buf.load"(%4) : (!buf.buffer<i8, []>) -> i8
    "buf.allreduce"(%5, %6, %4) <{kind = "min"}> : (i8, i1, !buf.buffer<i8, []>) -> ()
    %8 = "buf.load"(%4) : (!buf.buffer<i8, []>) -> i8
    "buf.allreduce"(%5, %6, %4) <{kind = "max"}> : (i8, i1, !buf.buffer<i8, []>) -> ()
    %9 = "buf.load"(%4) : (!buf.buffer<i8, []>) -> i8
    "buf.store"(%7, %arg2, %arg3, %0) : (i8, !buf.buffer<i8, [3, 3]>, index, index) -> ()
    "buf.store"(%8, %arg2, %arg3, %1) : (i8, !buf.buffer<i8, [3, 3]>, index, index) -> ()
    "buf.store"(%9, %arg2, %arg3, %2) : (i8, !buf.buffer<i8, [3, 3]>, index, index) -> ()
    "scf.yield"() : () -> ()
  }) {buf.threads} : (index, index, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()
