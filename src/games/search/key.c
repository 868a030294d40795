#include "games/search/key.h"

#include <string.h>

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

static void insert_all(uint64_t *key, size_t nkept, const uint64_t *numbers, size_t count,
                       size_t length)
{
    for (size_t i = 0; length == 1 && i < count; i++)
        insert_component(key, nkept + i, numbers + i, 1);
    for (size_t i = 0; length > 1 && i < count; i += length)
        insert_component(key, nkept + i, numbers + i, length);
}

bool search_key(const struct game *game, const uint64_t *numbers, size_t count,
                const struct play *play, struct buffer *key)
{
    const size_t length = component_length(game, count);
    const size_t nadded = play ? play->nafter : 0;
    const size_t nfront = play ? (size_t)(play->before - numbers) : count;
    const size_t nback = play ? count - nfront - length : 0;
    key->nbytes = 0;
    uint64_t *out = buffer_reserve(key, (count + nadded) * sizeof *out);
    if (!out)
        return false;
    insert_all(out, 0, numbers, nfront, length);
    insert_all(out, nfront, numbers + (count - nback), nback, length);
    insert_all(out, nfront + nback, play ? play->after : numbers, nadded, length);
    key->nbytes = (nfront + nback + nadded) * sizeof *out;
    return true;
}

void search_key_after(const uint64_t *key, size_t count, size_t length, struct play play,
                      uint64_t *out)
{
    const size_t nfront = (size_t)(play.before - key);
    memcpy(out, key, nfront * sizeof *out);
    memcpy(out + nfront, play.before + length, (count - nfront - length) * sizeof *out);
    insert_all(out, count - length, play.after, play.nafter, length);
}
