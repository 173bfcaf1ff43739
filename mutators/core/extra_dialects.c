/* ordeal itself has no dialects beyond the built-in ones. */
#include "core/extra_dialects.h"

const ord_dialect *const *ord_extra_dialects(void)
{
    return NULL;
}
