#include "base/choose_name.h"

#include <stdio.h>
#include <string.h>

bool choose_name(const char *option, const char *value, const char *const *names, unsigned *index,
                 grundy_error *error)
{
    char list[128] = "";
    for (unsigned i = 0; names[i]; i++) {
        if (!strcmp(value, names[i])) {
            *index = i;
            return true;
        }
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", names[i]);
    }
    return fail(error, GRUNDY_BAD_ARGUMENT, "--%s cannot be '%.60s'; choose from %s", option, value,
                list);
}
