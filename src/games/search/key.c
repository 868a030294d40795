#include "games/search/key.h"

/* Keys are short, and nearly sorted. */
static inline __attribute__((always_inline)) void
insert_component(uint64_t *key, size_t count, const uint64_t *component, size_t length)
{
    for (; count > 0; count -= length) {
        const uint64_t *last = key + count - length;
        size_t i = 0;
        while (i + 1 < length && last[i] == component[i])
            i++;
        if (last[i] <= component[i])
            break;
        for (i = 0; i < length; i++)
            key[count + i] = last[i];
    }
    for (size_t i = 0; i < length; i++)
        key[count + i] = component[i];
}

bool search_key(const struct game *game, const uint64_t *numbers, size_t count,
                const struct play *play, struct buffer *key)
{
    size_t length = component_length(game, count);
    size_t nadded = play ? play->nafter : 0;
    size_t nkept = 0;
    key->nbytes = 0;
    uint64_t *out = buffer_reserve(key, (count + nadded) * sizeof *out);
    for (size_t i = 0; out && i < count + nadded; i += length) {
        if (i < count && play && numbers + i == play->before)
            continue;
        const uint64_t *component = i < count ? numbers + i : play->after + (i - count);
        if (length == 1)
            insert_component(out, nkept, component, 1);
        else
            insert_component(out, nkept, component, length);
        nkept += length;
    }
    key->nbytes = nkept * sizeof *out;
    return out;
}
