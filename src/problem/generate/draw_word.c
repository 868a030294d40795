/* A word's choices are its length, unless that is given, and each letter's place in the alphabet.
 */
#include "problem/generate/generator.h"

enum {
    ATTEMPTS_WITH_FILL = 8, /* after these the letters are random: few letters make few outcomes */
    SHORT_WORD = 16,
    ATTEMPTS_PER_CYCLE = 128
};

static bool fail_length(struct generator *generator, const struct field *field)
{
    return fail_unmet(generator, field->place, "a length that this word can have");
}

/* A given length gets an even share of the total, which the later rows of a grid can keep to. */
static bool meet_given_length(struct generator *generator, const struct field *field,
                              struct interval lengths, int128 left, int64_t length)
{
    struct interval shared = lengths;
    if (field->total) {
        int64_t offset = 0;
        shared.low = common_part(lengths, interval_of_count(generator, field->count, &offset)).low;
        const int128 share = left / ((int128)smaller(generator->rounds_ahead, UINT32_MAX) + 1);
        if (share < shared.high)
            shared.high = share < shared.low ? shared.low : (int64_t)share;
    }
    if (length >= lengths.low && length <= shared.high && length <= lengths.high)
        return true;
    fail_length(generator, field);
    generator->is_unmet = patch_count(generator, field->count, common_part(lengths, shared)) ||
                          length < lengths.low || length > lengths.high;
    return !generator->is_unmet;
}

/* Once much has been wasted, words that are drawn again get short; but some need to be long. */
static void spare_waste(const struct generator *generator, struct interval *lengths)
{
    const uint64_t nattempts = generator->chooser.nattempts % ATTEMPTS_PER_CYCLE;
    const uint64_t width = (uint64_t)(lengths->high - lengths->low);
    if (is_fresh(&generator->chooser) && !generator->chooser.odometer &&
        generator->waste.spent > generator->waste.budget / 4)
        lengths->high = lengths->low + (int64_t)larger(width >> smaller(2 * nattempts, 63),
                                                       smaller(width, SHORT_WORD));
}

static bool choose_length(struct generator *generator, const struct field *field, bool is_distinct,
                          uint64_t *length)
{
    struct chooser *chooser = &generator->chooser;
    struct bounds bounds;
    int128 left = 0;
    if (!bounds_of(&generator->run, &generator->subtask, field, &bounds) ||
        (field->total && !open_total(generator, field, &left)))
        return false;
    struct interval lengths =
        common_part((struct interval){bounds.low.small, bounds.high.small},
                    (struct interval){0, is_distinct ? field->alphabet->count : INT64_MAX});
    if (field->count) {
        if (!count_items(&generator->run, field, length) ||
            !meet_given_length(generator, field, lengths, left, (int64_t)*length))
            return false;
    } else {
        /* Nothing in a file would show that a word of no letters is there. */
        lengths.low += lengths.low == 0;
        if (lengths.low > lengths.high)
            return fail_length(generator, field);
        if (field->total)
            fit_total(generator, field, left, 1, &lengths);
        spare_waste(generator, &lengths);
        struct buffer *store = &generator->run.scope.values[field->slot].store;
        store->nbytes = 0;
        choose_size(generator, field, lengths, store);
        if (chooser->lacks_memory)
            return fail_memory(generator->run.scope.error);
        *length = *buffer_numbers(store);
    }
    generator->sums[field->index] += *length;
    return !field->total || *length <= left || fail_total(generator, field);
}

bool draw_word(struct generator *generator, const struct field *field, char gap)
{
    struct chooser *chooser = &generator->chooser;
    struct value *value = &generator->run.scope.values[field->slot];
    const bool is_distinct = field->is_distinct || field->order == ORDER_INCREASING;
    const size_t counter = field->count ? counter_of(generator, field->count) : chooser->at;
    uint64_t length = 0;
    if (!choose_length(generator, field, is_distinct, &length) ||
        !check_size(generator, field, saturating_multiply(length, 3 * sizeof length)))
        return false;
    const size_t start = chooser->at;
    const struct interval places = {0, field->alphabet->count - 1};
    generator->origins[field->slot] = (struct origin){start, places, .stride = 1};
    value->store.nbytes = value->digits.nbytes = 0;
    suggest_equal(generator, field, places, length);
    choose_array(chooser, places, length, is_distinct, field->order,
                 chooser->nattempts < ATTEMPTS_WITH_FILL ? chooser->fill : FILL_RANDOM,
                 &value->store);
    value_use_store(value);
    char *out = buffer_reserve(&generator->text, length + 1);
    if (!out || chooser->lacks_memory)
        return fail_memory(generator->run.scope.error);
    uint64_t *letters = buffer_numbers(&value->store);
    for (size_t i = 0; i < length; i++) {
        out[i] = field->alphabet->letters[letters[i]];
        letters[i] = (uint64_t)out[i];
        if (!note_extent(generator, (struct extent){counter, i, start + i, .end = start + i + 1}))
            return false;
    }
    out[length] = gap;
    generator->text.nbytes += length + (length > 0);
    return length == 0 || run_note_part(&generator->run, length);
}
