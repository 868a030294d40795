#include "problem/shortcuts.h"

#include <stdlib.h>

struct survey {
    struct shortcuts *shortcuts;
    const struct program *program;
    unsigned ngame_statements; /* that build or play one, in the whole file */
    bool is_vertex[MAX_NAMES];
};

static unsigned count_statements(const struct statement *block, unsigned kinds)
{
    unsigned count = 0;
    for (const struct statement *at = block; at; at = at->next)
        count += (kinds >> at->kind & 1) + count_statements(at->body, kinds) +
                 count_statements(at->otherwise, kinds);
    return count;
}

/* Marks the variables that go straight into an edge or a position of a graph without a range. */
static void find_vertices(struct survey *survey, const struct statement *block, bool *is_open_graph)
{
    for (const struct statement *at = block; at; at = at->next) {
        if (at->kind == DO_GAME)
            *is_open_graph = at->game.kind == GAME_GRAPH && !at->game.vertices.first;
        bool takes_vertices = *is_open_graph && (at->kind == DO_EDGE || at->kind == DO_PUT);
        for (const struct expression *item = takes_vertices ? at->expression : NULL; item;
             item = item->next)
            survey->is_vertex[item->slot] |= is_variable(item, item->slot);
        find_vertices(survey, at->body, is_open_graph);
        find_vertices(survey, at->otherwise, is_open_graph);
    }
}

static bool is_vertex(const struct survey *survey, const struct field *field)
{
    const unsigned column = survey->program->variables[field->slot].column;
    return survey->is_vertex[column ? column : field->slot] && !field->alphabet &&
           (field->limits.low.expression || field->limits.low.literal.digits);
}

bool mentions(const struct expression *expression, unsigned slot)
{
    return expression && (is_variable(expression, slot) || mentions(expression->left, slot) ||
                          mentions(expression->right, slot));
}

static bool has_words(const struct statement *block)
{
    for (const struct statement *at = block; at; at = at->next) {
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next)
            if (field->alphabet)
                return true;
        if (has_words(at->body) || has_words(at->otherwise))
            return true;
    }
    return false;
}

static size_t count_sure_numbers(const struct statement *block)
{
    size_t count = 0;
    for (const struct statement *at = block; at; at = at->next) {
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next, count++)
            if (is_array_field(field))
                return count;
        /* Such a loop begins with a round, with its closing numbers, or with the end. */
        if (at->kind == DO_UNTIL && count == 0)
            return count_sure_numbers(at->body) > 0 && (at->until.count > 0 || !at->next);
        if (at->kind != DO_READ && statement_has(at, 1U << DO_READ))
            break;
    }
    return count;
}

size_t count_leading_numbers(const struct statement *block)
{
    return has_words(block) ? count_sure_numbers(block) : SIZE_MAX;
}

static bool may_leave_position(const struct statement *block)
{
    bool is_open = false;
    for (const struct statement *at = block; at; at = at->next)
        is_open = at->kind != DO_ANSWER &&
                  (is_open || at->kind == DO_PUT || may_leave_position(at->body) ||
                   may_leave_position(at->otherwise));
    return is_open;
}

static bool has_cases(const struct survey *survey, const struct statement *loop)
{
    const struct statement *first = loop->body;
    while (first && !statement_has(first, BUILDS_GAME | PLAYS_GAME))
        first = first->next;
    return first && !may_leave_position(loop->body) &&
           (!statement_has(loop, BUILDS_GAME) ||
            (first->kind == DO_GAME &&
             count_statements(loop->body, BUILDS_GAME | PLAYS_GAME) == survey->ngame_statements));
}

static const struct statement *skip_requirements(const struct statement *at)
{
    while (at && at->kind == DO_REQUIRE)
        at = at->next;
    return at;
}

/* Lists the fields of the reads that begin a block, and returns what follows them. */
static const struct statement *list_fields(const struct statement *at, const struct field **fields,
                                           unsigned *count)
{
    for (*count = 0; at && at->kind == DO_READ; at = skip_requirements(at->next))
        for (const struct field *field = at->fields; field; field = field->next) {
            for (unsigned i = 0; i < *count; i++)
                if (fields[i]->slot == field->slot)
                    return NULL;
            if (*count == GRUNDY_MAX_COUNTERS)
                return NULL;
            fields[(*count)++] = field;
        }
    return at;
}

static bool lists_scalars(const struct expression *list, const struct field **fields,
                          unsigned count)
{
    for (unsigned i = 0; i < count; i++, list = list->next)
        if (!list || is_array_field(fields[i]) || !is_variable(list, fields[i]->slot))
            return false;
    return !list;
}

static size_t row_width_of(const struct survey *survey, const struct statement *loop)
{
    size_t width = 0;
    for (const struct statement *at = loop->body; at; at = at->next) {
        if (at->kind != DO_READ && survey->shortcuts->statements[at->index].moves_on)
            return 0;
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next, width++)
            if (field->count || survey->program->has_words != (field->alphabet != NULL) ||
                survey->program->variables[field->slot].escapes)
                return 0;
    }
    return loop->kind == DO_UNTIL && loop->until.count ? 0 : width;
}

/* Is it a name that each round reads, and that is never negative? */
static bool is_sure_item(const struct survey *survey, const struct statement *loop,
                         const struct expression *item)
{
    if (!is_variable(item, item->slot) || survey->program->variables[item->slot].ndefinitions > 1)
        return false;
    for (const struct statement *at = loop->body; at; at = at->next)
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next) {
            const struct expression *low = field->limits.low.expression;
            if (field->slot == item->slot)
                return is_only_put(&survey->program->variables[item->slot]) ||
                       (low && low->operation == OP_NUMBER && low->number >= 0);
        }
    return false;
}

static bool has_sure_text(const struct statement *loop, const struct statement *answer)
{
    const struct text_form *win = &answer->answer.texts[OUTCOME_WIN];
    for (const struct part *part = win->needs ? NULL : win->parts; part; part = part->next)
        if (part->hole && !(loop->kind == DO_FOR && is_variable(part->hole, loop->sweep.slot)))
            return false;
    return true;
}

static void find_sure_put(const struct survey *survey, const struct statement *loop)
{
    const struct statement *put = loop->body;
    while (put && put->next && (put->next->next || put->next->kind != DO_ANSWER))
        put = put->next;
    if (!put || put->kind != DO_PUT || (put->next && !has_sure_text(loop, put->next)))
        return;
    unsigned count = 0;
    bool varies = false;
    for (const struct expression *item = put->expression; item; item = item->next, count++) {
        if (!is_sure_item(survey, loop, item))
            return;
        varies |= item->operation == OP_ARRAY;
    }
    survey->shortcuts->statements[loop->index].sure_put = put;
    survey->shortcuts->statements[loop->index].sure_count = varies ? 0 : count;
}

static void survey_loop(const struct survey *survey, const struct statement *loop, bool is_inner)
{
    const struct variable *variables = survey->program->variables;
    struct statement_shortcuts *shortcuts = &survey->shortcuts->statements[loop->index];
    const struct field *fields[GRUNDY_MAX_COUNTERS];
    const struct statement *use = list_fields(loop->body, fields, &shortcuts->width);
    shortcuts->has_cases = has_cases(survey, loop);
    shortcuts->is_inner = is_inner;
    shortcuts->nleading = count_leading_numbers(loop->body);
    shortcuts->row_width = row_width_of(survey, loop);
    find_sure_put(survey, loop);
    if (!use || shortcuts->width == 0 || (use->kind != DO_EDGE && use->kind != DO_PUT))
        return;
    bool is_row = lists_scalars(use->expression, fields, shortcuts->width);
    const struct statement *last = skip_requirements(use->next);
    if (use->kind == DO_EDGE) {
        shortcuts->lists_edges = is_row && !last && !variables[fields[0]->slot].escapes &&
                                 !variables[fields[1]->slot].escapes &&
                                 !(is_vertex(survey, fields[1]) &&
                                   (mentions(fields[1]->limits.low.expression, fields[0]->slot) ||
                                    mentions(fields[1]->limits.high.expression, fields[0]->slot)));
        return;
    }
    bool is_counted = shortcuts->width == 2 && fields[1]->count && !fields[1]->alphabet &&
                      is_variable(fields[1]->count, fields[0]->slot) &&
                      is_variable(use->expression, fields[1]->slot) && !use->expression->next;
    shortcuts->end = is_counted ? END_BY_COUNT : END_BY_WIDTH;
    shortcuts->is_layout = (is_row || is_counted) && !is_inner && !loop->next &&
                           loop->kind != DO_FOR && last && last->kind == DO_ANSWER && !last->next &&
                           !last->answer.is_joined;
    for (unsigned i = 0; i < shortcuts->width; i++)
        shortcuts->is_layout &= !is_vertex(survey, fields[i]);
}

/* A statement is direct if an answer comes after it before anything that builds a game. */
static void find_direct(const struct shortcuts *shortcuts, const struct statement *block,
                        bool is_direct_after)
{
    for (const struct statement *first = block, *decider = NULL; first; first = decider->next) {
        for (decider = first;
             decider->next && decider->kind != DO_ANSWER && !statement_has(decider, BUILDS_GAME);)
            decider = decider->next;
        const bool is_direct =
            decider->kind == DO_ANSWER || (is_direct_after && !statement_has(decider, BUILDS_GAME));
        for (const struct statement *at = first; at != decider->next; at = at->next) {
            shortcuts->statements[at->index].is_direct = is_direct;
            find_direct(shortcuts, at->body, is_direct);
            find_direct(shortcuts, at->otherwise, is_direct);
        }
    }
}

const struct field *last_field(const struct statement *read)
{
    const struct field *field = read->fields;
    while (field->next)
        field = field->next;
    return field;
}

/* An array that is only put can wait for its game, and then go to it in flat memory. */
static void defer_array(struct survey *survey, const struct statement *read, bool is_inner)
{
    const struct field *field = last_field(read);
    const struct variable *variable = &survey->program->variables[field->slot];
    const struct statement *put = read->next;
    while (put && (put->kind == DO_GAME || put->kind == DO_MOVE || put->kind == DO_REQUIRE))
        put = put->next;
    if (!field->count || field->alphabet || is_vertex(survey, field) || variable->nuses != 1 ||
        !put || put->kind != DO_PUT || !is_variable(put->expression, field->slot) ||
        put->expression->next)
        return;
    struct statement_shortcuts *shortcuts = &survey->shortcuts->statements[put->index];
    survey->shortcuts->fields[field->index].is_deferred = true;
    if (field->count->operation == OP_VARIABLE)
        survey->shortcuts->is_placed[field->count->slot] = true;
    shortcuts->deferred = field;
    shortcuts->is_last = !is_inner && put->next && put->next->kind == DO_ANSWER &&
                         !put->next->next && !put->next->answer.is_joined;
}

static void note_ends(struct survey *survey, const struct statement *read,
                      const struct statement *edge)
{
    const struct expression *ends[] = {edge->expression, edge->expression->next};
    bool is_bare = !is_array(ends[0]);
    for (size_t i = 0; i < 2; i++)
        is_bare &= is_variable(ends[i], ends[i]->slot) || ends[i]->operation == OP_NUMBER;
    unsigned nends = 0;
    for (const struct field *field = read->fields; is_bare && field; field = field->next) {
        if (!is_variable(ends[0], field->slot) && !is_variable(ends[1], field->slot))
            continue;
        survey->shortcuts->fields[field->index].edge = edge;
        survey->shortcuts->statements[edge->index].last_field = field;
        nends += is_array_field(field) ? 3 : 1;
    }
    survey->shortcuts->edges_are_pairs &= nends == 0 || nends == 2;
}

static void survey_read(struct survey *survey, const struct statement *read, bool is_inner)
{
    defer_array(survey, read, is_inner);
    bool can_restart = !read->has_line_each;
    for (const struct field *field = read->fields; field; field = field->next) {
        const struct variable *variable = &survey->program->variables[field->slot];
        survey->shortcuts->has_hash_words |= field->alphabet && field->alphabet->has['#'];
        can_restart &= !variable->escapes && variable->first_line == read->place.line;
        survey->shortcuts->fields[field->index].is_vertex = is_vertex(survey, field);
        if (field->next && field->next->count && is_variable(field->next->count, field->slot))
            survey->shortcuts->fields[field->index].counted = field->next;
    }
    survey->shortcuts->statements[read->index].can_restart = can_restart;
}

/* Returns whether any statement of the block moves on. */
static bool survey_block(struct survey *survey, const struct statement *block, bool is_inner)
{
    bool moves_on = false;
    const struct statement *reads = block; /* from here to `at` it only reads and requires */
    for (const struct statement *at = block; at; at = at->next) {
        struct statement_shortcuts *shortcuts = &survey->shortcuts->statements[at->index];
        survey->shortcuts->all[at->index] = at;
        shortcuts->moves_on =
            at->kind == DO_READ || at->kind == DO_LET || at->kind == DO_COLUMNS ||
            at->kind == DO_ROW ||
            (at->kind == DO_FOR && survey->program->variables[at->sweep.slot].escapes);
        shortcuts->moves_on |= survey_block(survey, at->body, true);
        shortcuts->moves_on |= survey_block(survey, at->otherwise, true);
        moves_on |= shortcuts->moves_on;
        if (at->kind == DO_REPEAT || at->kind == DO_UNTIL || at->kind == DO_FOR)
            survey_loop(survey, at, is_inner);
        else if (at->kind == DO_READ)
            survey_read(survey, at, is_inner);
        for (; at->kind == DO_EDGE && reads != at; reads = reads->next)
            if (reads->kind == DO_READ)
                note_ends(survey, reads, at);
        reads = at->kind == DO_READ || at->kind == DO_REQUIRE ? reads : at->next;
    }
    return moves_on;
}

bool shortcuts_find(struct shortcuts *shortcuts, const struct program *program)
{
    *shortcuts = (struct shortcuts){calloc(program->nstatements, sizeof(const struct statement *)),
                                    calloc(program->nstatements, sizeof *shortcuts->statements),
                                    calloc(program->nfields + 1, sizeof *shortcuts->fields),
                                    .edges_are_pairs = true};
    if (!shortcuts->all || !shortcuts->statements || !shortcuts->fields)
        return false;
    struct survey survey = {
        shortcuts, program, count_statements(program->statements, BUILDS_GAME | PLAYS_GAME), {0}};
    /* A second time for what is put before the only game. */
    bool is_open_graph = false;
    find_vertices(&survey, program->statements, &is_open_graph);
    if (count_statements(program->statements, 1U << DO_GAME) == 1)
        find_vertices(&survey, program->statements, &is_open_graph);
    survey_block(&survey, program->statements, false);
    find_direct(shortcuts, program->statements, true);
    return true;
}

void shortcuts_free(struct shortcuts *shortcuts)
{
    free(shortcuts->all);
    free(shortcuts->statements);
    free(shortcuts->fields);
}
