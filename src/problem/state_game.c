/* The state's game: starting it, adding to its rules, and ending it. */
#include <inttypes.h>

#include "games/graph/graph.h"
#include "games/rules/rules.h"
#include "problem/state.h"

enum { GAME_STEPS = 500, MOVE_LINE_STEPS = 2000, NAMED_GAME_STEPS = 1000000 /* to read a file */ };

/* These games answer by a formula or by one look at a graph, so asking them costs little. */
static bool is_choosy(const struct game *game)
{
    const struct game_class *class = game->class;
    return class->list_components || class->has_distinct_numbers || class->least_number > 0;
}

static void let_go(struct game_state *state)
{
    if (state->is_ready)
        game_release(state->game);
    state->is_ready = false;
}

/* Each game has a budget of its own, so a loop that starts ever new ones must pay for them. */
static void charge_for(const struct game_state *state, const struct game *game)
{
    struct run *run = state->run;
    if (state->nreads_at_start == run->nreads)
        meter_charge(&run->meter,
                     smaller(game->nsteps - state->nsteps_at_start, run->meter.budget / 4 * 3));
}

static uint64_t cost_of_game(const struct game_state *state)
{
    return state->game->nsteps + (has_kind(state, GAME_NAMED) ? NAMED_GAME_STEPS : 0);
}

static bool is_worth_shelving(const struct game_state *state)
{
    return state->shelf && state->is_ready && !state->shelved && !state->is_borrowed &&
           shelf_wants(state->shelf, state->game, cost_of_game(state));
}

/* Gives up the game. Unless it goes to the shelf, the caller closes it or uses it again. */
static struct game *take_game(struct game_state *state)
{
    struct game *game = state->is_borrowed ? NULL : state->game;
    const bool is_wanted = is_worth_shelving(state);
    let_go(state);
    if (game && !(state->shelved && state->is_draft)) {
        state->table_seconds += game->table_seconds;
        game->table_seconds = 0;
        charge_for(state, game);
    }
    if (state->shelved)
        shelf_give_back(state->shelf, state->shelved, !state->is_draft);
    else if (is_wanted && !state->is_draft)
        shelf_keep(state->shelf, &state->key, game, cost_of_game(state));
    game = state->shelved || (is_wanted && !state->is_draft) ? NULL : game;
    state->is_spoilt |= is_wanted && state->is_draft;
    state->shelved = NULL;
    state->game = NULL;
    state->started = NULL;
    state->is_borrowed = state->has_bad_graph = state->takes_any_numbers = false;
    return game;
}

void state_shelve_game(struct game_state *state)
{
    if (state->shelved || is_worth_shelving(state))
        game_close(take_game(state));
}

void state_close(struct game_state *state)
{
    game_close(take_game(state));
    buffer_free(&state->key);
    buffer_free(&state->name);
    buffer_free(&state->next_name);
    buffer_free(&state->pairs);
    query_free(&state->query);
    buffer_free(&state->waiting.store);
    buffer_free(&state->waiting.digits);
    buffer_free(&state->lengths);
    buffer_free(&state->arrays);
    state_clear(state);
}

static bool add_ranges(struct game_state *state, const struct amount_item *item)
{
    struct scope *scope = &state->run->scope;
    struct array lows = {0};
    int64_t last = 0;
    bool added = evaluate_array(scope, item->low, &lows) &&
                 (!item->high || evaluate_number(scope, item->high, &last));
    struct range *ranges =
        added ? buffer_reserve(&state->next_name, lows.count * sizeof *ranges) : NULL;
    added = added && (ranges || fail_memory(scope->error));
    int64_t signs = 0;
    for (size_t i = 0; ranges && i < lows.count; i++) {
        int64_t high = item->high ? last : lows.items[i];
        ranges[i] = (struct range){(uint64_t)lows.items[i], (uint64_t)high};
        signs |= lows.items[i] | high;
        state->next_name.nbytes += sizeof *ranges;
    }
    return added &&
           (signs >= 0 || fail_in(scope, item->low->place, "a number of this GAME is below 0"));
}

static bool spell_name(struct game_state *state, const struct statement *statement, bool as_ranges)
{
    struct scope *scope = &state->run->scope;
    state->next_name.nbytes = 0;
    if (!as_ranges)
        return text_fill(scope, statement->game.text.parts, ',', &state->next_name) &&
               (buffer_append(&state->next_name, "", 1) || fail_memory(scope->error));
    for (const struct amount_item *item = statement->game.amounts; item; item = item->next)
        if (!add_ranges(state, item))
            return false;
    return true;
}

static const struct settings *settings_for(const struct game_state *state,
                                           const struct game_line *line, struct settings *own)
{
    if (!line->misere && !line->draws)
        return state->settings;
    *own = *state->settings;
    own->misere |= line->misere;
    own->draws |= line->draws;
    return own;
}

static bool is_same_game(const struct game_state *state, const struct statement *statement)
{
    return state->started == statement && state->name.nbytes == state->next_name.nbytes &&
           (!state->name.nbytes ||
            !memcmp(state->name.bytes, state->next_name.bytes, state->name.nbytes));
}

/* Takes the game that the key stands for, if the shelf has it. */
static bool take_from_shelf(struct game_state *state, struct game **game)
{
    state->shelved = state->shelf ? shelf_take(state->shelf, &state->key, game) : NULL;
    if (state->shelved && !state->is_draft)
        state->nsteps_at_start = (*game)->nsteps;
    return state->shelved;
}

static bool add_text_to_key(struct game_state *state, const struct buffer *text)
{
    static const char zeros[sizeof(uint64_t)];
    return (buffer_append(&state->key, text->bytes, text->nbytes) &&
            buffer_append(&state->key, zeros, -text->nbytes % sizeof zeros)) ||
           fail_memory(state->run->scope.error);
}

static bool add_move_to_key(struct game_state *state, const struct statement *move)
{
    const struct scope *scope = &state->run->scope;
    struct buffer *key = &state->key;
    bool added = buffer_push(key, move->index);
    for (unsigned i = 0; added && i < move->move.ncaptures; i++) {
        const unsigned slot = move->move.captures[i];
        const struct value *value = &scope->values[slot];
        const struct array array = scope->program->variables[slot].is_array
                                       ? value->array
                                       : (struct array){&value->number, 1};
        const size_t count = value->is_set && array.items ? array.count : 0;
        added = buffer_push(key, 2 * count + value->is_set) &&
                (count == 0 || buffer_append(key, array.items, count * sizeof *array.items));
    }
    return added || fail_memory(scope->error);
}

static struct game *open_named(struct game_state *state, const struct statement *statement,
                               struct game *old, const struct settings *settings)
{
    const struct problem *problem = state->run->problem;
    const struct ranges_opener *opener = problem->openers[statement->index];
    struct buffer name = state->next_name;
    state->next_name = state->name;
    state->name = name;
    game_close(old);
    if (opener)
        return opener->open((const void *)name.bytes, name.nbytes / sizeof(struct range), settings,
                            state->run->scope.error);
    struct game *game = NULL;
    if (!add_text_to_key(state, &name) || take_from_shelf(state, &game))
        return game;
    return problem->games.open(name.bytes, problem->program->name, settings,
                               state->run->scope.error);
}

static struct game *open_graph(struct game_state *state, const struct sweep *vertices,
                               struct game *old, const struct settings *settings)
{
    struct scope *scope = &state->run->scope;
    int64_t first = 0;
    int64_t last = INT64_MAX;
    struct graph *graph = old ? (struct graph *)old : graph_open(settings, scope->error);
    if (!graph)
        return NULL;
    graph_clear(graph);
    if (vertices->first &&
        !(evaluate_number(scope, vertices->first, &first) &&
          evaluate_number(scope, vertices->last, &last) &&
          (first >= 0 || fail_in(scope, vertices->first->place, "vertices are 0 or more")))) {
        game_close(&graph->game);
        return NULL;
    }
    if (last >= first)
        graph->implied = (struct range){(uint64_t)first, (uint64_t)last};
    return &graph->game;
}

static __attribute__((noinline)) bool start_anew(struct game_state *state,
                                                 const struct statement *statement)
{
    const struct game_line *line = &statement->game;
    if (line->kind == GAME_NAMED) {
        if (!spell_name(state, statement, state->run->problem->openers[statement->index]))
            return false;
        if (is_same_game(state, statement) && !state->shelved && !is_worth_shelving(state))
            return true;
    }
    bool may_reuse = state->started == statement && line->kind != GAME_RULES;
    struct game *old = take_game(state);
    if (!may_reuse) {
        game_close(old);
        old = NULL;
    }
    state->key.nbytes = 0;
    state->nsteps_at_start = old && line->kind == GAME_GRAPH ? old->nsteps : 0;
    if (!buffer_push(&state->key, statement->index)) {
        game_close(old);
        return fail_memory(state->run->scope.error);
    }
    struct settings own;
    const struct settings *settings = settings_for(state, line, &own);
    state->game = line->kind == GAME_NAMED   ? open_named(state, statement, old, settings)
                  : line->kind == GAME_GRAPH ? open_graph(state, &line->vertices, old, settings)
                                             : rules_open(NULL, settings, state->run->scope.error);
    if (state->game && !state->shelved)
        state->game->takes_lengths = true;
    state->started = state->game ? statement : NULL;
    state->takes_any_numbers = state->game && !is_choosy(state->game);
    state->nreads_at_start = state->run->nreads;
    meter_charge(&state->run->meter, GAME_STEPS + 20 * state->name.nbytes);
    return state->game || blame(&state->run->scope, statement->place);
}

/* The shortcut for a file with a game on each line. Any fault is met again the long way. */
static bool change_range(struct game_state *state, const struct statement *statement)
{
    const struct ranges_opener *opener = state->run->problem->openers[statement->index];
    const struct amount_item *item = statement->game.amounts;
    int64_t low = 0;
    int64_t high = 0;
    bool is_changed = opener && item->high && !item->next &&
                      evaluate_number(&state->run->scope, item->low, &low) &&
                      evaluate_number(&state->run->scope, item->high, &high) && (low | high) >= 0 &&
                      opener->change(state->game, (struct range){(uint64_t)low, (uint64_t)high});
    state->name.nbytes = is_changed ? 0 : state->name.nbytes;
    return is_changed;
}

bool state_start(struct game_state *state, const struct statement *statement)
{
    return (state->started == statement && change_range(state, statement)) ||
           start_anew(state, statement);
}

static bool check_open(const struct game_state *state, const struct statement *statement,
                       enum game_kind kind)
{
    const char *word = kind == GAME_GRAPH ? "graph" : "rules";
    if (!has_kind(state, kind))
        return fail_in(&state->run->scope, statement->place,
                       "this line adds to `game %s`, which is not the game here", word);
    return !state->is_ready ||
           fail_in(&state->run->scope, statement->place,
                   "the game has answered already; start another with `game %s`", word);
}

static bool check_vertices(const struct game_state *state, const struct statement *edge,
                           struct array ends)
{
    struct range range = ((const struct graph *)state->game)->implied;
    for (size_t i = 0; i < ends.count; i++) {
        uint64_t vertex = (uint64_t)ends.items[i];
        if (vertex >= range.low && vertex <= range.high)
            continue;
        if (!state->started->game.vertices.first)
            return fail_in(&state->run->scope, edge->place,
                           "there is no vertex %" PRId64 "; vertices are 0 or more", ends.items[i]);
        return fail(state->run->scope.error, GRUNDY_BAD_INPUT,
                    "there is no vertex %" PRId64 "; here they run from %" PRIu64 " to %" PRIu64,
                    ends.items[i], range.low, range.high);
    }
    return true;
}

/* Puts one end of each edge into the state's pairs. A number serves for all edges. */
static bool list_ends(struct game_state *state, const struct statement *edge, size_t side,
                      struct array ends, size_t nedges)
{
    uint64_t *pairs = buffer_reserve(&state->pairs, 2 * nedges * sizeof *pairs);
    for (size_t i = 0; pairs && i < nedges; i++)
        pairs[2 * i + side] = (uint64_t)ends.items[ends.count == nedges ? i : 0];
    return (pairs || fail_memory(state->run->scope.error)) && check_vertices(state, edge, ends);
}

static bool add_edge_pairs(struct game_state *state, const struct statement *edge)
{
    struct scope *scope = &state->run->scope;
    const struct expression *target = edge->expression->next;
    struct array from = {0};
    struct array to = {0};
    if (!evaluate_array(scope, edge->expression, &from) ||
        !list_ends(state, edge, 0, from, from.count) || !evaluate_array(scope, target, &to))
        return false;
    if (is_array(target) && to.count != from.count)
        return fail_in(scope, edge->place,
                       "an edge needs two ends, but these arrays have %zu and %zu numbers",
                       from.count, to.count);
    meter_charge(scope->meter, 40 * from.count);
    return list_ends(state, edge, 1, to, from.count) &&
           graph_add_edges((struct graph *)state->game, buffer_numbers(&state->pairs), from.count,
                           scope->error);
}

bool state_add_edge(struct game_state *state, const struct statement *edge)
{
    struct scope *scope = &state->run->scope;
    int64_t from = 0;
    struct array to = {0};
    if (!check_open(state, edge, GAME_GRAPH))
        return false;
    if (is_array(edge->expression))
        return add_edge_pairs(state, edge);
    bool added = evaluate_number(scope, edge->expression, &from) &&
                 evaluate_array(scope, edge->expression->next, &to) &&
                 check_vertices(state, edge, (struct array){&from, 1}) &&
                 check_vertices(state, edge, to) &&
                 graph_add_successors((struct graph *)state->game, (uint64_t)from,
                                      (const uint64_t *)to.items, to.count, scope->error);
    meter_charge(scope->meter, 40 * to.count);
    return added;
}

bool state_add_edges(struct game_state *state, const uint64_t *pairs, size_t nedges,
                     struct range ends, bool *is_added)
{
    struct graph *graph = (struct graph *)state->game;
    *is_added = false;
    if (nedges == 0 || !has_kind(state, GAME_GRAPH) || state->is_ready)
        return true;
    ends = (struct range){larger(ends.low, graph->implied.low),
                          smaller(ends.high, graph->implied.high)};
    *is_added = ends.low <= ends.high && range_holds_all(ends, pairs, 2 * nedges);
    return !*is_added || graph_add_edges(graph, pairs, nedges, state->run->scope.error);
}

bool state_add_move(struct game_state *state, const struct statement *move)
{
    meter_charge(&state->run->meter, MOVE_LINE_STEPS);
    return check_open(state, move, GAME_RULES) &&
           rules_add_line(state->game, move, &state->run->scope) && add_move_to_key(state, move);
}

static void hold(struct game_state *state)
{
    struct batch *batch = &state->batch;
    game_hold(state->game);
    state->is_ready = true;
    batch->game = state->game;
    batch->only_looks = state->is_draft && (state->is_borrowed || state->shelved);
    batch->style.print = state->print;
    batch->threads = state->settings->threads;
    batch->lone_need =
        game_lone_need(state->game, state->needs_value ? NEED_VALUE : need_of_print(state->print));
}

bool state_prepare(struct game_state *state, const struct statement *statement)
{
    grundy_error *error = state->run->scope.error;
    if (state->is_ready)
        return true;
    if (!state->game)
        return fail_in(&state->run->scope, statement->place,
                       "there is no game here; start one before, with a line: game NAME");
    if (has_kind(state, GAME_GRAPH)) {
        double start_seconds = machine_seconds();
        state->has_bad_graph = !graph_solve((struct graph *)state->game, error);
        if (state->has_bad_graph)
            return blame(&state->run->scope, state->started->place);
        state->table_seconds += machine_seconds() - start_seconds;
    }
    struct game *opened = state->game;
    if (has_kind(state, GAME_RULES) && take_from_shelf(state, &state->game))
        game_close(opened);
    hold(state);
    return state->print != PRINT_GRUNDY || game_can_print(state->game, state->print, error);
}

void state_borrow(struct game_state *state, const struct game_state *lender)
{
    state->game = lender->game;
    state->started = lender->started;
    state->is_borrowed = true;
    hold(state);
}
