#include "games/rules/formula/guess.h"

#include "automata/solve.h"

enum {
    MAX_PLACE = 24,
    MAX_GUESSED_STATES = 3000,
    NSPOTS = 400,
    MAX_TRACKS = GRUNDY_MAX_COUNTERS + 1
};

/* The first digits of each counter, and then of the value. */
struct beginning {
    struct prefix prefixes[MAX_TRACKS];
    unsigned ones; /* in Fibonacci digits: a bit for each that ends in 1 */
};

struct guesser {
    struct automata *all;
    const struct sample *sample;
    enum formula_kind kind;
    unsigned ntracks, depth;
    uint64_t weights[MAX_PLACE + 1];
    bool needs_more;
};

/* What the automaton is to accept beside the counters. Of losses, that is a 0 and nothing. */
static uint64_t shown(const struct guesser *guesser, uint32_t value)
{
    return guesser->kind == FORMULA_OF_PLACES ? guesser->weights[value] : value;
}

/* Stirs in the entries of a box whose values lie in the last range. */
static uint64_t hash_box(const struct guesser *guesser, const struct range *box, unsigned counter,
                         uint64_t index, uint64_t hash, bool *is_alive)
{
    const struct sample *sample = guesser->sample;
    const struct range values = box[sample->width];
    for (uint64_t at = index + box[counter].low; at <= index + box[counter].high; at++) {
        if (counter + 1 < sample->width) {
            hash = hash_box(guesser, box, counter + 1, at * sample->side, hash, is_alive);
            continue;
        }
        const uint64_t ending = shown(guesser, sample->values[at]) - values.low;
        const bool is_accepted = ending <= values.high - values.low;
        *is_alive |= is_accepted;
        hash = (hash ^ hash >> 29 ^ (is_accepted ? ending + 1 : 0)) * 0x9e3779b97f4a7c15;
    }
    return hash;
}

/* A hash of its endings; or 0 if it has none. A collision can only make a guess wrong. */
static uint64_t key_of(struct guesser *guesser, struct beginning beginning)
{
    const struct sample *sample = guesser->sample;
    uint64_t hash = beginning.ones + 1;
    bool is_alive = false;
    for (unsigned length = 0; length <= guesser->depth; length++) {
        struct range box[MAX_TRACKS] = {0};
        uint64_t volume = 1;
        for (unsigned i = 0; i < guesser->ntracks; i++) {
            box[i].low = (uint64_t)beginning.prefixes[i].value;
            box[i].high =
                box[i].low + guesser->weights[length - (length > 0 && beginning.ones >> i & 1)] - 1;
            beginning.prefixes[i] = prefix_with(guesser->all->digits, beginning.prefixes[i], 0);
            guesser->needs_more |= i < sample->width && box[i].high >= sample->side;
            volume *= i < sample->width ? box[i].high - box[i].low + 1 : 1;
        }
        if (guesser->needs_more)
            return 0;
        meter_charge(guesser->all->meter, 60 + 8 * volume);
        hash = hash_box(guesser, box, 0, 0, hash, &is_alive);
    }
    return is_alive ? hash | 1 : 0;
}

/* False if that is no number's beginning. */
static bool add_letter(const struct guesser *guesser, struct beginning *beginning, uint32_t letter)
{
    const struct digits digits = guesser->all->digits;
    if (beginning->ones & letter)
        return false;
    beginning->ones = digits.is_fibonacci ? letter : 0;
    for (unsigned i = 0; i < guesser->ntracks; i++, letter /= digits.radix)
        beginning->prefixes[i] = prefix_with(digits, beginning->prefixes[i], letter % digits.radix);
    return true;
}

static uint32_t value_at(const struct sample *sample, const struct prefix *counters)
{
    uint64_t index = 0;
    for (unsigned i = 0; i < sample->width; i++)
        index = index * sample->side + (uint64_t)counters[i].value;
    return sample->values[index];
}

static struct automaton *merge_beginnings(struct guesser *guesser)
{
    const struct sample *sample = guesser->sample;
    struct buffer beginnings = {0}; /* one for each state */
    struct beginning next = {0};
    struct builder builder;
    builder_open(&builder, guesser->all, claim_variables(guesser->kind, sample->width),
                 &(uint64_t){key_of(guesser, next)}, 1);
    bool is_kept = buffer_append(&beginnings, &next, sizeof next);
    const uint64_t *key = NULL;
    for (size_t state = 0; is_kept && !guesser->needs_more && (key = builder_next(&builder));
         state++) {
        const struct beginning beginning =
            ((const struct beginning *)buffer_items(&beginnings))[state];
        builder_accept(&builder, *key && shown(guesser, value_at(sample, beginning.prefixes)) ==
                                             beginning.prefixes[sample->width].value);
        for (uint32_t letter = 0; letter < builder.nletters; letter++) {
            next = beginning;
            const uint64_t next_key =
                *key && add_letter(guesser, &next, letter) ? key_of(guesser, next) : 0;
            if (builder_step(&builder, &next_key, 1))
                is_kept &= buffer_append(&beginnings, &next, sizeof next);
        }
        guesser->needs_more |= builder.states.count > MAX_GUESSED_STATES;
    }
    builder.failed |= guesser->needs_more || !(is_kept || fail_memory(guesser->all->error));
    buffer_free(&beginnings);
    return builder_close(&builder);
}

/* A wrong guess nearly always shows on a few scattered entries, for far less than a proof. */
static bool fits(const struct guesser *guesser, const struct automaton *automaton)
{
    const struct sample *sample = guesser->sample;
    uint64_t scatter = 1;
    for (unsigned spot = 0; spot < NSPOTS; spot++) {
        uint128 numbers[NVARIABLES] = {0};
        struct prefix counters[GRUNDY_MAX_COUNTERS];
        for (unsigned i = 0; i < sample->width; i++) {
            scatter = scatter * 6364136223846793005 + 1442695040888963407;
            numbers[i] = (scatter >> 33) % sample->side;
            counters[i].value = (int128)numbers[i];
        }
        numbers[VALUE] = shown(guesser, value_at(sample, counters));
        meter_charge(guesser->all->meter, 300 * guesser->ntracks);
        if (automaton_accepts(automaton, numbers) !=
            (guesser->kind != FORMULA_OF_LOSSES || !numbers[VALUE]))
            return false;
    }
    return true;
}

enum guess guess_formula(struct automata *all, const struct sample *sample, unsigned depth,
                         struct claim *claim)
{
    struct guesser guesser = {all, sample, claim->kind,
                              sample->width + (claim->kind != FORMULA_OF_LOSSES), .depth = depth};
    if (depth > MAX_PLACE || (claim->kind == FORMULA_OF_PLACES && sample->largest > MAX_PLACE))
        return GUESS_NEEDS_MORE;
    for (unsigned place = 0; place <= MAX_PLACE; place++)
        guesser.weights[place] =
            (uint64_t)smaller((uint64_t)digits_weight(all->digits, place), INT64_MAX);
    claim->automaton = merge_beginnings(&guesser);
    if (!claim->automaton)
        return guesser.needs_more ? GUESS_NEEDS_MORE : GUESS_FAILED;
    if (fits(&guesser, claim->automaton))
        return GUESS_FITS;
    automaton_free(claim->automaton);
    claim->automaton = NULL;
    return GUESS_IS_WRONG;
}
