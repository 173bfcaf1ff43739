/* Loading plugins, IRDL files and schemas into a context. */
#include "core/extra_dialects.h"
#include "import/schema_file.h"
#include "report/report.h"
#include "schema/import.h"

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

/* The schemas of one value of the variable. Contexts borrow from it, so it is never released. */
typedef struct schemas {
    ord_arena arena;
    const char *paths, *fault;
    const ord_schema *schema;
    const ord_imported *imported;
    struct schemas *next;
} schemas;

static schemas *all_schemas;

void ord_offer_schema(const ord_schema *schema, const char *paths)
{
    schemas *s = schema ? calloc(1, sizeof *s) : NULL;
    if (s) {
        *s = (schemas){.paths = paths, .schema = schema, .next = all_schemas};
        all_schemas = s;
    }
}

static void path_of(ord_span line, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%.*s", (int)ORD_MIN(line.length, PATH_MAX), line.text);
}

static void read_schemas(void *data)
{
    schemas *s = data;
    s->paths = ord_format(&s->arena, "%s", s->paths);
    ord_schema *schema = ord_schema_create(&s->arena);
    for (ord_span rest = ord_span_of(s->paths); rest.length && !s->fault;) {
        char path[PATH_MAX];
        path_of(ord_span_line(&rest), path);
        s->fault = ord_is_schema(path) ? ord_schema_add_file(schema, path) : NULL;
    }
    s->schema = schema;
}

static ord_status load_schemas(ord_context *context, const char *paths, ord_report *report)
{
    schemas *s = all_schemas;
    while (s && strcmp(s->paths, paths) != 0)
        s = s->next;
    if (!s) {
        s = calloc(1, sizeof *s);
        if (!s)
            return ORD_NO_MEMORY;
        *s = (schemas){.paths = paths, .next = all_schemas};
        if (ord_try((ord_arena *[]){&s->arena, NULL, NULL}, read_schemas, s) != ORD_OK) {
            ord_arena_release(&s->arena);
            free(s);
            return ORD_NO_MEMORY;
        }
        all_schemas = s;
    }
    if (s->fault)
        return refuse((refusal){report, "schema", "one that can be read", s->fault,
                                "make it again with `ordeal schema`"});
    if (!s->imported)
        s->imported = ord_import_schema(s->schema);
    ord_load_schema(context, s->imported);
    return s->imported ? ORD_OK : ORD_NO_MEMORY;
}

ord_context *ord_context_with_extras(ord_context_flavour flavour, ord_report *report)
{
    ord_context *context = ord_context_create_as(flavour);
    ord_status status = context ? ORD_OK : ORD_NO_MEMORY;
    const char *paths = getenv(ORD_DIALECTS_VARIABLE);
    for (ord_span rest = ord_span_of(paths ? paths : ""); rest.length && status == ORD_OK;) {
        char path[PATH_MAX];
        path_of(ord_span_line(&rest), path);
        if (ord_is_schema(path))
            status = load_schemas(context, paths, report);
        else
            status =
                (ord_is_plugin(path) ? ord_load_plugin : load_irdl_file)(context, path, report);
    }
    if (status == ORD_OK)
        return context;
    ord_context_destroy(context);
    return NULL;
}
