#include "games/search/key.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INSERTED = 128 };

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

struct span {
    const uint64_t *numbers;
    size_t count;
};

/* Components that differ in length differ in their first numbers. */
static int compare_components(const void *a, const void *b)
{
    const struct span *one = a;
    const struct span *other = b;
    size_t i = 0;
    while (i + 1 < one->count && one->numbers[i] == other->numbers[i])
        i++;
    return compare_numbers(one->numbers + i, other->numbers + i);
}

static void sort_all(const struct game *game, const struct span parts[3], struct span *room,
                     uint64_t *key)
{
    size_t count = 0;
    for (const struct span *part = parts; part < parts + 3; part++)
        for (size_t i = 0; i < part->count; i += room[count++].count)
            room[count] = (struct span){part->numbers + i,
                                        component_length(game, part->numbers + i, part->count - i)};
    qsort(room, count, sizeof *room, compare_components);
    for (size_t i = 0; i < count; key += room[i++].count)
        memcpy(key, room[i].numbers, room[i].count * sizeof *key);
}

bool search_key(const struct game *game, const uint64_t *numbers, size_t count,
                const struct play *play, struct buffer *key)
{
    struct span parts[3] = {{numbers, count}};
    if (play) {
        const size_t nfront = (size_t)(play->before - numbers);
        const size_t length = component_length(game, play->before, count - nfront);
        parts[0].count = nfront;
        parts[1] = (struct span){play->before + length, count - nfront - length};
        parts[2] = (struct span){play->after, play->nafter};
    }
    const size_t total = parts[0].count + parts[1].count + parts[2].count;
    key->nbytes = 0;
    uint64_t *out = buffer_reserve(key, total * (sizeof *out + sizeof(struct span)));
    if (!out)
        return false;
    key->nbytes = total * sizeof *out;
    if (game->class->has_arrays || total > MAX_INSERTED) {
        sort_all(game, parts, (struct span *)(void *)(out + total), out);
        return true;
    }
    for (size_t i = 0, nkept = 0; i < 3; nkept += parts[i++].count)
        insert_all(out, nkept, parts[i].numbers, parts[i].count,
                   component_length(game, numbers, count));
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
