# Writes large or deep input: awk -v shape=NAME -v n=SIZE -f shapes.awk

function repeat(text, times) {
    for (; times > 0; times = int(times / 2)) {
        if (times % 2)
            printf "%s", text
        if (times > 1)
            text = text text
    }
}

# An op whose attribute has `core` inside n pairs of brackets.
function nest(before, opening, core, closing, after) {
    printf "\"t.op\"() {a = %s", before
    repeat(opening, n)
    printf "%s", core
    repeat(closing, n)
    print after "} : () -> ()"
}

function open_function() {
    print "\"func.func\"() <{function_type = (i1, i32) -> i32, sym_name = \"f\"}> ({"
    print "^entry(%c: i1, %v0: i32):"
}

function close_function(result) {
    printf "\"func.return\"(%%v%d) : (i32) -> ()\n}) : () -> ()\n", result
}

function add(i) {
    printf "%%v%d = \"arith.addi\"(%%v%d, %%v0) : (i32, i32) -> i32", i + 1, i
}

function jump(to) {
    printf "\"cf.br\"()[^%s] : () -> ()\n", to
}

function fork(yes, no) {
    printf "\"cf.cond_br\"(%%c)[^%s, ^%s] ", yes, no
    print "<{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()"
}

function ops(separator,    i) {
    open_function()
    for (i = 0; i < n; i++) {
        add(i)
        printf "%s", separator
    }
    close_function(n)
}

function chain(    i) {
    open_function()
    for (i = 0; i < n; i++) {
        add(i)
        jump("b" i)
        print "^b" i ":"
    }
    close_function(n)
}

function diamonds(    i) {
    open_function()
    for (i = 0; 3 * i < n; i++) {
        add(i)
        fork("l" i, "r" i)
        print "^l" i ":"
        jump("j" i)
        print "^r" i ":"
        jump("j" i)
        print "^j" i ":"
    }
    close_function(i)
}

function loops(    i) {
    open_function()
    for (i = 0; 2 * i < n; i++) {
        jump("h" i)
        print "^h" i ":"
        add(i)
    }
    while (i-- > 0) {
        fork("h" i, "x" i)
        print "^x" i ":"
    }
    close_function(int(n / 2))
}

# n regions, with the outermost module's.
function regions(    i) {
    print "\"builtin.module\"() ({"
    open_function()
    repeat("\"scf.execute_region\"() ({\n", n - 2)
    for (i = 2; i < n; i++)
        print "\"t.use\"(%v0) : (i32) -> ()\n\"scf.yield\"() : () -> ()\n}) : () -> ()"
    close_function(0)
    print "}) : () -> ()"
}

function functions(    i) {
    for (i = 0; i < n; i++) {
        printf "\"func.func\"() <{function_type = () -> (), sym_name = \"f%d\"}> ({\n", i
        printf "\"func.call\"() <{callee = @f%d}> : () -> ()\n", n - 1 - i
        print "\"func.return\"() : () -> ()\n}) : () -> ()"
    }
}

# Aliases 1 to n, each made of the one before, which stands for every P in the body.
# Not with gsub, which in mawk takes longer with each new replacement.
function aliases(sigil, first, body,    i, k, count, parts, text) {
    count = split(body, parts, "P")
    print sigil "a0 = " first
    for (i = 1; i <= n; i++) {
        text = parts[1]
        for (k = 2; k <= count; k++)
            text = text sigil "a" (i - 1) parts[k]
        print sigil "a" i " = " text
    }
    print "\"t.op\"() {a = " sigil "a" n "} : () -> ()"
}

# One line for each number below n, which stands for every @ in the text.
function lines(text,    i, k, count, parts) {
    count = split(text, parts, "@")
    for (i = 0; i < n; i++) {
        for (k = 1; k < count; k++)
            printf "%s%d", parts[k], i
        print parts[count]
    }
}

function wide() {
    printf "\"t.op\"() ({\n^b(\n"
    lines("%a@: i32,")
    print "%last: i32):"
    lines("%r@,")
    print "%end = \"t.op\"("
    lines("%a@,")
    print "%last) {"
    lines("k@ = @,")
    printf "last} : ("
    repeat("i32, ", n)
    printf "i32) -> ("
    repeat("i32, ", n)
    print "i32)\n}) : () -> ()"
}

BEGIN {
    if (shape == "ops") ops("\n")
    else if (shape == "line") ops(" ")
    else if (shape == "chain") chain()
    else if (shape == "diamonds") diamonds()
    else if (shape == "loops") loops()
    else if (shape == "regions") regions()
    else if (shape == "functions") functions()
    else if (shape == "wide") wide()
    else if (shape == "dense") nest("dense<[", "1.25e-03, ", "0.0", "", "]> : tensor<" n + 1 "xf32>")
    else if (shape == "hex") nest("dense<\"0x", "0123456789ABCDEF", "", "", "\"> : tensor<" n "xi64>")
    else if (shape == "string") nest("\"", "\\00\\FFtext", "", "", "\"")
    else if (shape == "dense-array") nest("array<i32: ", "12345678, ", "0", "", ">")
    else if (shape == "digits") nest("", "1", "", "", " : i16777215")
    else if (shape == "rank") nest("tensor<", "0x", "f32", "", ">")
    else if (shape == "tuples") nest("", "tuple<", "i32", ">", "")
    else if (shape == "signatures") nest("", "(", "i32", ") -> ()", "")
    else if (shape == "memrefs") nest("", "memref<1x", "i32", ">", "")
    else if (shape == "encodings") nest("", "tensor<i1, ", "unit", ">", "")
    else if (shape == "arrays") nest("", "[", "unit", "]", "")
    else if (shape == "dictionaries") nest("", "{a = ", "unit", "}", "")
    else if (shape == "names") nest("loc(", "\"n\"(", "unknown", ")", ")")
    else if (shape == "callsites") nest("loc(", "callsite(", "unknown", " at unknown)", ")")
    else if (shape == "fusions") nest("", "loc(fused<", "unit", ">[unknown])", "")
    else if (shape == "brackets") nest("affine_map<(d) -> (", "(1 + ", "d", ")", ")>")
    else if (shape == "negations") nest("affine_map<(d) -> (", "-", "d", "", ")>")
    else if (shape == "sums") nest("affine_map<(d) -> (", "d + ", "d", "", ")>")
    else if (shape == "lists") nest("dense<", "[", "1", "]", "> : !t.shaped")
    else if (shape == "bodies") nest("#t.a", "<", "", ">", "")
    else if (shape == "alias-chain") aliases("#", "unit", "[P]")
    else if (shape == "body-chain") aliases("!", "i32", "!t.t<P>")
    else if (shape == "array-bomb") aliases("#", "unit", "[P, P]")
    else if (shape == "type-bomb") aliases("!", "i32", "tuple<P, P>")
    else if (shape == "body-bomb") aliases("!", "i32", "!t.t<P, P>")
    else if (shape == "location-bomb") aliases("#", "loc(unknown)", "loc(callsite(P at P))")
    else if (shape == "undefined") lines("\"t.op\"(%u@) : (i32) -> ()")
    else if (shape == "invalid") lines("%v@ = \"arith.addi\"() : () -> i32")
    else if (shape == "modules") lines("\"t.op\"() {n = @} : () -> ()\n// -----")
    else if (shape == "bad-modules") lines("\"t.op\"(@\n// -----")
    else exit 2
}
