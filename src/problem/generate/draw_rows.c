/*
 * Some fields of rows may be a key: all of them in distinct rows, and else the ends of an edge. A
 * row whose key will not do is drawn again a few times. Then an odometer gives the next key that
 * will. It never goes back, so even all the rows that there are take linear time.
 */
#include <stdlib.h>

#include "problem/generate/generator.h"
#include "problem/rows.h"

enum {
    MAX_KEY_DRAWS = 64,
    MAX_ROW_DRAWS = 1000,
    REFUSED_PER_KEPT = 100,
    TREE_ROW_NBYTES = 128 /* of its choices, its text and its tables */
};

struct rows {
    struct generator *generator;
    const struct rows_line *line;
    uint64_t count, index; /* the second is of the row that is being drawn */
    uint64_t nrefused;

    const struct field *last_of_key; /* NULL if there is no key */
    const struct field *ends[2];     /* of an edge, or NULL */
    struct buffer key;
    struct hash_table keys;
    struct odometer odometer;
    uint64_t patience; /* draws before the odometer is asked */

    struct buffer starts; /* of the rows' choices, while they may be shuffled */

    bool may_cycle, has_direction;

    struct tree_edge *tree;
    int64_t first_vertex;
    size_t *leaders; /* by vertex: one that it is joined with, or itself */
};

static const struct field *field_of_column(const struct rows *rows, const struct expression *column)
{
    const struct field *field = rows->line->read->fields;
    while (field && (is_array_field(field) ||
                     !is_variable(column, variable_of(&rows->generator->run, field)->column)))
        field = field->next;
    return field;
}

/* Makes the key of the columns that go straight into an `edge`, if any do. */
static void find_ends(struct rows *rows)
{
    struct generator *generator = rows->generator;
    const struct statement *game = NULL;
    const struct statement *at = rows->line->loop->next;
    for (; at; at = at->next) {
        game = at->kind == DO_GAME ? at : game;
        if (at->kind == DO_EDGE && field_of_column(rows, at->expression) &&
            field_of_column(rows, at->expression->next))
            break;
    }
    const struct statement *graph = game ? game : generator->state.started;
    if (!at || !graph)
        return;
    rows->ends[0] = field_of_column(rows, at->expression);
    rows->ends[1] = field_of_column(rows, at->expression->next);
    rows->last_of_key = rows->ends[rows->ends[1]->index > rows->ends[0]->index];
    rows->may_cycle = graph->game.draws || generator->settings->draws;
    if (game) {
        generator->vertex_order = choose_bits(&generator->chooser, UINT64_MAX);
        generator->has_vertex_order = true;
        hash_table_free(&generator->edges);
    }
    rows->has_direction = generator->edges.count > 0;
}

static int64_t number_of(const struct rows *rows, const struct field *field)
{
    return rows->generator->run.scope.values[field->slot].number;
}

/* Ends with different ranges, as in `v in u + 1..n`, would lose half their edges to a shuffle. */
static bool is_forward(struct rows *rows, int64_t from, int64_t to)
{
    struct generator *generator = rows->generator;
    const struct interval a = generator->origins[rows->ends[0]->slot].interval;
    const struct interval b = generator->origins[rows->ends[1]->slot].interval;
    if (!rows->has_direction && from != to && (a.low != b.low || a.high != b.high))
        generator->vertex_order = from < to ? ORDER_RISING : ORDER_FALLING;
    rows->has_direction |= from != to;
    return precedes(generator, from, to);
}

static size_t leader_of(size_t *leaders, size_t vertex)
{
    while (leaders[vertex] != vertex)
        vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
}

static size_t leader_of_end(const struct rows *rows, unsigned end)
{
    const uint64_t vertex =
        (uint64_t)number_of(rows, rows->ends[end]) - (uint64_t)rows->first_vertex;
    return leader_of(rows->leaders, smaller(vertex, rows->count));
}

static bool add_to_key(struct rows *rows, const struct field *field)
{
    const struct value *value = &rows->generator->run.scope.values[field->slot];
    if (!is_array_field(field))
        return buffer_push(&rows->key, (uint64_t)value->number);
    return buffer_push(&rows->key, value->array.count) &&
           buffer_append(&rows->key, buffer_items(&value->store), value->store.nbytes);
}

static bool check_key(struct rows *rows)
{
    struct generator *generator = rows->generator;
    const struct place place = rows->line->read->place;
    if (rows->tree)
        return leader_of_end(rows, 0) != leader_of_end(rows, 1) ||
               fail_unmet(generator, place, "a tree within these ranges");
    bool has_key = true;
    rows->key.nbytes = 0;
    if (rows->ends[0])
        has_key = add_to_key(rows, rows->ends[0]) && add_to_key(rows, rows->ends[1]);
    for (const struct field *field = rows->line->read->fields; !rows->ends[0] && field;
         field = field->next)
        has_key = has_key && add_to_key(rows, field);
    if (!has_key)
        return fail_memory(generator->run.scope.error);
    const int64_t *key = buffer_items(&rows->key);
    return ((!rows->ends[0] ||
             ((rows->may_cycle || is_forward(rows, key[0], key[1])) &&
              !hash_table_find(&generator->edges, buffer_numbers(&rows->key), 2))) &&
            !hash_table_find(&rows->keys, buffer_numbers(&rows->key), buffer_count(&rows->key))) ||
           fail_unmet(generator, place,
                      rows->ends[0] ? "so many edges that are new and make no cycle"
                                    : "so many different rows");
}

static bool keep_key(struct rows *rows)
{
    if (rows->tree)
        rows->leaders[leader_of_end(rows, 0)] = leader_of_end(rows, 1);
    return rows->tree || !rows->last_of_key ||
           hash_table_add(&rows->keys, buffer_numbers(&rows->key), buffer_count(&rows->key), 0) ||
           fail_memory(rows->generator->run.scope.error);
}

/* An end of the tree's edge for this row, which its range may not allow. */
static bool write_end(struct rows *rows, const struct field *field, bool is_turned)
{
    struct generator *generator = rows->generator;
    const size_t vertex = rows->tree[rows->index].ends[(field == rows->ends[1]) != is_turned];
    const struct long_number number = {.small = rows->first_vertex + (int64_t)vertex};
    struct bounds bounds;
    if (!generator_bounds(generator, field, &bounds))
        return false;
    if (field->total || !bounds_hold(&bounds, number))
        return fail_unmet(generator, field->place, "a tree within these ranges");
    value_set(&generator->run.scope.values[field->slot], number.small);
    generator->origins[field->slot].choice = NO_CHOICE;
    return write_number(generator, number, ' ');
}

static bool try_row(struct rows *rows, bool uses_odometer, bool is_turned)
{
    struct generator *generator = rows->generator;
    struct chooser *chooser = &generator->chooser;
    const size_t start = generator->text.nbytes;
    bool drawn = run_note_part(&generator->run, CHOICE_STEPS);
    for (const struct field *field = rows->line->read->fields; drawn && field;
         field = field->next) {
        const bool is_end = field == rows->ends[0] || field == rows->ends[1];
        chooser->odometer = uses_odometer && (is_end || !rows->ends[0]) ? &rows->odometer : NULL;
        const enum fill fill = is_end ? FILL_RANDOM : fill_of(generator, field->slot);
        drawn =
            (is_end && rows->tree && !uses_odometer ? write_end(rows, field, is_turned)
                                                    : draw_field(generator, field, fill, ' ')) &&
            (field != rows->last_of_key || check_key(rows));
    }
    chooser->odometer = NULL;
    return drawn && end_line(generator, rows->line->read, start) && keep_key(rows);
}

/* It has turned out how many rows there can be. */
static bool fail_row_count(struct rows *rows, struct interval possible)
{
    patch_count(rows->generator, rows->line->loop->expression, possible);
    rows->generator->unmet.is_of_count = true;
    return false;
}

static bool draw_row(struct rows *rows)
{
    struct generator *generator = rows->generator;
    struct chooser *chooser = &generator->chooser;
    const struct snapshot snapshot = snapshot_of(generator);
    const bool draws = is_fresh(chooser);
    const uint64_t most = rows->tree           ? 2
                          : !draws             ? 1
                          : !rows->last_of_key ? MAX_ROW_DRAWS
                                               : rows->patience;
    uint64_t ntried = 0;
    for (; !try_row(rows, ntried >= most, ntried == 1); ntried++) {
        const bool is_patched = generator->patched != NO_CHOICE;
        if (!generator->is_unmet || generator->patched < snapshot.at ||
            (ntried + 1 >= most && (!rows->last_of_key || generator->unmet.is_of_total)) ||
            ++rows->nrefused >
                generator->waste.budget / CHOICE_STEPS + REFUSED_PER_KEPT * rows->index)
            return false;
        if (ntried >= most && !is_patched && !odometer_advance(&rows->odometer))
            return !rows->tree && fail_row_count(rows, (struct interval){0, (int64_t)rows->index});
        rows->odometer.at = 0;
        if (draws && !is_patched)
            chooser->tape.nbytes = snapshot.at * sizeof(int64_t);
        chooser->nattempts += !rows->last_of_key;
        generator_rewind(generator, &snapshot);
    }
    /* Under a fill or a scale, all the rows that a draw can give are soon taken. */
    rows->patience = ntried < most ? MAX_KEY_DRAWS : larger(rows->patience / 2, 1);
    rows->odometer.at = 0;
    chooser->nattempts = snapshot.nattempts;
    return true;
}

/* A column has an origin as long as its choices are evenly spaced. */
static void note_cells(struct rows *rows)
{
    struct generator *generator = rows->generator;
    for (const struct field *field = rows->line->read->fields; field; field = field->next) {
        const struct origin cell = generator->origins[field->slot];
        struct origin *column = &generator->origins[variable_of(&generator->run, field)->column];
        if (rows->index == 0)
            *column = cell;
        if (rows->index == 1)
            column->stride = cell.choice - column->choice;
        if (is_array_field(field) || cell.choice == NO_CHOICE ||
            cell.choice != column->choice + rows->index * column->stride)
            column->choice = NO_CHOICE;
        column->interval = common_part(column->interval, cell.interval);
    }
}

static bool plan_tree(struct rows *rows, size_t counter)
{
    struct generator *generator = rows->generator;
    struct interval vertices = {0};
    rows->ends[0] = rows->line->read->fields;
    rows->ends[1] = rows->last_of_key = rows->ends[0]->next;
    if (!rows_vertices(&generator->run, rows->line, &vertices.low, &vertices.high))
        return false;
    const int128 nedges = size_of(vertices) - 1;
    if (nedges != rows->count) {
        fail_unmet(generator, rows->line->read->place, "one row less than the tree has vertices");
        return nedges <= INT64_MAX &&
               fail_row_count(rows, (struct interval){(int64_t)nedges, (int64_t)nedges});
    }
    if (!check_size(generator, rows->ends[0], saturating_multiply(rows->count, TREE_ROW_NBYTES)))
        return false;
    rows->first_vertex = vertices.low;
    rows->tree = choose_tree(generator, rows->count, counter);
    rows->leaders = calloc(rows->count + 1, sizeof *rows->leaders);
    for (size_t i = 0; rows->leaders && i <= rows->count; i++)
        rows->leaders[i] = i;
    return (rows->tree && rows->leaders) || fail_memory(generator->run.scope.error);
}

static bool draw_each_row(struct rows *rows, size_t counter)
{
    struct generator *generator = rows->generator;
    const uint64_t outer_rounds = generator->rounds_ahead;
    bool drawn =
        rows->last_of_key || check_size(generator, rows->line->read->fields,
                                        saturating_multiply(rows->count, 2 * sizeof(int64_t)));
    if (rows->ends[0] && !rows->tree && shape_of(generator) != SHAPE_RANDOM)
        drawn = layout_pairs(generator, rows->line->loop, rows->ends, rows->count, rows->may_cycle);
    for (; drawn && rows->index < rows->count; rows->index++) {
        struct extent extent = {counter, rows->tree ? rows->tree[rows->index].index : rows->index,
                                .start = generator->chooser.at};
        generator->rounds_ahead = saturating_add(saturating_multiply(outer_rounds, rows->count),
                                                 rows->count - 1 - rows->index);
        layout_offer(generator, rows->line->loop, rows->index);
        if (rows->last_of_key && !rows->ends[0] && is_fresh(&generator->chooser))
            generator->chooser.lacks_memory |= !buffer_push(&rows->starts, extent.start);
        /* The columns hold as many numbers as the tape. */
        drawn = check_size(generator, rows->line->read->fields,
                           2 * generator->chooser.at * sizeof(int64_t)) &&
                draw_row(rows) && rows_add(&generator->run, rows->line->read->next);
        extent.end = generator->chooser.at;
        drawn = drawn && note_extent(generator, extent);
        note_cells(rows);
    }
    generator->rounds_ahead = outer_rounds;
    return drawn;
}

/* The odometer gives rows in order. If no condition may need that, they are played in another. */
static bool shuffle_rows(struct rows *rows)
{
    struct generator *generator = rows->generator;
    struct chooser *chooser = &generator->chooser;
    const struct statement *next = rows->line->loop->next;
    if (rows->odometer.wheels.nbytes == 0 || buffer_count(&rows->starts) != rows->count ||
        chooser->nattempts > 0 || (next && next->kind == DO_REQUIRE))
        return true;
    struct buffer shuffled = {0};
    uint64_t *order = malloc(rows->count * sizeof *order);
    bool made =
        order && buffer_push(&rows->starts, chooser->at) &&
        random_distinct(&chooser->random, (struct range){0, rows->count - 1}, rows->count, order);
    const uint64_t *starts = buffer_numbers(&rows->starts);
    for (size_t i = 0; made && i < rows->count; i++)
        made = buffer_append(&shuffled, tape_choices(&chooser->tape) + starts[order[i]],
                             (starts[order[i] + 1] - starts[order[i]]) * sizeof(int64_t));
    chooser->tape.nbytes = starts[0] * sizeof(int64_t);
    made = made && buffer_append(&chooser->tape, shuffled.bytes, shuffled.nbytes);
    generator->patched = starts[0];
    buffer_free(&shuffled);
    free(order);
    return made ? fail_unmet(generator, rows->line->read->place, "so many different rows")
                : fail_memory(generator->run.scope.error);
}

bool draw_rows(struct run *run, const struct statement *columns)
{
    struct generator *generator = (struct generator *)run;
    const struct rows_line *line = &columns->rows;
    const size_t counter = counter_of(generator, line->loop->expression);
    struct rows rows = {generator, line, .patience = MAX_KEY_DRAWS,
                        .odometer.falls = fill_of(generator, line->read->fields->slot) == FILL_MAX};
    if (!rows_start(run, columns) || !count_rounds(run, line->loop, &rows.count))
        return false;
    for (const struct field *field = line->read->fields; field; field = field->next)
        generator->origins[variable_of(run, field)->column].choice = NO_CHOICE;
    if (line->kind == ROWS_DISTINCT)
        rows.last_of_key = last_field(line->read);
    if (line->kind != ROWS_TREE)
        find_ends(&rows);
    const bool drawn = (line->kind != ROWS_TREE || plan_tree(&rows, counter)) &&
                       draw_each_row(&rows, counter) && shuffle_rows(&rows);
    if (!drawn)
        meter_charge(&generator->waste, CHOICE_STEPS * rows.nrefused);
    buffer_free(&rows.key);
    buffer_free(&rows.starts);
    buffer_free(&rows.odometer.wheels);
    hash_table_free(&rows.keys);
    free(rows.tree);
    free(rows.leaders);
    return drawn;
}
