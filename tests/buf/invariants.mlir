// Valid: a chain of views with offsets, strides and another element, a dynamic extent, a ramp,
// and a view of a raw pointer, which may be of any size.
!grid = !buf.buffer<f32, [4, -1], {align = 64, offset_factor = 2}>
!all = !buf.buffer<i32, [16]>
!column = !buf.buffer<f32, [4], {offset = 3, strides = [4]}>
!wide = !buf.buffer<vector<2xi32>, [8]>
"func.func"() <{function_type = (index, !buf.ptr<f64>) -> (), sym_name = "f"}> ({
^entry(%n: index, %raw: !buf.ptr<f64>):
  %c0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %c3 = "arith.constant"() <{value = 3 : index}> : () -> index
  %grid = "buf.alloc"(%n) : (index) -> !grid
  %width = "buf.dim"(%grid) <{axis = 1}> : (!grid) -> index
  %x = "buf.load"(%grid, %c3, %c3) : (!grid, index, index) -> f32
  %all = "buf.alloc"() : () -> !all
  %p = "buf.data"(%all) : (!all) -> !buf.ptr<i32>
  %column = "buf.decl"(%p) : (!buf.ptr<i32>) -> !column
  "buf.store"(%x, %column, %c3) : (f32, !column, index) -> ()
  %q = "buf.data"(%column) : (!column) -> !buf.ptr<f32, "global">
  %wide = "buf.decl"(%q) : (!buf.ptr<f32, "global">) -> !wide
  %v = "buf.load"(%wide, %c3) <{ramp = 3, ramp_stride = 2}> : (!wide, index) -> vector<6xi32>
  %lane = "buf.extract"(%v, %c0) : (vector<6xi32>, index) -> i32
  %bytes = "buf.cast"(%raw) : (!buf.ptr<f64>) -> !buf.ptr<i8>
  %any = "buf.decl"(%bytes) : (!buf.ptr<i8>) -> !buf.buffer<i8, [4096]>
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 1. A load above its alloc.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (index) -> (), sym_name = "f"}> ({
^entry(%i: index):
  // expected-error @below {{not-dominated}}
  %x = "buf.load"(%b, %i) : (!b, index) -> f32
  %b = "buf.alloc"() : () -> !b
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 2. An alloc inside an scf.if, and a load after it.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (i1, index) -> (), sym_name = "f"}> ({
^entry(%c: i1, %i: index):
  "scf.if"(%c) ({
    %b = "buf.alloc"() : () -> !b
    "scf.yield"() : () -> ()
  }, {}) : (i1) -> ()
  // expected-error @below {{undefined-value}}
  %x = "buf.load"(%b, %i) : (!b, index) -> f32
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 3. Two decls bind one name.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (!buf.ptr<f32>) -> (), sym_name = "f"}> ({
^entry(%p: !buf.ptr<f32>):
  %v = "buf.decl"(%p) : (!buf.ptr<f32>) -> !b
  // expected-error @below {{redefined-value}}
  %v = "buf.decl"(%p) : (!buf.ptr<f32>) -> !b
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 4. A view of a later buffer. The view of that view has no root either, and is only skipped.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  // expected-error @below {{not-dominated}}
  %p = "buf.data"(%late) : (!b) -> !buf.ptr<f32>
  // expected-error @below {{unseen-buffer}}
  %v = "buf.decl"(%p) : (!buf.ptr<f32>) -> !b
  %q = "buf.data"(%v) : (!b) -> !buf.ptr<f32>
  %w = "buf.decl"(%q) : (!buf.ptr<f32>) -> !buf.buffer<f32, [400]>
  %late = "buf.alloc"() : () -> !b
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 4. In a graph region dominance allows a cycle, and this rule alone forbids it.
!b = !buf.buffer<f32, [4]>
%p = "buf.data"(%v) : (!b) -> !buf.ptr<f32>
// expected-error @below {{unseen-buffer}}
%v = "buf.decl"(%p) : (!buf.ptr<f32>) -> !b

// -----

// 4. A buffer that another op gives may be accessed, but starts no root.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (!b, i1, index) -> (), sym_name = "f"}> ({
^entry(%a: !b, %c: i1, %i: index):
  %either = "arith.select"(%c, %a, %a) : (i1, !b, !b) -> !b
  %x = "buf.load"(%either, %i) : (!b, index) -> f32
  %p = "buf.data"(%either) : (!b) -> !buf.ptr<f32>
  // expected-error @below {{unseen-buffer}}
  %v = "buf.decl"(%p) : (!buf.ptr<f32>) -> !b
  "cf.br"(%a)[^next] : (!b) -> ()
^next(%passed: !b):
  %q = "buf.data"(%passed) : (!b) -> !buf.ptr<f32>
  // expected-error @below {{unseen-buffer}}
  %w = "buf.decl"(%q) : (!buf.ptr<f32>) -> !b
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 5. A pointer has the element and the scope of what it is taken from.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (!b) -> (), sym_name = "f"}> ({
^entry(%b: !b):
  // expected-error @below {{pointer-type}}
  %p = "buf.data"(%b) : (!b) -> !buf.ptr<i32>
  // expected-error @below {{pointer-type}}
  %q = "buf.data"(%b) : (!b) -> !buf.ptr<f32, "shared">
  // expected-error @below {{pointer-type}}
  %r = "buf.cast"(%p) : (!buf.ptr<i32>) -> !buf.ptr<i8, "shared">
  // expected-error @below {{operand-type}}
  %s = "buf.data"(%p) : (!buf.ptr<i32>) -> !buf.ptr<i32>
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 6. Counts of indices, sizes and lanes. With a wrong count, the constant 9 is not looked at.
!grid = !buf.buffer<f32, [4, 4]>
!point = !buf.buffer<vector<2xf32>, []>
"func.func"() <{function_type = (!grid, !point, index) -> (), sym_name = "f"}> ({
^entry(%grid: !grid, %point: !point, %i: index):
  %c9 = "arith.constant"() <{value = 9 : index}> : () -> index
  // expected-error @below {{index-count}}
  %a = "buf.load"(%grid, %c9) : (!grid, index) -> f32
  // expected-error @below {{index-count}}
  %b = "buf.load"(%point) <{ramp = 2}> : (!point) -> vector<4xf32>
  // expected-error @below {{lane-count}}
  %c = "buf.load"(%point) : (!point) -> f32
  // expected-error @below {{lane-count}}
  %d = "buf.load"(%grid, %i, %i) : (!grid, index, index) -> vector<1xf32>
  // expected-error @below {{lane-count}}
  %e = "buf.load"(%grid, %i, %i) <{ramp_stride = 2}> : (!grid, index, index) -> f32
  // expected-error @below {{count-mismatch}}
  %f = "buf.alloc"(%i) : (index) -> !grid
  // expected-error @below {{attribute-value}}
  %g = "buf.dim"(%grid) <{axis = 0}> : (!grid) -> index
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 6. The parser holds a type to one stride for each extent.
// expected-error @below {{invalid-type}}
%b = "buf.alloc"() : () -> !buf.buffer<f32, [4, 4], {strides = [1]}>

// -----

// No sum of indices and strides can overflow.
// expected-error @below {{invalid-type}}
%b = "buf.alloc"() : () -> !buf.buffer<f32, [16777216, 16777216]>

// -----

// A key that is misspelt is no default.
// expected-error @below {{invalid-type}}
%b = "buf.alloc"() : () -> !buf.buffer<f32, [4], {ofset = 1}>

// -----

// An element is whole bytes.
// expected-error @below {{invalid-type}}
%b = "buf.alloc"() : () -> !buf.buffer<i1, [4]>

// -----

// 7. An i64 in a buffer of f32. Lanes and scalar type are two faults.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (!b, i64, index) -> (), sym_name = "f"}> ({
^entry(%b: !b, %x: i64, %i: index):
  // expected-error @below {{element-type}}
  "buf.store"(%x, %b, %i) : (i64, !b, index) -> ()
  // expected-error @below {{lane-count}}
  // expected-error @below {{element-type}}
  %v = "buf.load"(%b, %i) : (!b, index) -> vector<2xi32>
  // expected-error @below {{element-type}}
  %w = "buf.extract"(%v, %i) : (vector<2xi32>, index) -> f32
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 8. It is the root's scope that counts, so the second view is sound.
!b = !buf.buffer<f32, [4]>
!s = !buf.buffer<f32, [4], {scope = "shared"}>
"func.func"() <{function_type = (!buf.ptr<f32>) -> (), sym_name = "f"}> ({
^entry(%raw: !buf.ptr<f32>):
  %b = "buf.alloc"() : () -> !b
  %p = "buf.data"(%b) : (!b) -> !buf.ptr<f32>
  // expected-error @below {{view-scope}}
  %s = "buf.decl"(%p) : (!buf.ptr<f32>) -> !s
  %q = "buf.data"(%s) : (!s) -> !buf.ptr<f32, "shared">
  %g = "buf.decl"(%q) : (!buf.ptr<f32, "shared">) -> !b
  // expected-error @below {{view-scope}}
  %r = "buf.decl"(%raw) : (!buf.ptr<f32>) -> !s
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 9. In bytes, and against the root: a view may be larger than the view that it is taken from.
!b = !buf.buffer<i32, [4]>
!one = !buf.buffer<i32, [1]>
"func.func"() <{function_type = (!b) -> (), sym_name = "f"}> ({
^entry(%b: !b):
  %p = "buf.data"(%b) : (!b) -> !buf.ptr<i32>
  %a = "buf.decl"(%p) : (!buf.ptr<i32>) -> !buf.buffer<i8, [16]>
  // expected-error @below {{view-size}}
  %c = "buf.decl"(%p) : (!buf.ptr<i32>) -> !buf.buffer<i32, [8]>
  %d = "buf.decl"(%p) : (!buf.ptr<i32>) -> !buf.buffer<i32, [2], {strides = [3]}>
  // expected-error @below {{view-size}}
  %e = "buf.decl"(%p) : (!buf.ptr<i32>) -> !buf.buffer<i32, [2], {offset = 1, strides = [3]}>
  %f = "buf.decl"(%p) : (!buf.ptr<i32>) -> !buf.buffer<i64, [0, 9], {offset = 9}>
  %one = "buf.decl"(%p) : (!buf.ptr<i32>) -> !one
  %q = "buf.data"(%one) : (!one) -> !buf.ptr<i32>
  %g = "buf.decl"(%q) : (!buf.ptr<i32>) -> !buf.buffer<i32, [2, 2]>
  // expected-error @below {{view-size}}
  %h = "buf.decl"(%q) : (!buf.ptr<i32>) -> !buf.buffer<vector<2xi32>, [3]>
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 10. Index 4 of 4, a negative one, and a ramp that ends outside.
!b = !buf.buffer<f32, [4]>
!any = !buf.buffer<f32, [-1]>
"func.func"() <{function_type = (!b, !any) -> (), sym_name = "f"}> ({
^entry(%b: !b, %any: !any):
  %c1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %c4 = "arith.constant"() <{value = 4 : index}> : () -> index
  %less = "arith.constant"() <{value = -1 : index}> : () -> index
  // expected-error @below {{index-range}}
  %a = "buf.load"(%b, %c4) : (!b, index) -> f32
  %c = "buf.load"(%any, %c4) : (!any, index) -> f32
  // expected-error @below {{index-range}}
  %d = "buf.load"(%any, %less) : (!any, index) -> f32
  %e = "buf.load"(%b, %c1) <{ramp = 3}> : (!b, index) -> vector<3xf32>
  // expected-error @below {{index-range}}
  %f = "buf.load"(%b, %c1) <{ramp = 2, ramp_stride = 3}> : (!b, index) -> vector<2xf32>
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A broken constant is reported once, and not read.
!b = !buf.buffer<f32, [4]>
"func.func"() <{function_type = (!b) -> (), sym_name = "f"}> ({
^entry(%b: !b):
  // expected-error @below {{missing-attribute}}
  %i = "arith.constant"() : () -> index
  %x = "buf.load"(%b, %i) : (!b, index) -> f32
  "func.return"() : () -> ()
}) : () -> ()

// -----

// An allreduce writes an integer to the first element of its destination's storage.
!one = !buf.buffer<i32, [1]>
!shifted = !buf.buffer<i32, [1], {offset = 1}>
!wide = !buf.buffer<vector<2xi32>, [1]>
"func.func"() <{function_type = (i32, i64, i1, !one, !shifted, !wide) -> (), sym_name = "f"}> ({
^entry(%x: i32, %y: i64, %c: i1, %one: !one, %shifted: !shifted, %wide: !wide):
  "buf.allreduce"(%x, %c, %one) <{kind = "add"}> : (i32, i1, !one) -> ()
  // expected-error @below {{attribute-kind}}
  "buf.allreduce"(%x, %c, %one) <{kind = "mul"}> : (i32, i1, !one) -> ()
  // expected-error @below {{element-type}}
  "buf.allreduce"(%y, %c, %one) <{kind = "min"}> : (i64, i1, !one) -> ()
  // expected-error @below {{index-range}}
  "buf.allreduce"(%x, %c, %shifted) <{kind = "max"}> : (i32, i1, !shifted) -> ()
  // expected-error @below {{lane-count}}
  "buf.allreduce"(%x, %c, %wide) <{kind = "max"}> : (i32, i1, !wide) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// The dialect has no other ops.
// expected-error @below {{unknown-op}}
"buf.free"() : () -> ()
