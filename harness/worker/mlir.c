/* Parsing, verifying and printing through MLIR's C API. */
#include "worker/worker.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/IR.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>

/* The process has one context for its whole life. */
static ord_worker_area *area;
static MlirContext context;
static MlirOpPrintingFlags custom, generic;

static void put(MlirStringRef text, void *user)
{
    (void)user;
    if (text.length > sizeof area->bytes - area->used)
        ord_guard_give_up(ORD_PAST_OUTPUT);
    if (text.length)
        memcpy(area->bytes + area->used, text.data, text.length);
    area->used += text.length;
}

static void put_string(const char *text)
{
    put(mlirStringRefCreateFromCString(text), NULL);
}

/* MLIR has no name for a string that it parses: loc("-":3:8) becomes <stdin>:3:8. */
static void print_location(MlirLocation location)
{
    static const char opening[] = "loc(\"-\"";
    size_t start = area->used;
    mlirLocationPrint(location, put, NULL);
    ord_span text = {area->bytes + start, area->used - start};
    if (ord_span_starts(text, opening) && text.text[strlen(opening)] == ':') {
        memcpy(area->bytes + start, "<stdin>", strlen(opening));
        area->used--;
    } else {
        area->used = start;
        put_string("<unknown>:0");
    }
}

/* MLIR's printer first gathers the interfaces of every dialect, which costs as much as a small
 * module does to parse. Older versions have no other way to read a location. */
static void put_location(MlirLocation location)
{
#if ORD_MLIR_MAJOR >= 21
    if (mlirLocationIsAFileLineColRange(location)) {
        MlirStringRef file = mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location));
        int line = mlirLocationFileLineColRangeGetStartLine(location);
        int column = mlirLocationFileLineColRangeGetStartColumn(location);
        if (ord_span_is((ord_span){file.data, file.length}, "-") &&
            line == mlirLocationFileLineColRangeGetEndLine(location) &&
            column == mlirLocationFileLineColRangeGetEndColumn(location)) {
            char text[48];
            snprintf(text, sizeof text, "<stdin>:%u:%u", (unsigned)line, (unsigned)column);
            put_string(text);
            return;
        }
    }
#endif
    print_location(location);
}

static void put_diagnostic(MlirDiagnostic diagnostic)
{
    static const char *const severities[] = {[MlirDiagnosticError] = ": error: ",
                                             [MlirDiagnosticWarning] = ": warning: ",
                                             [MlirDiagnosticNote] = ": note: ",
                                             [MlirDiagnosticRemark] = ": remark: "};
    put_location(mlirDiagnosticGetLocation(diagnostic));
    put_string(severities[mlirDiagnosticGetSeverity(diagnostic)]);
    mlirDiagnosticPrint(diagnostic, put, NULL);
    put_string("\n");
}

static MlirLogicalResult on_diagnostic(MlirDiagnostic diagnostic, void *user)
{
    (void)user;
    put_diagnostic(diagnostic);
    for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); i++)
        put_diagnostic(mlirDiagnosticGetNote(diagnostic, i));
    return mlirLogicalResultSuccess();
}

void ord_mlir_open(ord_worker_area *shared)
{
    area = shared;
    snprintf(area->version, sizeof area->version, "%s", ORD_MLIR_VERSION);
    snprintf(area->tool, sizeof area->tool, "%s", ORD_MLIR_OPT);
    MlirDialectRegistry registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
    context = mlirContextCreateWithRegistry(registry, false);
    mlirDialectRegistryDestroy(registry);
    mlirContextSetAllowUnregisteredDialects(context, true);
    mlirContextLoadAllAvailableDialects(context);
    mlirContextAttachDiagnosticHandler(context, on_diagnostic, NULL, NULL);
    custom = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsAssumeVerified(custom);
    generic = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsPrintGenericOpForm(generic);
}

void ord_mlir_serve(ord_worker_item *item)
{
    size_t start = area->used;
    MlirModule module = mlirModuleCreateParse(
        context, mlirStringRefCreate(area->bytes + item->input.start, item->input.length));
    item->log = (ord_worker_text){start, area->used - start};
    item->is_accepted = !mlirModuleIsNull(module);
    start = area->used;
    if (item->is_accepted && item->ask != ORD_ASK_VERDICT)
        mlirOperationPrintWithFlags(mlirModuleGetOperation(module),
                                    item->ask == ORD_ASK_CUSTOM ? custom : generic, put, NULL);
    item->printed = (ord_worker_text){start, area->used - start};
    if (item->is_accepted)
        mlirModuleDestroy(module);
    if (ord_guard_peak_megabytes() > area->limits.megabytes)
        ord_guard_give_up(ORD_PAST_MEMORY);
}
