/* Sorting frames into MLIR's drivers, and the hooks that dialects give them. */
#include "triage/site.h"
#include "system/patterns.h"

typedef struct phase_row {
    const char *phase, *frames;
} phase_row;

static const char verifier[] = "verifier";

static const phase_row drivers[] = {
    {verifier, "mlir::verify *OperationVerifier::*"},
    {"printer", "mlir::Operation::print mlir::OpState::print mlir::AsmPrinter::* "
                "mlir::Attribute::print mlir::Type::print *OperationPrinter::* mlir::AsmState::* "
                "mlir::Diagnostic::* mlir::DiagnosticArgument::print mlirOperationPrint*"},
    {"parser", "mlir::parseAsmSourceFile mlir::parseSource* mlir::readBytecode* "
               "mlir::detail::Parser::* *OperationParser::* mlir::detail::AsmParserImpl::*"},
    {"pass", "*::runOnOperation mlir::PassManager::* mlir::detail::OpToOpPassAdaptor::* "
             "mlir::PatternApplicator::* mlir::applyPatterns* mlir::applyPartialConversion"},
};

/* Within the verifier; the first row that any frame fits. */
static const phase_row checks[] = {
    {"symbol uses", "*::verifySymbolUses *::verifySymbolTable"},
    {"region verifier", "*::verifyRegions *::verifyRegionInvariants"},
    {"op verifier", "*Op::verify *::verifyInvariantsImpl"},
    {"trait", "mlir::OpTrait::* *::verifyTrait *::verifyRegionTrait *::detail::verify* "
              "*::impl::verify*"},
};

static const char hooks[] = "parse* print* fold matchAndRewrite canonicalize infer* reify* "
                            "runOnOperation setPropertiesFromAttr getAsm*";

/* These call the hooks of the ops in them, which may have no names. */
static const char containers[] = "mlir::ModuleOp::p* *FuncOp::print *FuncOp::parse "
                                 "*::printFunctionOp *::parseFunctionOp *::verifySymbolTable";

static const char *last_part(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *driver_phase(ord_frame frame)
{
    for (size_t i = 0; i < ORD_COUNT(drivers); i++)
        if (ord_name_matches(frame.name, drivers[i].frames))
            return drivers[i].phase;
    return NULL;
}

/* MLIR's names have no underscores, which tells them from those of a verifier in C. */
static bool is_check(ord_frame frame)
{
    const char *name = last_part(frame.name);
    return ord_name_matches(name, "verify* *Verify* *Verifier") && !strchr(name, '_') &&
           !driver_phase(frame);
}

static bool is_hook(ord_frame frame)
{
    const char *name = last_part(frame.name);
    return ord_name_matches(name, hooks) && !strchr(name, '_') && !driver_phase(frame);
}

/* The frames that the innermost driver has called. */
static size_t count_inner(const ord_stack *stack)
{
    size_t count = 0;
    while (count < stack->frames.count && !driver_phase(stack->frames.items[count]))
        count++;
    return count;
}

const char *ord_stack_phase(const ord_stack *stack)
{
    const ord_frame *frames = stack->frames.items;
    size_t inner = count_inner(stack);
    const char *phase = inner < stack->frames.count ? driver_phase(frames[inner]) : NULL;
    if (phase && phase != verifier)
        return phase;
    for (size_t row = 0; row < ORD_COUNT(checks); row++)
        for (size_t i = 0; i < inner; i++)
            if (ord_name_matches(frames[i].name, checks[row].frames))
                return checks[row].phase;
    /* A verify() that ends in a call to its helper leaves no frame of its own. */
    for (size_t i = 0; i < inner; i++)
        if (is_check(frames[i]))
            return "op verifier";
    for (size_t i = 0; !phase && i < inner; i++)
        if (is_hook(frames[i]) && ord_name_matches(last_part(frames[i].name), "parse* print*"))
            phase = last_part(frames[i].name)[1] == 'a' ? "parser" : "printer";
    return phase;
}

bool ord_phase_verifies(const char *phase)
{
    for (size_t i = 0; phase && i < ORD_COUNT(checks); i++)
        if (strcmp(phase, checks[i].phase) == 0)
            return true;
    return phase && strcmp(phase, verifier) == 0;
}

/* Where a stack ran out is chance, so the cycle is named by its first member in the alphabet. */
static const char *find_cycle(const ord_stack *stack)
{
    enum { OVERFLOW_DEPTH = 200, REPEATS = 8 };
    const ord_frame *frames = stack->frames.items, *best = NULL;
    for (size_t i = 0; stack->depth >= OVERFLOW_DEPTH && i < stack->frames.count; i++) {
        size_t count = 0;
        for (size_t k = i; k < stack->frames.count && count < REPEATS; k++)
            count += strcmp(frames[k].name, frames[i].name) == 0;
        if (count == REPEATS &&
            (!best || frames[i].has_symbol > best->has_symbol ||
             (frames[i].has_symbol == best->has_symbol && strcmp(frames[i].name, best->name) < 0)))
            best = &frames[i];
    }
    return best ? best->name : NULL;
}

/* A dialect's ops share their static helpers, and a fault in one is one fault. With symbols the
 * helper would be the hook; without, it is known by what it called. */
static const char *name_hook(ord_arena *arena, const ord_frame *frames, size_t hook)
{
    const char *name = frames[hook].name, *method = last_part(name);
    size_t helper = 0;
    while (helper < hook && frames[helper].has_symbol)
        helper++;
    const char *scope_end =
        method > name + 2 ? memrchr(name, ':', (size_t)(method - 2 - name)) : NULL;
    if (!helper || helper == hook || !scope_end || scope_end == name)
        return name;
    return ord_format(arena, "%s%s%s < a helper of %.*s", frames[0].name, helper > 1 ? " < " : "",
                      helper > 1 ? frames[1].name : "", (int)(scope_end - 1 - name), name);
}

/* In a stripped tool that has MLIR as a library, the frames where the library calls into the tool
 * are those of an op's hook. They stand in for its name. */
static const char *find_unnamed_hook(ord_arena *arena, const ord_stack *stack, size_t inner)
{
    const ord_frame *frames = stack->frames.items;
    if (inner == stack->frames.count)
        return NULL;
    const char *library = frames[inner].module;
    size_t first = 0, end;
    while (first < inner && strcmp(frames[first].module, library) == 0)
        first++;
    for (end = first; end < inner && strcmp(frames[end].module, library) != 0; end++)
        continue;
    return end - first >= 2 && !frames[end - 1].has_symbol && !frames[end - 2].has_symbol
               ? ord_format(arena, "%s < %s", frames[end - 2].name, frames[end - 1].name)
               : NULL;
}

/* The frames that may be an op's hooks. Above ordeal's own verifier, `verify` and `print` are its
 * drivers, and would give all its crashes one name. */
static size_t count_hooks(const ord_stack *stack)
{
    const ord_frame *frames = stack->frames.items;
    size_t inner = count_inner(stack);
    for (size_t i = 0; i < inner; i++) {
        if (ord_name_matches(frames[i].name, "ord_try ord_module_*"))
            return 0;
        if (i && !frames[i - 1].has_symbol && ord_name_matches(frames[i].name, containers))
            return i;
    }
    return inner;
}

const char *ord_crash_site(ord_arena *arena, const ord_stack *stack)
{
    enum { SIGNED_FRAMES = 3 };
    const ord_frame *frames = stack->frames.items;
    const char *cycle = find_cycle(stack);
    if (cycle)
        return ord_format(arena, "recursion through %s", cycle);
    size_t inner = count_hooks(stack);
    for (size_t i = 0; i < inner; i++)
        if (is_check(frames[i]))
            return frames[i].name;
    for (size_t i = 0; i < inner; i++)
        if (is_hook(frames[i]))
            return name_hook(arena, frames, i);
    const char *hook = find_unnamed_hook(arena, stack, inner);
    if (hook)
        return hook;
    /* Names outlast a rebuild, and addresses do not. */
    inner = inner ? inner : count_inner(stack);
    ord_buffer site = {.arena = arena};
    size_t end = ORD_MIN(inner + 1, stack->frames.count), count = 0;
    bool has_names = false;
    for (size_t i = 0; i < ORD_MIN(inner, SIGNED_FRAMES); i++)
        has_names |= frames[i].has_symbol;
    for (size_t i = 0; i < end && count < SIGNED_FRAMES; i++)
        if (frames[i].has_symbol || !has_names)
            ord_buffer_format(&site, "%s%s", count++ ? " < " : "", frames[i].name);
    return count ? ord_buffer_text(&site) : NULL;
}

const char *ord_sampled_site(const ord_stack *stack)
{
    /* A hook calls back into the drivers, as when a verifier prints its diagnostic. */
    for (size_t i = stack->frames.count; i-- > 0;) {
        ord_frame frame = stack->frames.items[i];
        if ((is_check(frame) || is_hook(frame)) && !ord_name_matches(frame.name, containers))
            return frame.name;
    }
    return NULL;
}
