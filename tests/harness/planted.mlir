// Seeds on which the bugs of planted.c lie quiet, until a mutator wakes them.
%0 = "x.one"() : () -> i32
"crash.op"(%0) : (i32) -> ()

// -----

%0 = "x.one"() : () -> i32
"overrun.op"(%0) : (i32) -> ()

// -----

%0 = "x.one"() : () -> i32
"hang.op"(%0) : (i32) -> ()

// -----

%0 = "x.one"() : () -> i32
"planted.holder"() ({
  "missed.end"(%0) : (i32) -> ()
}) : () -> ()

// -----

%0 = "x.one"() : () -> i32
"order.dependent"(%0, %0) : (i32, i32) -> ()
