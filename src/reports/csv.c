#include "reports/csv.h"

#include <stdbool.h>
#include <string.h>

char *put_csv_cell(char *out, const char *text)
{
    bool quoted = strpbrk(text, "\",\r\n");
    if (quoted)
        *out++ = '"';
    for (; *text; *out++ = *text++)
        if (*text == '"')
            *out++ = '"';
    if (quoted)
        *out++ = '"';
    return out;
}
