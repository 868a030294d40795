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

bool text_fill(struct scope *scope, const struct part *parts, char separator, struct buffer *out)
{
    for (const struct part *part = parts; part; part = part->next) {
        struct array array = {0};
        if (part->hole && !evaluate_array(scope, part->hole, &array))
            return false;
        meter_charge(scope->meter, 10 + part->nbytes + 10 * array.count);
        if (!buffer_append(out, part->bytes, part->nbytes) ||
            !append_numbers(array, separator, out))
            return fail_memory(scope->error);
    }
    return true;
}
