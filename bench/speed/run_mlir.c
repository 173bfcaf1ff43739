/* MLIR's side of a race: one context with no threads, and diagnostics that are dropped unprinted.
 */
#include "speed/runner.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/IR.h>
#include <mlir-c/RegisterEverything.h>

static MlirContext context;

static MlirLogicalResult drop(MlirDiagnostic diagnostic, void *user)
{
    (void)diagnostic;
    (void)user;
    return mlirLogicalResultSuccess();
}

void ord_runner_start(void)
{
    MlirDialectRegistry registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
    context = mlirContextCreateWithRegistry(registry, false);
    mlirContextSetAllowUnregisteredDialects(context, true);
    mlirContextAttachDiagnosticHandler(context, drop, NULL, NULL);
}

bool ord_runner_accepts(ord_span text)
{
    MlirModule module = mlirModuleCreateParse(context, mlirStringRefCreate(text.text, text.length));
    if (mlirModuleIsNull(module))
        return false;
    mlirModuleDestroy(module);
    return true;
}
