#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A long path must not push the cause out of the message. */
static const char *clipped(const char *path)
{
    const size_t longest = 400;
    size_t length = strlen(path);
    return length > longest ? path + length - longest : path;
}

bool fail(grundy_error *error, grundy_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    return error_place(error, (struct place){0, 0});
}

bool fail_at(grundy_error *error, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = GRUNDY_BAD_INPUT;
    return error_place(error, place);
}

bool fail_system(grundy_error *error, int errnum, const char *action, const char *object)
{
    char reason[128] = "unknown error";
    (void)strerror_r(errnum, reason, sizeof reason);
    return fail(error, GRUNDY_SYSTEM_ERROR, "cannot %s %s: %s", action, clipped(object), reason);
}

bool fail_memory(grundy_error *error)
{
    return fail(error, GRUNDY_SYSTEM_ERROR, "out of memory");
}

bool error_place(grundy_error *error, struct place place)
{
    error->line = place.line;
    error->column = place.column;
    return false;
}

bool error_name_file(grundy_error *error, const char *name)
{
    if (error->line == 0)
        return false;
    const grundy_error cause = *error;
    fail(error, cause.status, "%s:%" PRIu64 ":%" PRIu64 ": %s", clipped(name), cause.line,
         cause.column, cause.message);
    return error_place(error, (struct place){cause.line, cause.column});
}
