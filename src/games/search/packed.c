#include "games/search/packed.h"

#include <inttypes.h>

#include "base/arithmetic.h"

bool pack_array(const uint64_t *entries, size_t length, struct buffer *keys, grundy_error *error)
{
    if (length > MAX_ARRAY_LENGTH)
        return fail(error, GRUNDY_OUT_OF_REACH,
                    "play meets an array of %zu numbers, but a component can have %d; if arrays "
                    "grow without end, limit their len() with if",
                    length, MAX_ARRAY_LENGTH);
    uint64_t bits = 1;
    for (size_t i = 0; i < length; i++)
        bits |= entries[i];
    if (bits > INT64_MAX)
        return fail(error, GRUNDY_OUT_OF_REACH, "an array's numbers must be below 2^63");
    uint64_t *const key = buffer_reserve(keys, (length + 1) * sizeof *key);
    if (!key)
        return fail_memory(error);
    const unsigned width = highest_bit(bits) + 1;
    uint64_t *out = key;
    uint64_t word = width | length << PACKED_WIDTH_BITS;
    unsigned nbits = PACKED_HEAD_BITS;
    for (size_t i = 0; i < length; i++) {
        word |= entries[i] << nbits;
        nbits += width;
        if (nbits >= 64) {
            *out++ = word;
            nbits -= 64;
            word = entries[i] >> (width - nbits);
        }
    }
    *out = word;
    keys->nbytes += ((size_t)(out - key) + (nbits > 0)) * sizeof *key;
    return true;
}

bool pack_list(const uint64_t *list, size_t count, struct buffer *keys, grundy_error *error)
{
    for (size_t i = 0; i < count; i += 1 + list[i])
        if (!pack_array(list + i + 1, list[i], keys, error))
            return false;
    return true;
}

static void unpack_array(const uint64_t *key, uint64_t *entries)
{
    const unsigned width = packed_width(key);
    const uint64_t mask = (UINT64_C(1) << width) - 1;
    for (size_t i = 0, length = packed_length(key), at = PACKED_HEAD_BITS; i < length;
         i++, at += width) {
        uint64_t bits = key[at / 64] >> at % 64;
        if (at % 64 + width > 64)
            bits |= key[at / 64 + 1] << (64 - at % 64);
        entries[i] = bits & mask;
    }
}

bool unpack_list(const uint64_t *keys, size_t nwords, struct buffer *list)
{
    for (size_t i = 0; i < nwords; i += packed_nwords(keys + i)) {
        const size_t nbytes = (1 + packed_length(keys + i)) * sizeof *keys;
        uint64_t *out = buffer_reserve(list, nbytes);
        if (!out)
            return false;
        *out = packed_length(keys + i);
        unpack_array(keys + i, out + 1);
        list->nbytes += nbytes;
    }
    return true;
}

bool write_list(const uint64_t *list, size_t count, size_t most, struct buffer *text)
{
    bool written = true;
    for (size_t i = 0; written && i < count; i += 1 + list[i]) {
        written = buffer_printf(text, i ? ", [" : "[");
        for (size_t j = 1; written && j <= list[i] && i + j <= most; j++)
            written = buffer_printf(text, "%s%" PRIu64, j > 1 ? ", " : "", list[i + j]);
        if (i + list[i] > most)
            return written && buffer_printf(text, " ...");
        written = written && buffer_printf(text, "]");
    }
    return written;
}
