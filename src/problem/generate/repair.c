/*
 * A long word or many rows never meet a condition like "no two neighbours are equal" by chance, so
 * their choices are changed until they do. All that is known of a condition is its miss: how far
 * apart the sides of its comparisons are.
 *
 * One sweep gives each item a number that adds nothing to the miss of the last few items, taken as
 * if they were all. That meets a local condition in linear time. Then blocks of choices are changed
 * at random, and a change stays if it lowers the miss. That meets conditions on counts and places.
 */
#include "language/arithmetic.h"
#include "problem/generate/generator.h"

enum {
    WINDOW = 8, /* items */
    MAX_DRAWS_OF_ITEM = 48,
    WIDENING = 4,       /* attempts that each of those stands for */
    MIN_PATIENCE = 200, /* changes that bring nothing */
    MAX_CHANGES_OF_LONG_LINE = 1000,
    MAX_LETTERS = 128,
    MAX_BORROWINGS = 8,
    FORGIVEN = 8 /* a repair in vain is waste, but for this factor */
};

#define UNKNOWN_MISS (UINT64_C(1) << 56)

struct repair {
    struct generator *generator;
    struct attempt attempt;
    const struct snapshot *snapshot;
    const struct field *fields;
    struct buffer intervals; /* of the line's choices */
    struct buffer best;      /* those choices */
    struct buffer side;
    uint64_t miss; /* of the best */
    uint64_t steps, steps_of_trial;
};

static const struct field *fields_of(const struct statement *read)
{
    return (read->kind == DO_COLUMNS ? read->rows.read : read)->fields;
}

bool can_repair(struct attempt attempt)
{
    bool can = attempt.first->kind == DO_COLUMNS;
    for (const struct field *field = fields_of(attempt.first); field; field = field->next)
        can |= field->alphabet != NULL;
    return can;
}

static uint64_t count_differences(struct repair *repair, const struct expression *comparison)
{
    struct scope *scope = &repair->generator->run.scope;
    struct array array = {0};
    repair->side.nbytes = 0;
    if (!evaluate_array(scope, comparison->left, &array) ||
        (array.count &&
         !buffer_append(&repair->side, array.items, array.count * sizeof(int64_t))) ||
        !evaluate_array(scope, comparison->right, &array))
        return UNKNOWN_MISS;
    const int64_t *others = buffer_items(&repair->side);
    uint64_t count = larger(array.count, buffer_count(&repair->side));
    for (size_t i = 0; i < smaller(array.count, buffer_count(&repair->side)); i++)
        count -= array.items[i] == others[i];
    return count;
}

static uint64_t miss_of(struct repair *repair, const struct expression *condition)
{
    struct scope *scope = &repair->generator->run.scope;
    const enum operation operation = condition->operation;
    int64_t a = 0;
    int64_t b = 0;
    if (operation == OP_AND || operation == OP_OR) {
        const uint64_t left = miss_of(repair, condition->left);
        const uint64_t right = miss_of(repair, condition->right);
        if (left >= UNKNOWN_MISS)
            return left;
        return operation == OP_AND ? saturating_add(left, right) : smaller(left, right);
    }
    if (operation == OP_SAME)
        return count_differences(repair, condition);
    if (!is_comparison(operation))
        return evaluate_number(scope, condition, &a) ? a == 0 : UNKNOWN_MISS;
    int64_t holds = 0;
    if (!evaluate_number(scope, condition->left, &a) ||
        !evaluate_number(scope, condition->right, &b) || !operate(operation, a, b, &holds, NULL))
        return UNKNOWN_MISS;
    const uint64_t distance = a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
    return holds ? 0
                 : smaller(distance, UNKNOWN_MISS / 2) +
                       (operation == OP_LESS || operation == OP_GREATER || operation == OP_UNEQUAL);
}

static uint64_t measure(struct repair *repair)
{
    struct run *run = &repair->generator->run;
    uint64_t miss = 0;
    for (const struct statement *at = repair->attempt.conditions; at != repair->attempt.end;
         at = at->next) {
        bool holds = true;
        if (at->kind == DO_REQUIRE)
            miss = saturating_add(miss, miss_of(repair, at->expression));
        else if (!run_own_code(run, at) ||
                 !subtask_holds(run, &repair->generator->subtask, at->slot, &holds))
            return saturating_add(miss, UNKNOWN_MISS);
        miss = saturating_add(miss, !holds);
    }
    return miss;
}

/* Draws the line from the tape. False after an error that no other choices would avoid. */
static bool replay_line(struct repair *repair, bool *is_drawn)
{
    struct generator *generator = repair->generator;
    struct chooser *chooser = &generator->chooser;
    generator_rewind(generator, repair->snapshot);
    chooser->is_replay = true;
    *is_drawn = restore_values(generator, repair->attempt) &&
                repair->attempt.draw(&generator->run, repair->attempt.first);
    chooser->is_replay = false;
    return *is_drawn || generator->is_unmet;
}

static bool load_best(struct repair *repair)
{
    struct buffer *tape = &repair->generator->chooser.tape;
    tape->nbytes = repair->snapshot->at * sizeof(int64_t);
    return buffer_append(tape, buffer_items(&repair->best), repair->best.nbytes) ||
           fail_memory(repair->generator->run.scope.error);
}

/* The tape becomes the best, if its miss is at most `most`. */
static bool try_tape(struct repair *repair, uint64_t most)
{
    struct chooser *chooser = &repair->generator->chooser;
    const size_t start = repair->snapshot->at;
    bool is_drawn = false;
    if (!replay_line(repair, &is_drawn))
        return false;
    const uint64_t miss = is_drawn ? measure(repair) : UINT64_MAX;
    repair->steps_of_trial =
        CHOICE_STEPS * (chooser->at - start) + repair->generator->run.meter.spent;
    repair->steps += repair->steps_of_trial;
    if (!is_drawn || miss > most)
        return true;
    repair->miss = miss;
    repair->best.nbytes = 0;
    return buffer_append(&repair->best, tape_choices(&chooser->tape) + start,
                         (chooser->at - start) * sizeof(int64_t)) ||
           fail_memory(repair->generator->run.scope.error);
}

/* A change may have made the line longer than it was. */
static struct interval interval_at(const struct repair *repair, size_t index)
{
    const struct interval *intervals = buffer_items(&repair->intervals);
    return intervals[smaller(index, repair->intervals.nbytes / sizeof *intervals - 1)];
}

/* A word, or the columns of rows, whose items the sweep goes through. */
struct series {
    const struct field *first, *end;
    const struct expression *counter; /* the variable that counts the items, or NULL */
    size_t count;
    int64_t counter_offset;
};

static unsigned slot_in_series(const struct repair *repair, const struct field *field)
{
    const unsigned column = variable_of(&repair->generator->run, field)->column;
    return column ? column : field->slot;
}

static uint64_t measure_part(struct repair *repair, const struct series *series, size_t start,
                             size_t end)
{
    struct value *values = repair->generator->run.scope.values;
    for (const struct field *field = series->first; field != series->end; field = field->next) {
        struct value *value = &values[slot_in_series(repair, field)];
        const size_t width = buffer_count(&value->store) / series->count;
        value->array = (struct array){(int64_t *)buffer_items(&value->store) + start * width,
                                      (end - start) * width};
    }
    if (series->counter)
        values[series->counter->slot].number = (int64_t)(end - start) + series->counter_offset;
    return measure(repair);
}

/* Draws the item again, or without attempts puts it back. False if it has no choices. */
static bool set_item(struct repair *repair, const struct series *series, size_t index,
                     uint64_t nattempts)
{
    struct generator *generator = repair->generator;
    bool has_choice = false;
    for (const struct field *field = series->first; field != series->end; field = field->next) {
        const unsigned slot = slot_in_series(repair, field);
        const struct origin *origin = &generator->origins[slot];
        const struct buffer *store = &generator->run.scope.values[slot].store;
        if (origin->choice == NO_CHOICE || index >= buffer_count(store))
            continue;
        const size_t at = origin->choice + index * origin->stride;
        int64_t *choice = tape_choices(&generator->chooser.tape) + at;
        const size_t offset = at - repair->snapshot->at;
        *choice = nattempts ? draw_instead(&generator->chooser, interval_at(repair, offset),
                                           fill_of(generator, field->slot), nattempts)
                            : tape_choices(&repair->best)[offset];
        buffer_numbers(store)[index] =
            (uint64_t)(field->alphabet ? field->alphabet->letters[*choice] : *choice);
        has_choice = true;
    }
    return has_choice;
}

/* It stops early where it does no good, so that it takes about as long as some draws. */
static bool sweep(struct repair *repair, struct series series)
{
    struct run *run = &repair->generator->run;
    uint64_t nvain = 0;
    bool goes_on = true;
    if (series.counter)
        series.counter_offset =
            run->scope.values[series.counter->slot].number - (int64_t)series.count;
    for (size_t i = 0; goes_on && i < series.count && nvain < WINDOW + i / WINDOW; i++) {
        const size_t start = i - smaller(i, WINDOW - 1);
        uint64_t miss = measure_part(repair, &series, start, i + 1);
        const uint64_t before = miss > 0 ? measure_part(repair, &series, start, i) : 0;
        for (uint64_t n = 1;
             miss > before && n <= MAX_DRAWS_OF_ITEM && set_item(repair, &series, i, WIDENING * n);
             n++)
            miss = measure_part(repair, &series, start, i + 1);
        if (miss > before)
            set_item(repair, &series, i, 0);
        nvain += miss > before || miss >= UNKNOWN_MISS;
        goes_on = run_note_part(run, CHOICE_STEPS);
    }
    if (series.counter)
        run->scope.values[series.counter->slot].number =
            (int64_t)series.count + series.counter_offset;
    return goes_on && try_tape(repair, repair->miss - 1);
}

static bool sweep_all(struct repair *repair)
{
    struct run *run = &repair->generator->run;
    const struct statement *read = repair->attempt.first;
    if (read->kind == DO_COLUMNS) {
        uint64_t count = 0;
        return count_rounds(run, read->rows.loop, &count) &&
               sweep(repair,
                     (struct series){repair->fields, NULL, variable_in(read->rows.loop->expression),
                                     .count = count});
    }
    for (const struct field *field = repair->fields; field && repair->miss > 0;
         field = field->next) {
        bool is_drawn = false;
        if (field->alphabet &&
            (!load_best(repair) || !replay_line(repair, &is_drawn) ||
             (is_drawn &&
              !sweep(repair,
                     (struct series){field, field->next, variable_in(field->count),
                                     .count = run->scope.values[field->slot].array.count}))))
            return false;
    }
    return true;
}

/* It is at any distance from the old one, near or far. */
static int64_t draw_around(struct random *random, struct interval interval, int64_t old)
{
    const uint64_t width = (uint64_t)interval.high - (uint64_t)interval.low;
    const uint64_t place = smaller((uint64_t)old - (uint64_t)interval.low, width);
    const uint64_t shift = random_in(random, (struct range){0, highest_bit(width | 1)});
    const uint64_t reach = random_next(random) % 2 ? width : width >> shift;
    const struct range near = {place - smaller(place, reach),
                               place + smaller(width - place, reach)};
    return (int64_t)((uint64_t)interval.low + random_in(random, near));
}

/* Conditions often name the first or the last item, so half of the blocks are near an end. */
static struct range draw_block(struct random *random, size_t count)
{
    const size_t some = count >> random_in(random, (struct range){0, highest_bit(count)});
    const size_t length = (size_t[]){1, some, some, count}[random_next(random) % 4];
    const size_t room = count - length;
    const size_t reach = random_next(random) % 2 ? room : smaller(room, 2);
    const size_t offset = random_in(random, (struct range){0, reach});
    const size_t start = random_next(random) % 2 ? offset : room - offset;
    return (struct range){start, start + length - 1};
}

/* The last two ways help where others do not, but make dull tests. */
enum way { NEW_NUMBERS, NUMBERS_OF_OTHERS, ONE_NUMBER, ONE_NUMBER_FOR_ALL };

/* Replaces, within a block, the choices of one interval that equal one number. */
static bool change_block(struct repair *repair, struct range block, enum way way)
{
    struct random *random = &repair->generator->chooser.random;
    int64_t *choices = tape_choices(&repair->generator->chooser.tape) + repair->snapshot->at;
    const struct range all = {0, buffer_count(&repair->best) - 1};
    const size_t model = random_in(random, block);
    const struct interval interval = interval_at(repair, model);
    /* A rare letter is seldom the model's. */
    const int64_t old =
        block.low < block.high && size_of(interval) <= MAX_LETTERS
            ? interval.low + (int64_t)(random_next(random) % (uint64_t)size_of(interval))
            : choices[model];
    const int64_t one = draw_around(random, interval, random_next(random) % 2 ? old : interval.low);
    bool has_changed = false;
    for (size_t i = block.low; i <= block.high; i++) {
        const struct interval own = interval_at(repair, i);
        const int64_t before = choices[i];
        if (own.low != interval.low || own.high != interval.high ||
            (before != old && way != ONE_NUMBER_FOR_ALL))
            continue;
        choices[i] = way >= ONE_NUMBER    ? one
                     : way == NEW_NUMBERS ? draw_around(random, interval, old)
                                          : choices[random_in(random, all)];
        for (unsigned n = 0; way == NUMBERS_OF_OTHERS && choices[i] == old && n < MAX_BORROWINGS;
             n++)
            choices[i] = choices[random_in(random, all)];
        has_changed |= choices[i] != before;
    }
    return has_changed;
}

static bool climb(struct repair *repair)
{
    struct generator *generator = repair->generator;
    const size_t count = buffer_count(&repair->best);
    const uint64_t budget = generator->waste.budget;
    const uint64_t most = budget / (repair->steps_of_trial + 1) + MAX_CHANGES_OF_LONG_LINE;
    const uint64_t patience = MIN_PATIENCE + smaller(most / 16, 32 * count);
    bool is_stuck = false;
    for (uint64_t n = 0, nvain = 0; repair->miss > 0 && nvain < patience && n < most; n++) {
        const uint64_t before = repair->miss;
        if (!load_best(repair))
            return false;
        const struct range block =
            draw_block(&generator->chooser.random, buffer_count(&repair->best));
        is_stuck |= nvain > patience / 2 || n > most / 4;
        /* A single change may also wander where the miss is level. */
        if (change_block(repair, block, (enum way)(n % (is_stuck ? 4 : 2))) &&
            !try_tape(repair, before - (block.low < block.high)))
            return false;
        nvain = repair->miss < before ? 0 : nvain + 1;
    }
    return true;
}

/* A word keeps the length that the fill gave it. */
static bool find_intervals(struct repair *repair)
{
    struct generator *generator = repair->generator;
    generator->chooser.intervals = &repair->intervals;
    const bool ran = try_tape(repair, UINT64_MAX);
    generator->chooser.intervals = NULL;
    struct interval *intervals = buffer_items(&repair->intervals);
    for (const struct field *field = repair->fields; field; field = field->next) {
        const size_t offset = generator->origins[field->slot].choice - 1 - repair->snapshot->at;
        if (field->alphabet && !field->count && offset < buffer_count(&repair->best) &&
            offset < repair->intervals.nbytes / sizeof *intervals)
            intervals[offset].low = intervals[offset].high = tape_choices(&repair->best)[offset];
    }
    return ran;
}

bool repair(struct generator *generator, struct attempt attempt, const struct snapshot *snapshot)
{
    struct repair repair = {generator, attempt, snapshot, fields_of(attempt.first),
                            .miss = UINT64_MAX};
    const struct unmet unmet = generator->unmet;
    const bool ran = find_intervals(&repair) &&
                     (repair.intervals.nbytes == 0 || repair.best.nbytes == 0 || repair.miss == 0 ||
                      (sweep_all(&repair) && climb(&repair))) &&
                     load_best(&repair);
    if (repair.miss > 0)
        meter_charge(&generator->waste, repair.steps / FORGIVEN);
    generator->unmet = unmet;
    generator->patched = repair.miss == 0 ? snapshot->at : NO_CHOICE;
    buffer_free(&repair.intervals);
    buffer_free(&repair.best);
    buffer_free(&repair.side);
    return ran;
}
