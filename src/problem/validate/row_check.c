#include "problem/validate/row_check.h"

#include <inttypes.h>

#include "problem/rows.h"
#include "problem/validate/validator.h"

static bool begin_tree(struct validator *validator, const struct rows_line *line)
{
    struct row_check *rows = &validator->rows;
    struct run *run = &validator->run;
    uint64_t count = 0;
    if (!count_rounds(run, line->loop, &count) ||
        !rows_vertices(run, line, &rows->low, &rows->high))
        return false;
    return (int128)rows->high - rows->low == count ||
           fail_at(run->scope.error, strict_place(&validator->text),
                   "%" PRIu64 " edge%s cannot be a tree on the vertices %" PRId64 "..%" PRId64
                   ", which has one edge fewer than vertices",
                   count, count == 1 ? "" : "s", rows->low, rows->high) ||
           reject(validator);
}

bool validator_begin_rows(struct run *run, const struct statement *columns)
{
    struct validator *validator = (struct validator *)run;
    struct row_check *rows = &validator->rows;
    rows->first_line = validator->text.line;
    rows->links.nbytes = 0;
    hash_table_free(&rows->seen);
    return rows_start(run, columns) &&
           (columns->rows.kind != ROWS_TREE || begin_tree(validator, &columns->rows));
}

static struct place place_of_row(const struct validator *validator)
{
    return (struct place){validator->read_line, 1};
}

/* An array's length is part of the key, so that `ab c` is not `a bc`. */
static bool check_new(struct validator *validator, const struct rows_line *line)
{
    struct row_check *rows = &validator->rows;
    struct buffer *key = &rows->key;
    grundy_error *error = validator->run.scope.error;
    key->nbytes = 0;
    for (const struct field *field = line->read->fields; field; field = field->next) {
        const struct value *cell = &validator->run.scope.values[field->slot];
        const struct array array = is_array_field(field) ? cell->array : (struct array){0};
        if (!buffer_push(key, is_array_field(field) ? array.count : (uint64_t)cell->number) ||
            (array.count && !buffer_append(key, array.items, array.count * sizeof *array.items)))
            return fail_memory(error);
    }
    const struct hash_entry *earlier =
        hash_table_find(&rows->seen, buffer_numbers(key), buffer_count(key));
    if (earlier)
        return fail_at(error, place_of_row(validator),
                       "this row repeats line %" PRIu64 ", but the rows must be distinct",
                       rows->first_line + earlier->value);
    return hash_table_add(&rows->seen, buffer_numbers(key), buffer_count(key),
                          (uint32_t)rows->seen.count) ||
           fail_memory(error);
}

/* Finds the vertex that stands for this one's component, and halves the way there. */
static bool find_root(struct row_check *rows, int64_t vertex, int64_t *root)
{
    const uint32_t index = hash_table_index(&rows->seen, (uint64_t)vertex);
    if (index == UINT32_MAX ||
        (index == buffer_count(&rows->links) && !buffer_push(&rows->links, (uint64_t)-1)))
        return false;
    int64_t *links = buffer_items(&rows->links);
    for (*root = index; links[*root] >= 0; *root = links[*root])
        if (links[links[*root]] >= 0)
            links[*root] = links[links[*root]];
    return true;
}

static bool check_edge(struct validator *validator, const struct rows_line *line)
{
    struct row_check *rows = &validator->rows;
    const struct value *values = validator->run.scope.values;
    grundy_error *error = validator->run.scope.error;
    const int64_t ends[] = {values[line->read->fields->slot].number,
                            values[line->read->fields->next->slot].number};
    int64_t roots[2];
    for (size_t i = 0; i < 2; i++) {
        if (ends[i] < rows->low || ends[i] > rows->high)
            return fail_at(error, place_of_row(validator),
                           "there is no vertex %" PRId64 " in a tree on %" PRId64 "..%" PRId64,
                           ends[i], rows->low, rows->high);
        if (!find_root(rows, ends[i], &roots[i]))
            return fail_memory(error);
    }
    if (roots[0] == roots[1])
        return fail_at(error, place_of_row(validator),
                       "the edge %" PRId64 " %" PRId64
                       " closes a cycle, but the rows must be a tree",
                       ends[0], ends[1]);
    int64_t *links = buffer_items(&rows->links);
    const size_t greater = links[roots[1]] < links[roots[0]];
    links[roots[greater]] += links[roots[!greater]];
    links[roots[!greater]] = roots[greater];
    return true;
}

bool validator_add_row(struct run *run, const struct statement *row)
{
    struct validator *validator = (struct validator *)run;
    const struct rows_line *line = &row->rows;
    if (line->kind != ROWS_ANY &&
        !(line->kind == ROWS_TREE ? check_edge : check_new)(validator, line))
        return reject(validator);
    for (const struct field *field = line->read->fields; field; field = field->next) {
        const unsigned slot = variable_of(run, field)->column;
        struct array *column = &run->scope.values[slot].array;
        const size_t count = is_array_field(field) ? run->scope.values[field->slot].array.count : 1;
        if (!must_keep(&run->problem->program->variables[slot], validator->keeps_puts))
            *column = (struct array){NULL, column->count + count};
        else if (!rows_add_cell(run, field))
            return false;
    }
    return true;
}

void row_check_free(struct row_check *rows)
{
    hash_table_free(&rows->seen);
    buffer_free(&rows->key);
    buffer_free(&rows->links);
}
