%v, %t, %u, %i, %b, %s = "builtin.unrealized_conversion_cast"() : () -> (vector<4xf32>, tensor<2xi8>, tensor<?xf32>, index, i1, !loom.spool)
%0 = "loom.spin"(%v) <{weave = 3 : i32, turns = 1}> {batch = "no property"} : (vector<4xf32>) -> !loom.spool<2>
"loom.dye"(%b, %i) : (i1, index) -> ()
// Only the dialect knows whether these are one type.
"loom.join"(%0, %s) : (!loom.spool<2>, !loom.spool) -> ()
%1 = "loom.pick"(%t, %u) : (tensor<2xi8>, tensor<?xf32>) -> i8
"loom.pair"(%b, %b, %i, %i) : (i1, i1, index, index) -> ()
"loom.bind"(%b, %i) <{operandSegmentSizes = array<i32: 1, 1>}> : (i1, index) -> ()
"loom.frame"() ({
  "loom.beat"() : () -> ()
  "loom.cut"() : () -> ()
}) : () -> ()
// Its region may be a graph.
"loom.shed"() ({
  "loom.join"(%2, %i) : (index, index) -> ()
  %2 = "builtin.unrealized_conversion_cast"() : () -> index
}) : () -> ()
"loom.mill"() <{sym_name = "a"}> ({
^bb0:
}) : () -> ()
"loom.odd"() : () -> ()
"loom.mend"(%i) : (index) -> ()
// -----
%v = "builtin.unrealized_conversion_cast"() : () -> vector<3xf32>
// expected-error@+5 {{attribute-kind}}
// expected-error@+4 {{attribute 'turns'}}
// expected-error@+3 {{attribute 'batch'}}
// expected-error@+2 {{operand-type}}
// expected-error@+1 {{wanted two-ply spool, got !loom.spool}}
%0 = "loom.spin"(%v) <{weave = 1 : i32, turns = 0, batch = "a"}> : (vector<3xf32>) -> !loom.spool
// -----
%t, %u, %i, %b = "builtin.unrealized_conversion_cast"() : () -> (tensor<2xi8>, tensor<3xi8>, index, i1)
// expected-error@+1 {{wanted that all of {left, right} have same type, got (index, i1) -> ()}}
"loom.join"(%i, %b) : (index, i1) -> ()
// expected-error@+1 {{the result is an element}}
%0 = "loom.pick"(%t, %t) : (tensor<2xi8>, tensor<2xi8>) -> i1
// The second rule depends on the first.
// expected-error@+1 {{shape-mismatch}}
%1 = "loom.pick"(%t, %u) : (tensor<2xi8>, tensor<3xi8>) -> i1
// expected-error@+1 {{operand-count}}
"loom.pair"(%b, %i, %i) : (i1, index, index) -> ()
// expected-error@+1 {{operand #1 ('downs')}}
"loom.pair"(%b, %b) : (i1, i1) -> ()
// expected-error@+1 {{segment-sizes}}
"loom.bind"(%b, %i) : (i1, index) -> ()
// expected-error@+1 {{wrong-parent}}
"loom.beat"() : () -> ()
// expected-error@+1 {{unknown-op}}
"loom.absent"() : () -> ()
// -----
// expected-error@+1 {{wrong-terminator}}
"loom.frame"() ({
  "loom.mend"() : () -> ()
}) : () -> ()
// expected-error@+1 {{block-count}}
"loom.frame"() ({}) : () -> ()
// expected-error@+1 {{wanted region with at least 1 blocks, got 0}}
"loom.shed"() ({}) : () -> ()
"loom.mill"() <{sym_name = "a"}> ({
  "loom.mill"() <{sym_name = "b"}> ({^bb0:}) : () -> ()
  // expected-error@+1 {{duplicate-symbol}}
  "loom.mill"() <{sym_name = "b"}> ({^bb0:}) : () -> ()
}) : () -> ()
