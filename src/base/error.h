/* Errors are values. Every function here returns false, so that `return fail(...)` reads well. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#include "grundy.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

struct place {
    uint64_t line, column;
};

PRINTF_LIKE(3) bool fail(grundy_error *error, grundy_status status, const char *format, ...);

/* Bad input at a place in a file that a caller will name. */
PRINTF_LIKE(3) bool fail_at(grundy_error *error, struct place place, const char *format, ...);

/* "cannot ACTION OBJECT: reason" */
bool fail_system(grundy_error *error, int errnum, const char *action, const char *object);

bool fail_memory(grundy_error *error);

/* Gives a place to an error from code that knows nothing of files. */
bool error_place(grundy_error *error, struct place place);

/* Puts "FILE:LINE:COLUMN: " before the message, if the error has a place. */
bool error_name_file(grundy_error *error, const char *name);

#endif
