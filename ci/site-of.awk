# The innermost verifier frame of an LLVM stack dump, else the innermost frame of MLIR or of the
# tool's own dialects. This shares nothing with ordeal's own signatures.
#
# Where the names are stripped, a place in the file stands in: the innermost in the tool itself, or,
# if nothing under the parser or the verifier has a name, the innermost of all.
/^ *#[0-9]+ 0x/ {
    sub(/^ *#[0-9]+ 0x[0-9a-f]+ +/, "")
    if (!driver && /^\(.*\+0x[0-9a-f]+\)$/ && !/\/lib(c|LLVM|stdc\+\+)[.-]/) {
        sub(/^.*\//, ""); sub(/\)$/, "")
        if (!place) place = $0
        if (!own && !/\.so/) own = $0
        next
    }
    gsub(/\(anonymous namespace\)::/, "")
    while (gsub(/<[^<>]*>/, "")) continue
    sub(/\(.*/, ""); sub(/.* /, "")
    if (!check && /[vV]erif/ && $0 != "mlir::verify") check = $0
    if (!driver && /^mlir::(verify|detail::Parser::.*|Operation::print|MlirOptMain)$/) driver = $0
    if (!inner && /::/ && !/^(llvm|std|__[a-z_0-9]*)::/) inner = $0
}
END { print (check ? check : own ? own : place && inner == driver ? place : inner ? inner : "no frame") }
