#include <inttypes.h>

#include "base/strings/decimal.h"
#include "language/scope.h"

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

static bool append_characters(struct scope *scope, const struct part *part, struct array array,
                              struct buffer *out)
{
    char *end = buffer_reserve(out, array.count);
    if (!end)
        return fail_memory(scope->error);
    for (size_t i = 0; i < array.count; i++) {
        if (array.items[i] < ' ' || array.items[i] > '~')
            return fail_in(scope, part->hole->place,
                           "%" PRId64 " is no character; their codes run from 32 to 126",
                           array.items[i]);
        end[i] = (char)array.items[i];
    }
    out->nbytes += array.count;
    return true;
}

bool text_fill(struct scope *scope, const struct part *parts, char separator, struct buffer *out)
{
    for (const struct part *part = parts; part; part = part->next) {
        struct array array = {0};
        if (part->hole && !evaluate_array(scope, part->hole, &array))
            return false;
        meter_charge(scope->meter, 10 + part->nbytes + 10 * array.count);
        if (!buffer_append(out, part->bytes, part->nbytes) ||
            !(part->as_characters || append_numbers(array, separator, out)))
            return fail_memory(scope->error);
        if (part->as_characters && !append_characters(scope, part, array, out))
            return false;
    }
    return true;
}
