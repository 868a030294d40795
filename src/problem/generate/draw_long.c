/* A number of a field whose range goes beyond 2^63. */
#include "gen/gen.h"
#include "problem/generate/generator.h"

/* The same draws give the same number. */
static struct long_number choose_filled_long(struct generator *generator, const struct field *field,
                                             struct bounds bounds)
{
    struct chooser *chooser = &generator->chooser;
    const struct random random = chooser->random;
    const bool is_equal =
        generator->fills[field->slot].numbers == FILL_EQUAL && !chooser->nattempts;
    if (is_equal)
        chooser->random = random_branch(gen_random(&generator->settings->gen), field->slot);
    const struct long_number number =
        choose_long(chooser, bounds.low, bounds.high, &generator->digits);
    if (is_equal)
        chooser->random = random;
    return number;
}

/* A long number is not one choice, so --close gets another: what is added to a field's last. */
static struct long_number add_step(struct generator *generator, const struct field *field,
                                   struct bounds bounds, struct long_number number)
{
    struct chooser *chooser = &generator->chooser;
    const struct interval steps = {-(long_compare(number, bounds.low) > 0),
                                   long_compare(number, bounds.high) < 0};
    if (generator->origins[field->slot].choice == NO_CHOICE)
        generator->origins[field->slot] = (struct origin){chooser->at, steps, .is_firm = true};
    if (is_fresh(chooser))
        suggest(chooser, 0);
    const int step = (int)choose_evenly(chooser, steps);
    return step ? step_long(chooser, number, step, &generator->digits) : number;
}

/* Where chance gives no loss, a number that came out short can be changed like any other. */
static struct origin origin_of_short(struct generator *generator, struct bounds bounds,
                                     struct long_number number)
{
    const struct chooser *chooser = &generator->chooser;
    generator->has_more_means |= generator->state.judges_rehearsal;
    if (number.digits || chooser->lacks_memory ||
        tape_choices(&chooser->tape)[chooser->at - 1] != number.small ||
        (!generator->uses_all_means && chooser->nmisses < FIRM_MISSES))
        return (struct origin){.choice = NO_CHOICE};
    const size_t length = decimal_length((uint64_t)number.small);
    return (struct origin){
        chooser->at - 1,
        {bounds.low.small, (int64_t)smaller(powers_of_ten[length] - 1, INT64_MAX)},
        .stride = 1};
}

struct long_number choose_long_item(struct generator *generator, const struct field *field,
                                    struct bounds bounds, bool is_last)
{
    const struct long_number number = choose_filled_long(generator, field, bounds);
    if (!field->count)
        generator->origins[field->slot] = origin_of_short(generator, bounds, number);
    return generator->settings->gen.close && is_last ? add_step(generator, field, bounds, number)
                                                     : number;
}
