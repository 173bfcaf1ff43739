// Functions of scalars that go through memory, for ci/run-opinion.

func.func @windows(%seed: i32, %i: index, %j: index, %step: index) -> (i32, i32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<12x20xi32>
  scf.forall (%r, %c) in (12, 20) {
    %r32 = arith.index_cast %r : index to i32
    %c32 = arith.index_cast %c : index to i32
    %p = arith.muli %r32, %seed : i32
    %v = arith.addi %p, %c32 : i32
    memref.store %v, %m[%r, %c] : memref<12x20xi32>
  }
  %s = memref.subview %m[%i, %j] [3, 2] [1, %step] : memref<12x20xi32> to memref<3x2xi32, strided<[20, ?], offset: ?>>
  %t = memref.transpose %s (a, b) -> (b, a) : memref<3x2xi32, strided<[20, ?], offset: ?>> to memref<2x3xi32, strided<[?, 20], offset: ?>>
  %copy = memref.alloca() : memref<2x3xi32>
  memref.copy %t, %copy : memref<2x3xi32, strided<[?, 20], offset: ?>> to memref<2x3xi32>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %a = memref.load %flat[%c3] : memref<6xi32>
  %row = memref.subview %m[%i, 0] [1, 20] [1, 1] : memref<12x20xi32> to memref<20xi32, strided<[1], offset: ?>>
  %grid = memref.expand_shape %row [[0, 1]] output_shape [10, 2] : memref<20xi32, strided<[1], offset: ?>> into memref<10x2xi32, strided<[2, 1], offset: ?>>
  %b = memref.load %grid[%j, %c1] : memref<10x2xi32, strided<[2, 1], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %t : memref<2x3xi32, strided<[?, 20], offset: ?>> -> memref<i32>, index, index, index, index, index
  memref.dealloc %m : memref<12x20xi32>
  return %a, %b, %offset, %strides#0 : i32, i32, index, index
}

func.func @bytes(%x: i64, %y: f32, %at: index) -> (i8, i16, i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %small = memref.alloc() : memref<8xi8>
  %word = memref.view %small[%c0][] : memref<8xi8> to memref<i64>
  memref.store %x, %word[] : memref<i64>
  %m = memref.realloc %small : memref<8xi8> to memref<12xi8>
  %real = memref.view %m[%c8][] : memref<12xi8> to memref<f32>
  memref.store %y, %real[] : memref<f32>
  %a = memref.load %m[%at] : memref<12xi8>
  %halves = memref.view %m[%c0][] : memref<12xi8> to memref<6xi16>
  %odd = memref.reinterpret_cast %halves to offset: [1], sizes: [3], strides: [2] : memref<6xi16> to memref<3xi16, strided<[2], offset: 1>>
  %b = memref.load %odd[%c1] : memref<3xi16, strided<[2], offset: 1>>
  %bits = memref.view %m[%c8][] : memref<12xi8> to memref<i32>
  %c = memref.load %bits[] : memref<i32>
  %any = memref.cast %halves : memref<6xi16> to memref<*xi16>
  %d = memref.dim %any, %c0 : memref<*xi16>
  memref.dealloc %m : memref<12xi8>
  return %a, %b, %c, %d : i8, i16, i32, index
}

memref.global "private" constant @table : memref<3x3xf64> = dense<[[1.0, 0.1, -2.5], [1.0e300, 4.9e-324, 6.0], [7.0, 8.0, 0xFFF0000000000000]]>

func.func @atomics(%x: i32, %y: i32, %z: f64, %at: index) -> (i32, i32, f64) {
  %c3 = arith.constant 3 : index
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %0 = memref.atomic_rmw addi %y, %m[] : (i32, memref<i32>) -> i32
  %1 = memref.atomic_rmw maxs %x, %m[] : (i32, memref<i32>) -> i32
  %2 = memref.atomic_rmw xori %y, %m[] : (i32, memref<i32>) -> i32
  %3 = memref.atomic_rmw minu %1, %m[] : (i32, memref<i32>) -> i32
  %4 = memref.atomic_rmw ori %0, %m[] : (i32, memref<i32>) -> i32
  %5 = memref.atomic_rmw mins %2, %m[] : (i32, memref<i32>) -> i32
  %6 = memref.atomic_rmw andi %3, %m[] : (i32, memref<i32>) -> i32
  %7 = memref.atomic_rmw maxu %4, %m[] : (i32, memref<i32>) -> i32
  %8 = memref.atomic_rmw assign %5, %m[] : (i32, memref<i32>) -> i32
  %9 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %6 : i32
    memref.atomic_yield %new : i32
  }
  %last = memref.load %m[] : memref<i32>
  %mixed = arith.addi %8, %9 : i32
  %g = memref.get_global @table : memref<3x3xf64>
  %row = arith.divui %at, %c3 : index
  %column = arith.remui %at, %c3 : index
  %entry = memref.load %g[%row, %column] : memref<3x3xf64>
  %f = memref.alloca() : memref<f64>
  memref.store %entry, %f[] : memref<f64>
  %10 = memref.atomic_rmw addf %z, %f[] : (f64, memref<f64>) -> f64
  %sum = memref.load %f[] : memref<f64>
  return %last, %mixed, %sum : i32, i32, f64
}
