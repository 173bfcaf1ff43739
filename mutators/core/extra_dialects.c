/* Loading plugins and IRDL files into a context. */
#include "core/extra_dialects.h"
#include "report/report.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct refusal {
    ord_report *report;
    const char *subject, *wanted, *actual, *fix;
} refusal;

static void add_refusal(void *data)
{
    const refusal *r = data;
    ord_report_add(r->report, &r->report->entries, ORD_E_BAD_DEFINITION, (ord_position){0},
                   r->subject, r->wanted,
                   ord_format(&r->report->arena, "%s; %s", r->actual, r->fix));
}

static ord_status refuse(refusal r)
{
    return ord_try((ord_arena *[]){&r.report->arena, NULL, NULL}, add_refusal, &r) == ORD_OK
               ? ORD_INVALID
               : ORD_NO_MEMORY;
}

bool ord_is_plugin(const char *path)
{
    /* Looking into a pipe would take its first bytes away. */
    char magic[4] = "";
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    bool is_read = file && fread(magic, 1, sizeof magic, file) == sizeof magic;
    if (file)
        fclose(file);
    return is_read && memcmp(magic, "\177ELF", sizeof magic) == 0;
}

#define RECOMPILE "compile it again with this ordeal's headers"

static ord_status refuse_unopened(ord_report *report, const char *why)
{
    bool is_sanitized = strstr(why, "__asan") || strstr(why, "__ubsan") || strstr(why, "__san");
    return refuse(
        (refusal){report, "plugin", "a shared object that this program can load", why,
                  is_sanitized ? "one with sanitizers needs ordeal's sanitized build, and the "
                                 "native or libfuzzer engine"
                  : strstr(why, "symbol: ord_")     ? "it is for another version, so " RECOMPILE
                  : strstr(why, "undefined symbol") ? "define that, or link the library that has it"
                                                    : "build it with -shared -fPIC"});
}

/* Its version is read before its functions are bound, as another version may lack some. */
static ord_status open_plugin(const char *path, ord_report *report, const ord_plugin **plugin)
{
    char whole[PATH_MAX];
    void *library = dlopen(realpath(path, whole) ? whole : path, RTLD_LAZY);
    if (!library)
        return refuse_unopened(report, dlerror());
    const ord_plugin *found = dlsym(library, "ord_this_plugin");
    char wanted[64], actual[64];
    snprintf(wanted, sizeof wanted, "one built for plugin version %d.%zu", ORD_PLUGIN_VERSION,
             ORD_PLUGIN_TABLE_SIZES);
    bool fits = found && found->version == ORD_PLUGIN_VERSION &&
                found->table_sizes == ORD_PLUGIN_TABLE_SIZES;
    if (found)
        snprintf(actual, sizeof actual, "one for %u.%u", (unsigned)found->version,
                 (unsigned)found->table_sizes);
    dlclose(library);
    if (!found)
        return refuse((refusal){report, "plugin", "ORD_PLUGIN(...) in it", "none",
                                "add that line; a plugin of MLIR's own goes with --target"});
    if (!fits)
        return refuse((refusal){report, "plugin", wanted, actual, RECOMPILE});
    library = dlopen(whole, RTLD_NOW);
    *plugin = library ? dlsym(library, "ord_this_plugin") : NULL;
    return *plugin ? ORD_OK : refuse_unopened(report, dlerror());
}

static ord_status load_and_drop(ord_dialect *dialect, ord_context *context, ord_report *report)
{
    ord_status status = dialect ? ord_dialect_load(dialect, context, 0, report) : ORD_NO_MEMORY;
    ord_dialect_destroy(dialect);
    return status;
}

ord_status ord_load_plugin(ord_context *context, const char *path, ord_report *report)
{
    const ord_plugin *plugin = NULL;
    ord_status status = open_plugin(path, report, &plugin);
    if (plugin && plugin->dialect)
        status = load_and_drop(ord_dialect_create(plugin->dialect), context, report);
    if (!plugin || status != ORD_OK || !plugin->set_up)
        return status;
    size_t before = ord_report_num_diagnostics(report);
    status = plugin->set_up(context, report);
    return status == ORD_OK || ord_report_num_diagnostics(report) > before
               ? status
               : refuse((refusal){report, "plugin", "that its set_up succeeds", "a failure",
                                  "see that function"});
}

ord_status ord_load_irdl(ord_context *context, const ord_module *module, ord_report *report)
{
    ord_dialect *dialect;
    ord_status status = ord_dialect_from_irdl(module, NULL, report, &dialect);
    return status == ORD_OK ? load_and_drop(dialect, context, report) : status;
}

static ord_status load_irdl_file(ord_context *context, const char *path, ord_report *report)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return refuse(
            (refusal){report, path, "a file", strerror(errno), "correct " ORD_DIALECTS_VARIABLE});
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    ord_module *module;
    ord_status status = ord_module_parse(
        context, (ord_source){length > 0 ? text : "", (size_t)ORD_MAX(length, 0), 1}, report,
        &module);
    if (module)
        status = ord_load_irdl(context, module, report);
    ord_module_destroy(module);
    free(text);
    return status;
}

ord_context *ord_context_with_extras(ord_context_flavour flavour, ord_report *report)
{
    ord_context *context = ord_context_create_as(flavour);
    ord_status status = context ? ORD_OK : ORD_NO_MEMORY;
    const char *paths = getenv(ORD_DIALECTS_VARIABLE);
    for (ord_span rest = ord_span_of(paths ? paths : ""); rest.length && status == ORD_OK;) {
        ord_span line = ord_span_line(&rest);
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s", (int)ORD_MIN(line.length, sizeof path), line.text);
        status = (ord_is_plugin(path) ? ord_load_plugin : load_irdl_file)(context, path, report);
    }
    if (status == ORD_OK)
        return context;
    ord_context_destroy(context);
    return NULL;
}
