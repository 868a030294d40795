#include <inttypes.h>

#include "games/graph/graph.h"
#include "problem/generate/generator.h"
#include "problem/generate/overrides.h"

bool fail_unmet(struct generator *generator, struct place place, const char *what)
{
    generator->is_unmet = true;
    generator->unmet = (struct unmet){place, .what = what};
    return false;
}

bool fail_total(struct generator *generator, const struct field *field)
{
    fail_unmet(generator, field->place, "this field's total");
    generator->unmet.is_of_total = true;
    return false;
}

bool fail_outcome(struct generator *generator, const struct statement *answer, const char *what)
{
    fail_unmet(generator, answer->place, what);
    generator->unmet.is_of_outcome = true;
    return false;
}

size_t counter_of(const struct generator *generator, const struct expression *count)
{
    while (count && count->operation != OP_VARIABLE)
        count = count->left;
    return count ? generator->origins[count->slot].choice : NO_CHOICE;
}

bool note_extent(struct generator *generator, struct extent extent)
{
    return !generator->extents || extent.counter == NO_CHOICE ||
           buffer_append(generator->extents, &extent, sizeof extent) ||
           fail_memory(generator->run.scope.error);
}

static const struct field_shortcuts *field_shortcuts_of(const struct generator *generator,
                                                        const struct field *field)
{
    return &generator->run.problem->shortcuts.fields[field->index];
}

/* An array of successors comes from one side of its vertex. */
static void keep_to_one_side(struct generator *generator, const struct field *field,
                             struct interval *interval)
{
    const struct statement *edge = field_shortcuts_of(generator, field)->edge;
    int64_t from = 0;
    if (!edge || !field->count || may_cycle(generator) ||
        !evaluate_number(&generator->run.scope, edge->expression, &from))
        return;
    if (generator->vertex_order == ORDER_RISING && from >= interval->low)
        *interval = from < interval->high ? (struct interval){from + 1, interval->high}
                                          : (struct interval){1, 0};
    else if (generator->vertex_order == ORDER_FALLING && from <= interval->high)
        *interval = from > interval->low ? (struct interval){interval->low, from - 1}
                                         : (struct interval){1, 0};
}

static bool check_edges(struct generator *generator, const struct field *field,
                        struct interval interval)
{
    const struct statement *edge = field_shortcuts_of(generator, field)->edge;
    struct scope *scope = &generator->run.scope;
    const struct expression *target = edge->expression->next;
    int64_t ends[2] = {0, 0};
    struct array targets = {0};
    if (!evaluate_number(scope, edge->expression, &ends[0]) ||
        !evaluate_array(scope, target, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        ends[1] = targets.items[i];
        if ((may_cycle(generator) || precedes(generator, ends[0], ends[1])) &&
            !hash_table_find(&generator->edges, (const uint64_t *)ends, 2))
            continue;
        uint64_t nvertices = saturating_add((uint64_t)interval.high - (uint64_t)interval.low, 1);
        generator->npairs = saturating_multiply(nvertices, nvertices);
        return fail_unmet(generator, edge->place, "an edge that is new and makes no cycle");
    }
    return true;
}

static bool is_distinct(const struct generator *generator, const struct field *field)
{
    /* --set-size counts different amounts. */
    bool is_set = generator->settings->gen.amounts.given &&
                  generator->subtask.overrides[field->slot] == &generator->settings->gen.amounts;
    return field->is_distinct || is_set || field->order == ORDER_INCREASING ||
           (field->count && field_shortcuts_of(generator, field)->edge);
}

static void lower_to(struct interval *interval, int128 high)
{
    if (high < interval->high)
        interval->high = high < interval->low ? interval->low : (int64_t)high;
}

/* A count need not be drawn larger than its array can be. */
static void fit_array(struct generator *generator, const struct field *array,
                      struct interval *interval)
{
    struct bounds bounds;
    if (!array || array->alphabet || !is_distinct(generator, array) ||
        !bounds_of(&generator->run, &generator->subtask, array, &bounds))
        return;
    struct interval items = {bounds.low.small, bounds.high.small};
    keep_to_one_side(generator, array, &items);
    if (bounds_are_fixed(&generator->subtask, array) || field_shortcuts_of(generator, array)->edge)
        lower_to(interval, size_of(items));
}

bool open_total(struct generator *generator, const struct field *field, int128 *left)
{
    int128 *sum = &generator->sums[field->index];
    int64_t total = 0;
    if (!evaluate_number(&generator->run.scope, field->total, &total))
        return false;
    *left = total - *sum;
    return buffer_append(&generator->old_sums, &(struct old_sum){sum, *sum},
                         sizeof(struct old_sum)) ||
           fail_memory(generator->run.scope.error);
}

void fit_total(const struct generator *generator, const struct field *field, int128 left,
               uint64_t count, struct interval *interval)
{
    int128 nahead = smaller(generator->rounds_ahead, UINT32_MAX);
    int128 share = left / (nahead + 1) / larger(count, 1);
    if (field->count) {
        int128 nspare = is_distinct(generator, field) ? count : 0;
        lower_to(interval, share > interval->low + nspare ? share : interval->low + nspare);
        return;
    }
    lower_to(interval, left - nahead * interval->low);
    /* Cases of the least size often have only one outcome. */
    if (generator->is_planned && generator->state.judges_rehearsal && share > interval->low)
        lower_to(interval, left - nahead * ((int128)interval->low + 1));
    const struct field_fill *own = &generator->fills[field->slot];
    const enum fill fill = field->alphabet ? own->length : generator->chooser.fill;
    if (!generator->chooser.is_replay && !(own->takes_all && !generator->has_missed_total) &&
        field != generator->layout.counter)
        lower_to(interval, fill == FILL_MAX ? share : 2 * share - interval->low);
}

/* Is it the number of one vertex's successors, while --edges counts those of all? */
static bool shares_edges(const struct generator *generator, const struct field *field)
{
    return generator->settings->gen.edges.given && field->slot == generator->edges_slot &&
           field_shortcuts_of(generator, field)->counted;
}

/* Up to twice an even share, but at least what the later vertices have no room for. */
static void take_share(struct generator *generator, struct interval *interval)
{
    const uint64_t nleft = generator->nedges_left;
    const uint64_t nlater = generator->nrounds_left;
    const uint64_t nvertices = count_vertices(generator);
    uint64_t room = generator->vertex_order == ORDER_RISING
                        ? most_edges(nlater)
                        : most_edges(nvertices) - most_edges(nvertices - nlater);
    interval->low = (int64_t)(nleft - smaller(nleft, room));
    lower_to(interval, smaller(nleft, (2 * nleft + nlater) / (nlater + 1)));
    interval->low = interval->high = choose_number(&generator->chooser, *interval, FILL_RANDOM);
    generator->nedges_left -= (uint64_t)interval->high;
}

static void keep_within(struct bounds *bounds, struct range range)
{
    if (bounds->low.small < (int64_t)range.low)
        bounds->low.small = (int64_t)range.low;
    if (bounds->high.small > (int64_t)range.high)
        bounds->high.small = (int64_t)range.high;
}

bool generator_bounds(struct generator *generator, const struct field *field, struct bounds *bounds)
{
    const struct statement *game = generator->state.started;
    const struct gen_request *request = &generator->settings->gen;
    const struct choice *override = generator->subtask.overrides[field->slot];
    if (!bounds_of(&generator->run, &generator->subtask, field, bounds))
        return false;
    if (override == &request->values && game && game->game.kind == GAME_GRAPH)
        keep_within(bounds, ((const struct graph *)generator->state.game)->implied);
    else if (request->edges.given && field->slot == generator->vertices_slot)
        keep_within(bounds, (struct range){vertices_for(request->edges.range.low), INT64_MAX});
    else if (shares_edges(generator, field))
        bounds->low.small = 0;
    else if (field->slot == generator->edges_slot)
        keep_within(bounds, (struct range){0, most_edges(count_vertices(generator))});
    return true;
}

/* With --size, the count of the positions is put right once their game is known. */
static bool is_decided_by_size(const struct generator *generator, const struct field *field)
{
    const char *name = variable_of(&generator->run, field)->name;
    return generator->settings->gen.size_nbytes.given &&
           (!strcmp(name, "queries") || !strcmp(name, "heaps"));
}

bool write_number(struct generator *generator, struct long_number number, char gap)
{
    char *out = buffer_reserve(&generator->text, number.ndigits + DECIMAL_MAX_DIGITS + 2);
    if (!out)
        return fail_memory(generator->run.scope.error);
    *out = '-';
    out += number.small < 0;
    if (number.digits)
        out = (char *)memcpy(out, number.digits, number.ndigits) + number.ndigits;
    else
        out = decimal_put(out, magnitude_of(number.small));
    *out++ = gap;
    generator->text.nbytes = (size_t)(out - generator->text.bytes);
    return true;
}

bool check_size(const struct generator *generator, const struct field *field, uint64_t nbytes)
{
    if (saturating_add(generator->text.nbytes, nbytes) <= generator->settings->max_memory_nbytes)
        return true;
    fail_in(&generator->run.scope, field->place,
            "a case this large does not fit in memory; lower --scale, or raise --max-memory");
    generator->run.scope.error->status = GRUNDY_OUT_OF_REACH;
    return false;
}

static bool draw_long(struct generator *generator, const struct field *field, struct bounds bounds,
                      uint64_t count, char gap)
{
    struct value *value = &generator->run.scope.values[field->slot];
    size_t counter = counter_of(generator, field->count);
    bounds.low.small = bounds.low.small < 0 ? 0 : bounds.low.small;
    for (uint64_t i = 0; i < count; i++) {
        size_t start = generator->chooser.at;
        const struct long_number number =
            choose_long_item(generator, field, bounds, i + 1 == count);
        if (!store_number(value, number))
            return fail_memory(generator->run.scope.error);
        if (!run_note_part(&generator->run, CHOICE_STEPS + number.ndigits) ||
            !check_size(generator, field, number.ndigits) ||
            !write_number(generator, number, gap) ||
            !note_extent(generator,
                         (struct extent){counter, i, start, .end = generator->chooser.at}))
            return false;
    }
    return true;
}

/* False if the shape has nothing for this field. */
static bool suggest_edges(struct generator *generator, const struct field *field, uint64_t count)
{
    struct edge_layout *layout = &generator->layout;
    const struct pair *pairs = buffer_items(&layout->pairs);
    const bool is_second = field == layout->offered[1];
    if (field != layout->offered[is_second])
        return false;
    layout->offered[is_second] = NULL;
    if (!takes_suggestions(&generator->chooser) ||
        (field != layout->counter && layout->end - layout->start < count))
        return false;
    for (size_t i = 0; i < count; i++)
        suggest(&generator->chooser, field == layout->counter
                                         ? (int64_t)(layout->end - layout->start)
                                         : (int64_t)pairs[layout->start + i].ends[is_second]);
    return true;
}

static bool draw_small(struct generator *generator, const struct field *field,
                       struct interval interval, uint64_t count, char gap)
{
    const struct field_shortcuts *shortcuts = field_shortcuts_of(generator, field);
    struct chooser *chooser = &generator->chooser;
    struct value *value = &generator->run.scope.values[field->slot];
    int128 left = 0;
    if (field->total && !open_total(generator, field, &left))
        return false;
    keep_to_one_side(generator, field, &interval);
    if (size_of(interval) < (is_distinct(generator, field) ? count : count > 0)) {
        fail_unmet(generator, field->place, "a range with enough numbers for this field");
        if (generator->is_planned && !shortcuts->edge)
            patch_count(generator, field->count, (struct interval){0, (int64_t)size_of(interval)});
        return false;
    }
    fit_array(generator, shortcuts->counted, &interval);
    if (shares_edges(generator, field) && shape_of(generator) == SHAPE_RANDOM)
        take_share(generator, &interval);
    if (field->total)
        fit_total(generator, field, left, count, &interval);
    size_t counter = counter_of(generator, field->count);
    size_t start = chooser->at;
    generator->origins[field->slot] =
        (struct origin){start, interval, .stride = 1, .is_number = true};
    if (!suggest_edges(generator, field, count) && !shortcuts->edge)
        suggest_equal(generator, field, interval, count);
    if (generator->fills[field->slot].is_size && !field->count && !shortcuts->edge)
        choose_size(generator, field, interval, &value->store);
    else
        choose_array(chooser, interval, count, is_distinct(generator, field), field->order,
                     shortcuts->edge ? FILL_RANDOM : chooser->fill, &value->store);
    for (size_t i = 0; i < buffer_count(&value->store); i++) {
        value->number = (int64_t)buffer_numbers(&value->store)[i];
        generator->sums[field->index] += value->number;
        left -= value->number;
        if (field->total && left < 0)
            return fail_total(generator, field);
        if (!write_number(generator, (struct long_number){.small = value->number}, gap) ||
            !note_extent(generator, (struct extent){counter, i, start + i, .end = start + i + 1}))
            return false;
    }
    value_use_store(value);
    return !shortcuts->edge ||
           shortcuts_of(&generator->run, shortcuts->edge)->last_field != field ||
           check_edges(generator, field, interval);
}

bool draw_numbers(struct generator *generator, const struct field *field, char gap)
{
    struct run *run = &generator->run;
    struct value *value = &run->scope.values[field->slot];
    struct bounds bounds;
    uint64_t count = 0;
    if (is_decided_by_size(generator, field)) {
        value_set(value, 1);
        generator->count_end = generator->text.nbytes + 1;
        return write_number(generator, (struct long_number){.small = 1}, gap);
    }
    if (!count_items(run, field, &count) || !generator_bounds(generator, field, &bounds) ||
        !check_size(generator, field, saturating_multiply(count, 3 * sizeof count)))
        return false;
    if (!bounds.has_high)
        return fail_in(&run->scope, field->place, "gen needs a range for %.60s, like: in 1..100",
                       variable_of(run, field)->name);
    if (count > 0 && long_compare(bounds.low, bounds.high) > 0)
        return fail_unmet(generator, field->place, "a range with a number in it for this field");
    const struct variable *variable = variable_of(run, field);
    bool may_be_long = takes_any_length(variable) &&
                       (!variable->column ||
                        takes_any_length(&run->problem->program->variables[variable->column])) &&
                       !field->total && !field->is_distinct && field->order == ORDER_ANY;
    if (bounds.low.digits && !may_be_long)
        return fail_in(&run->scope, field->place,
                       "gen draws numbers of 2^63 or more only for a field that is just put, and "
                       "has no total or order");
    value->store.nbytes = value->digits.nbytes = 0;
    generator->origins[field->slot].choice = NO_CHOICE;
    if (count > 0)
        run_note_line(run);
    bool drawn =
        bounds.high.digits && may_be_long
            ? draw_long(generator, field, bounds, count, gap)
            : draw_small(generator, field, (struct interval){bounds.low.small, bounds.high.small},
                         count, gap);
    value_use_store(value);
    return generator->chooser.lacks_memory ? fail_memory(run->scope.error) : drawn;
}
