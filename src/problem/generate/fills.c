/* The fill of each field, and the sizes: which fields they are, and how they give way. */
#include <stdio.h>

#include "base/options/options.h"
#include "problem/generate/generator.h"

enum {
    ATTEMPTS_WITH_ONE_NUMBER = 8, /* of the whole file; for as many again, of each array */
};

static const struct field *fields_read_by(const struct statement *statement)
{
    return statement->kind == DO_READ ? statement->fields : NULL;
}

static void mark_sizes(struct generator *generator, const struct expression *expression)
{
    if (!expression)
        return;
    if (expression->operation == OP_VARIABLE)
        generator->fills[expression->slot].is_size = true;
    mark_sizes(generator, expression->left);
    mark_sizes(generator, expression->right);
}

static const struct expression *count_of_loop(const struct statement *loop)
{
    return loop->kind == DO_FOR      ? loop->sweep.last
           : loop->kind == DO_REPEAT ? loop->expression
                                     : NULL;
}

/* A size counts what is read, or makes room for another size, for vertices or distinct numbers. */
static void find_sizes(struct generator *generator, const struct statement *at)
{
    const struct shortcuts *shortcuts = &generator->run.problem->shortcuts;
    if (statement_has(at, 1U << DO_READ))
        mark_sizes(generator, count_of_loop(at));
    if (at->kind == DO_LET && generator->fills[at->slot].is_size)
        mark_sizes(generator, at->expression);
    if (at->kind == DO_GAME && at->game.kind == GAME_GRAPH)
        mark_sizes(generator, at->game.vertices.last);
    for (const struct field *field = fields_read_by(at); field; field = field->next) {
        bool *is_size = &generator->fills[field->slot].is_size;
        *is_size |= field->alphabet ? !field->count : field->total && !field->count;
        mark_sizes(generator, field->count);
        if (*is_size || field->is_distinct || field->order == ORDER_INCREASING ||
            shortcuts->fields[field->index].edge || shortcuts->fields[field->index].is_vertex)
            mark_sizes(generator, field->limits.high.expression);
    }
}

/* Of the fields that a loop reads. */
struct contents {
    bool has_size, has_total, follows_size;
    int64_t most_rounds; /* that the totals are known to allow */
};

static void note_total(struct generator *generator, const struct field *field, int64_t *most_rounds)
{
    struct bounds bounds;
    if (field->total->operation == OP_NUMBER && !field->count &&
        bounds_are_fixed(&generator->subtask, field) &&
        bounds_of(&generator->run, &generator->subtask, field, &bounds) && bounds.low.small > 0 &&
        field->total->number / bounds.low.small < *most_rounds)
        *most_rounds = field->total->number / bounds.low.small;
}

static struct contents contents_of(struct generator *generator, const struct statement *loop)
{
    const struct problem *problem = generator->run.problem;
    struct contents contents = {.most_rounds = INT64_MAX};
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *at = problem->shortcuts.all[i];
        for (const struct field *field = fields_read_by(at); field; field = field->next) {
            const bool is_size = generator->fills[field->slot].is_size;
            if (at->place.line < loop->place.line) {
                contents.follows_size |= is_size && !mentions(count_of_loop(loop), field->slot);
            } else if (at->place.line <= loop->last_line) {
                contents.has_size |= is_size;
                contents.has_total |= field->total != NULL;
                if (field->total)
                    note_total(generator, field, &contents.most_rounds);
            }
        }
    }
    return contents;
}

static bool is_largest(const struct generator *generator)
{
    return chosen_number(generator->settings->gen.fill, FILL_RANDOM) == FILL_LARGEST;
}

/* Queries on something large that was read before them are part of its case. */
enum fill fill_of_rounds(struct generator *generator, const struct statement *loop)
{
    if (!is_largest(generator))
        return generator->chooser.fill;
    const struct contents contents = contents_of(generator, loop);
    return shortcuts_of(&generator->run, loop)->has_cases &&
                   (contents.has_total || (contents.has_size && !contents.follows_size))
               ? FILL_MIN
               : FILL_MAX;
}

/* Returns whether the loop has as few rounds as it can. */
static bool fill_counter(struct generator *generator, const struct statement *loop)
{
    const struct expression *counter = variable_in(count_of_loop(loop));
    const bool is_least = is_largest(generator) && fill_of_rounds(generator, loop) == FILL_MIN;
    if (!counter)
        return is_least;
    struct field_fill *fill = &generator->fills[counter->slot];
    if (loop->kind == DO_REPEAT && counter == loop->expression)
        fill->most = contents_of(generator, loop).most_rounds;
    fill->counts_cases = shortcuts_of(&generator->run, loop)->has_cases;
    if (is_least && !fill->is_named)
        fill->numbers = FILL_MIN;
    return is_least && fill->numbers == FILL_MIN;
}

static void fill_block(struct generator *generator, const struct statement *block, bool takes_all)
{
    for (const struct statement *at = block; at; at = at->next) {
        for (const struct field *field = fields_read_by(at); field; field = field->next) {
            struct field_fill *fill = &generator->fills[field->slot];
            const bool grows = is_largest(generator) && fill->is_size;
            if (grows && !fill->is_named && !field->alphabet)
                fill->numbers = FILL_MAX;
            fill->length = grows                         ? FILL_MAX
                           : fill->numbers == FILL_EQUAL ? generator->chooser.fill
                                                         : fill->numbers;
            fill->takes_all = grows && takes_all;
        }
        const bool is_loop = at->kind == DO_REPEAT || at->kind == DO_FOR || at->kind == DO_UNTIL;
        const bool is_alone = !is_loop || fill_counter(generator, at);
        fill_block(generator, at->body, takes_all && is_alone);
        fill_block(generator, at->otherwise, takes_all);
    }
}

static bool give_fill(struct generator *generator, const struct field *field, const char *word)
{
    struct field_fill *fill = &generator->fills[field->slot];
    fill->numbers = (enum fill)index_among(word, FILL_NAMES);
    fill->is_named = true;
    return fill->numbers != FILL_EQUAL ||
           (!field->is_distinct && field->order != ORDER_INCREASING) ||
           fail(generator->run.scope.error, GRUNDY_BAD_ARGUMENT,
                "the numbers of %.60s must differ, so its fill cannot be equal",
                variable_of(&generator->run, field)->name);
}

static bool give_scale(struct generator *generator, const struct field *field, const char *word)
{
    return decimal_parse(word, &generator->fills[field->slot].scale);
}

struct field_option {
    const char *verb;
    bool (*give)(struct generator *generator, const struct field *field, const char *word);
};

static bool give_by_name(struct generator *generator, struct field_option option, const char *name,
                         const char *word)
{
    const struct problem *problem = generator->run.problem;
    char names[400] = "";
    size_t nbytes = 0;
    bool is_found = false;
    for (size_t i = 0; i < problem->program->nstatements; i++)
        for (const struct field *field = fields_read_by(problem->shortcuts.all[i]); field;
             field = field->next) {
            const char *own = variable_of(&generator->run, field)->name;
            if (nbytes < sizeof names)
                nbytes += (size_t)snprintf(names + nbytes, sizeof names - nbytes, "%s%.60s",
                                           nbytes ? ", " : "", own);
            if (strcmp(own, name) != 0)
                continue;
            if (!option.give(generator, field, word))
                return false;
            is_found = true;
        }
    return is_found || fail(generator->run.scope.error, GRUNDY_BAD_ARGUMENT,
                            "%.400s has no field '%.60s' to %s; choose from %s",
                            problem->program->name, name, option.verb, names);
}

static bool give_all(struct generator *generator, struct field_option option, const char *given)
{
    char list[NAMES_MAX_NBYTES + 1];
    memcpy(list, given, sizeof list);
    for (char *rest = NULL, *name = strtok_r(list, ",", &rest); name;
         name = strtok_r(NULL, ",", &rest)) {
        char *word = name + strcspn(name, "=");
        *word++ = 0;
        if (!give_by_name(generator, option, name, word))
            return false;
    }
    return true;
}

bool fills_assign(struct generator *generator)
{
    const struct problem *problem = generator->run.problem;
    const struct gen_request *request = &generator->settings->gen;
    const struct chooser *chooser = &generator->chooser;
    for (size_t slot = 0; slot < MAX_NAMES; slot++)
        generator->fills[slot] = (struct field_fill){chooser->fill, chooser->fill, chooser->scale,
                                                     .most = INT64_MAX, .equal_at = UINT64_MAX};
    if (!generator->is_planned)
        return true;
    if (!give_all(generator, (struct field_option){"fill", give_fill}, request->field_fills) ||
        !give_all(generator, (struct field_option){"scale", give_scale}, request->field_scales))
        return false;
    for (size_t i = 2 * (size_t)problem->program->nstatements; i-- > 0;)
        find_sizes(generator, problem->shortcuts.all[i / 2]); /* twice, for fields of one line */
    fill_block(generator, problem->program->statements, true);
    return true;
}

void choose_size(struct generator *generator, const struct field *field, struct interval interval,
                 struct buffer *list)
{
    struct chooser *chooser = &generator->chooser;
    const struct field_fill *own = &generator->fills[field->slot];
    const enum fill fill = field->alphabet ? own->length : chooser->fill;
    const uint64_t nattempts = chooser->nattempts;
    const uint64_t nmisses = chooser->nmisses;
    if (is_fresh(chooser) && !chooser->odometer && own->most >= interval.low)
        interval = common_part(interval, (struct interval){INT64_MIN, own->most});
    if (is_fresh(chooser) && own->counts_cases && is_largest(generator) && interval.high > 0)
        interval = common_part(interval, (struct interval){1, INT64_MAX});
    /* Where all numbers are alike, only their count can change the outcome. */
    if (is_fresh(chooser) && fill == FILL_MAX && !own->counts_cases && nmisses > 0) {
        const uint64_t width =
            smaller((uint64_t)interval.high - (uint64_t)interval.low, chooser->scale);
        const uint64_t drop = nmisses < FIRM_MISSES && nmisses % 2 == 0 ? nmisses / 2 : 0;
        interval.high = (int64_t)((uint64_t)interval.low + width - smaller(width, drop));
        chooser->nattempts -= smaller(nattempts, chooser->nmisses_at_full_size);
    }
    choose_array(chooser, interval, 1, false, ORDER_ANY, fill, list);
    chooser->nattempts = nattempts;
}

void suggest_equal(struct generator *generator, const struct field *field, struct interval interval,
                   uint64_t count)
{
    struct chooser *chooser = &generator->chooser;
    struct field_fill *fill = &generator->fills[field->slot];
    const uint64_t at = generator->nflushed_choices + chooser->at;
    if (fill->numbers != FILL_EQUAL || !takes_suggestions(chooser) || count == 0 ||
        chooser->nattempts >= 2 * (uint64_t)ATTEMPTS_WITH_ONE_NUMBER)
        return;
    if (at <= fill->equal_at || chooser->nattempts >= ATTEMPTS_WITH_ONE_NUMBER) {
        fill->equal = draw_instead(chooser, interval, FILL_RANDOM, 0);
        fill->equal_at = at;
    }
    for (uint64_t i = 0; i < count; i++)
        suggest(chooser, fill->equal);
}

const struct expression *variable_in(const struct expression *count)
{
    while (count && (count->operation == OP_ADD || count->operation == OP_SUBTRACT) &&
           count->right->operation == OP_NUMBER)
        count = count->left;
    return count && count->operation == OP_VARIABLE ? count : NULL;
}

struct interval interval_of_count(struct generator *generator, const struct expression *count,
                                  int64_t *offset)
{
    const struct expression *variable = variable_in(count);
    const struct origin *origin = variable ? &generator->origins[variable->slot] : NULL;
    struct interval interval = {0};
    int64_t number = 0;
    if (!origin || origin->choice == NO_CHOICE ||
        !evaluate_number(&generator->run.scope, count, &number) ||
        __builtin_sub_overflow(number, generator->run.scope.values[variable->slot].number,
                               offset) ||
        __builtin_add_overflow(origin->interval.low, *offset, &interval.low) ||
        __builtin_add_overflow(origin->interval.high, *offset, &interval.high))
        return (struct interval){1, 0};
    return interval;
}

bool patch_count(struct generator *generator, const struct expression *count,
                 struct interval wanted)
{
    struct chooser *chooser = &generator->chooser;
    int64_t offset = 0;
    wanted = common_part(wanted, interval_of_count(generator, count, &offset));
    if (wanted.low > wanted.high || chooser->is_replay || chooser->odometer)
        return false;
    const unsigned slot = variable_in(count)->slot;
    const struct origin *origin = &generator->origins[slot];
    tape_choices(&chooser->tape)[origin->choice] =
        draw_instead(chooser, wanted, fill_of(generator, slot), 0) - offset;
    chooser->tape.nbytes = larger(origin->choice + 1, origin->line_end) * sizeof(int64_t);
    generator->patched = origin->choice;
    generator->unmet.is_of_count = true;
    return true;
}
