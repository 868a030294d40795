#include "base/decimal.h"
#include "language/program.h"

static bool append_numbers(struct array array, char separator, struct buffer *out)
{
    for (size_t i = 0; i < array.count; i++) {
        char *end = buffer_reserve(out, DECIMAL_MAX_DIGITS + 2);
        if (!end)
            return false;
        *end = separator;
        end += i > 0;
        *end = '-';
        end = decimal_put(end + (array.items[i] < 0), magnitude_of(array.items[i]));
        out->nbytes = (size_t)(end - out->bytes);
    }
    return true;
}

static bool fill_hole(struct scope *scope, const struct expression *hole, char separator,
                      struct buffer *out)
{
    struct buffer scratch = {0};
    int64_t number = 0;
    struct array array = {&number, 1};
    bool filled = (is_array(hole) ? evaluate_array(scope, hole, &scratch, &array)
                                  : evaluate_number(scope, hole, &number)) &&
                  (append_numbers(array, separator, out) || fail_memory(scope->error));
    scope->nsteps += array.count;
    if (scratch.bytes)
        buffer_free(&scratch);
    return filled;
}

bool text_fill(struct scope *scope, const struct part *parts, char separator, struct buffer *out)
{
    for (const struct part *part = parts; part; part = part->next) {
        scope->nsteps += part->nbytes / 8;
        if (!buffer_append(out, part->bytes, part->nbytes))
            return fail_memory(scope->error);
        if (part->hole && !fill_hole(scope, part->hole, separator, out))
            return false;
    }
    return true;
}
