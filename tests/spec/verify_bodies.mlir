// Valid: a later check passes on what an earlier one has established, and the copy uses an argument.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x, %x)[^known, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32, i32) -> ()
  ^known:
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.check_value"(%c, %four)[^fast, ^copy] <{id = 1, point = 0, value = true}> : (i1, i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy(%y: i32):
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.write"(%x) : (i32) -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A body's entry takes its operands.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  // expected-error @below {{region-arguments}}
  "spec.body"(%a, %b) ({
  ^entry(%x: i32):
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A body has a block.
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  // expected-error @below {{empty-region}}
  "spec.body"() ({}) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A return gives the body's results.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  %r = "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{return-mismatch}}
    "spec.return"() : () -> ()
  }) : (i32, i1) -> i32
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A call has its callee's type.
"func.func"() <{function_type = () -> (i32, i1), sym_name = "h", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{call-mismatch}}
    %flag = "spec.call"() <{callee = @h}> : () -> i1
    "spec.check_value"(%flag)[^fast, ^copy] <{id = 0, point = 0, value = true}> : (i1) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 2. An assumed value and a check have claims too.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{claim-mismatch}}
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i8}> : (i32) -> ()
  ^fast:
    // expected-error @below {{claim-mismatch}}
    %four = "spec.assumed"() <{check = 0, value = 4 : i8}> : () -> i32
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 4. An assumed value above its check, and one of no check.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{unguarded-assumption}}
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    // expected-error @below {{unguarded-assumption}}
    %other = "spec.assumed"() <{check = 1, value = 4 : i32}> : () -> i32
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 4. A path goes round the check.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "cf.cond_br"(%c)[^test, ^join] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^test:
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "cf.br"()[^join] : () -> ()
  ^join:
    // expected-error @below {{unguarded-assumption}}
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 4. Another edge leads to a success block.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{ambiguous-check}}
    "cf.cond_br"(%c)[^test, ^fast] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^test:
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 4. Two checks have one id.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^next, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^next:
    // expected-error @below {{ambiguous-check}}
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 5. Checks of a constant and of an assumed value.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    %k = "arith.constant"() <{value = 4 : i32}> : () -> i32
    // expected-error @below {{constant-check}}
    "spec.check_value"(%k)[^next, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^next:
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    // expected-error @below {{constant-check}}
    "spec.check_value"(%four)[^fast, ^copy] <{id = 1, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 6. Both edges stay in specialised code.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{failure-edge}}
    "spec.check_value"(%x)[^fast, ^fast] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 7. The copy jumps back.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    // expected-error @below {{crossing-edge}}
    "cf.br"()[^fast] : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 7. Specialised code enters the copy without a failure.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    // expected-error @below {{crossing-edge}}
    "cf.br"()[^copy] : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 7. The copy holds a check.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    // expected-error @below {{crossing-edge}}
    "spec.check_value"(%x)[^rest, ^copy] <{id = 1, point = 0, value = 4 : i32}> : (i32) -> ()
  ^rest:
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 8. The failure edge passes the expected value.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    // expected-error @below {{assumption-in-copy}}
    "spec.check_value"(%x, %four)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32, i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy(%y: i32):
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 8. The copy holds an assumed value, and uses one in a region.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^next, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^next:
    %four = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "spec.fail"()[^late] <{point = 1}> : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  ^late:
    "spec.resume"() <{point = 1}> : () -> ()
    // expected-error @below {{assumption-in-copy}}
    %held = "spec.assumed"() <{check = 0, value = 4 : i32}> : () -> i32
    "scf.execute_region"() ({
    // expected-error @below {{assumption-in-copy}}
      "spec.write"(%four) : (i32) -> ()
      "scf.yield"() : () -> ()
    }) : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 9. A failure resumes at another point.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{resume-point}}
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 1, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "cf.br"()[^tail] : () -> ()
  ^tail:
    "spec.resume"() <{point = 1}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 9. Two places have one point.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "cf.br"()[^tail] : () -> ()
  ^tail:
    // expected-error @below {{resume-point}}
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 9. A resume in the entry block, and one in the middle of a block.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{resume-point}}
    "spec.resume"() <{point = 1}> : () -> ()
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.write"(%x) : (i32) -> ()
    // expected-error @below {{resume-point}}
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 10. A failure edge lacks a value of the merge.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{branch-mismatch}}
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy(%y: i32):
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 10. A success edge passes nothing.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{branch-mismatch}}
    "spec.check_value"(%x, %x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32, i32) -> ()
  ^fast(%z: i32):
    "spec.return"() : () -> ()
  ^copy(%y: i32):
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 10. The copy reads a value whose definition the failure edge skipped.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    %byte = "spec.read"(%x) : (i32) -> i32
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    // expected-error @below {{not-dominated}}
    "spec.write"(%byte) : (i32) -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 13. The edges are swapped. That they now pass the wrong values is an echo.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{inverted-check}}
    "spec.check_value"(%x, %x)[^copy, ^fast] <{id = 0, point = 0, value = 4 : i32}> : (i32, i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy(%y: i32):
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 13. A pair's check goes on at 1, and another tests no call.
"func.func"() <{function_type = () -> (), sym_name = "assume", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = () -> i32, sym_name = "verify", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    %v = "func.call"() <{callee = @verify}> : () -> i32
    // expected-error @below {{inverted-check}}
    "spec.check_value"(%v)[^next, ^copy] <{assume = @assume, id = 0, point = 0, value = 1 : i32}> : (i32) -> ()
  ^next:
    // expected-error @below {{inverted-check}}
    "spec.check_value"(%x)[^fast, ^copy] <{assume = @assume, id = 1, point = 0, value = 0 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 13. Specialised code calls `assume`.
"func.func"() <{function_type = () -> (), sym_name = "assume", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = () -> i32, sym_name = "verify", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    %v = "func.call"() <{callee = @verify}> : () -> i32
    "spec.check_value"(%v)[^fast, ^copy] <{assume = @assume, id = 0, point = 0, value = 0 : i32}> : (i32) -> ()
  ^fast:
    // expected-error @below {{assume-called}}
    "func.call"() <{callee = @assume}> : () -> ()
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 15. The caller ignores the flag.
"func.func"() <{function_type = () -> i1, sym_name = "h", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{lost-failure}}
    %flag = "spec.call"() <{callee = @h}> : () -> i1
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 15. It goes on when the flag is false.
"func.func"() <{function_type = () -> i1, sym_name = "h", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  "spec.body"(%a, %b) ({
  ^entry(%x: i32, %c: i1):
    // expected-error @below {{lost-failure}}
    %flag = "spec.call"() <{callee = @h}> : () -> i1
    "spec.check_value"(%flag)[^fast, ^copy] <{id = 0, point = 0, value = false}> : (i1) -> ()
  ^fast:
    "spec.return"() : () -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 15. The copy says that it is specialised code.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  %r = "spec.body"(%a, %b) <{flagged}> ({
  ^entry(%x: i32, %c: i1):
    %true = "arith.constant"() <{value = true}> : () -> i1
    "spec.check_value"(%x)[^fast, ^copy] <{id = 0, point = 0, value = 4 : i32}> : (i32) -> ()
  ^fast:
    "spec.return"(%true) : (i1) -> ()
  ^copy:
    "spec.resume"() <{point = 0}> : () -> ()
    // expected-error @below {{lost-failure}}
    "spec.return"(%true) : (i1) -> ()
  }) : (i32, i1) -> i1
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 15. A flagged body has no flag.
"func.func"() <{function_type = (i32, i1) -> (), sym_name = "f"}> ({
^entry(%a: i32, %b: i1):
  // expected-error @below {{lost-failure}}
  "spec.body"(%a, %b) <{flagged}> ({
  ^entry(%x: i32, %c: i1):
    "spec.return"() : () -> ()
  }) : (i32, i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()
