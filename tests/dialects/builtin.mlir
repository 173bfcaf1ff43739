"builtin.module"() <{sym_name = "named", sym_visibility = "private"}> ({
  %0 = "builtin.unrealized_conversion_cast"() : () -> i8
  %1, %2 = "toy.values"() : () -> (i8, f32)
  %3:2 = "builtin.unrealized_conversion_cast"(%1, %2) : (i8, f32) -> (index, index)
}) {toy.flag} : () -> ()

// -----

// expected-error @below {{attribute-value}}
"builtin.module"() ({
^body:
}) {flag} : () -> ()

// -----

// expected-error @below {{region-arguments}}
"builtin.module"() ({
^body(%x: i32):
}) : () -> ()

// -----

// The second block is the fault, and not how the two end.
// expected-error @below {{block-count}}
"builtin.module"() ({
^first:
^second:
}) : () -> ()

// -----

// expected-error @below {{block-count}}
"builtin.module"() ({
}) : () -> ()

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{count-mismatch}}
"builtin.unrealized_conversion_cast"(%0) : (i8) -> ()
