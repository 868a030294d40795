/* The board's game: starting it, adding to its rules, and ending it. */
#include <inttypes.h>

#include "games/graph/graph.h"
#include "games/rules/rules.h"
#include "problem/board.h"

enum { GAME_STEPS = 500, MOVE_LINE_STEPS = 2000 };

static bool has_kind(const struct board *board, enum game_kind kind)
{
    return board->started && board->started->game.kind == kind;
}

static void let_go(struct board *board)
{
    if (board->is_ready)
        game_release(board->game);
    board->is_ready = false;
}

/* Each game has a budget of its own, so a loop that starts ever new ones must pay for them. */
static void charge_for(const struct board *board, struct game *game)
{
    struct run *run = board->run;
    if (board->nreads_at_start == run->nreads)
        meter_charge(&run->meter, smaller(game->nsteps, run->meter.budget / 4 * 3));
    game->nsteps = 0;
}

/* Gives up the game, for the caller to close or to use again. */
static struct game *take_game(struct board *board)
{
    struct game *game = board->is_borrowed ? NULL : board->game;
    let_go(board);
    if (game) {
        board->table_seconds += game->table_seconds;
        game->table_seconds = 0;
        charge_for(board, game);
    }
    board->game = NULL;
    board->started = NULL;
    board->is_borrowed = board->has_bad_graph = false;
    return game;
}

void board_close(struct board *board)
{
    game_close(take_game(board));
    buffer_free(&board->name);
    buffer_free(&board->next_name);
    query_free(&board->query);
    buffer_free(&board->waiting.store);
    buffer_free(&board->waiting.digits);
    board_clear(board);
}

static bool add_ranges(struct board *board, const struct amount_item *item)
{
    struct scope *scope = &board->run->scope;
    struct array lows = {0};
    int64_t last = 0;
    bool added = evaluate_array(scope, item->low, &lows) &&
                 (!item->high || evaluate_number(scope, item->high, &last));
    struct range *ranges =
        added ? buffer_reserve(&board->next_name, lows.count * sizeof *ranges) : NULL;
    added = added && (ranges || fail_memory(scope->error));
    int64_t signs = 0;
    for (size_t i = 0; ranges && i < lows.count; i++) {
        int64_t high = item->high ? last : lows.items[i];
        ranges[i] = (struct range){(uint64_t)lows.items[i], (uint64_t)high};
        signs |= lows.items[i] | high;
        board->next_name.nbytes += sizeof *ranges;
    }
    return added &&
           (signs >= 0 || fail_in(scope, item->low->place, "a number of this GAME is below 0"));
}

static bool spell_name(struct board *board, const struct statement *statement, bool as_ranges)
{
    struct scope *scope = &board->run->scope;
    board->next_name.nbytes = 0;
    if (!as_ranges)
        return text_fill(scope, statement->game.text.parts, ',', &board->next_name) &&
               (buffer_append(&board->next_name, "", 1) || fail_memory(scope->error));
    for (const struct amount_item *item = statement->game.amounts; item; item = item->next)
        if (!add_ranges(board, item))
            return false;
    return true;
}

static const struct settings *settings_for(const struct board *board, const struct game_line *line,
                                           struct settings *own)
{
    if (!line->misere && !line->draws)
        return board->settings;
    *own = *board->settings;
    own->misere |= line->misere;
    own->draws |= line->draws;
    return own;
}

static bool is_same_game(const struct board *board, const struct statement *statement)
{
    return board->started == statement && board->name.nbytes == board->next_name.nbytes &&
           (!board->name.nbytes ||
            !memcmp(board->name.bytes, board->next_name.bytes, board->name.nbytes));
}

static struct game *open_named(struct board *board, const struct statement *statement,
                               struct game *old, const struct settings *settings)
{
    const struct problem *problem = board->run->problem;
    const struct ranges_opener *opener = problem->openers[statement->index];
    struct buffer name = board->next_name;
    board->next_name = board->name;
    board->name = name;
    game_close(old);
    if (opener)
        return opener->open((const void *)name.bytes, name.nbytes / sizeof(struct range), settings,
                            board->run->scope.error);
    return problem->games.open(name.bytes, problem->program->name, settings,
                               board->run->scope.error);
}

static struct game *open_graph(struct board *board, const struct sweep *vertices, struct game *old,
                               const struct settings *settings)
{
    struct scope *scope = &board->run->scope;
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

static __attribute__((noinline)) bool start_anew(struct board *board,
                                                 const struct statement *statement)
{
    const struct game_line *line = &statement->game;
    if (line->kind == GAME_NAMED) {
        if (!spell_name(board, statement, board->run->problem->openers[statement->index]))
            return false;
        if (is_same_game(board, statement))
            return true;
    }
    bool may_reuse = board->started == statement && line->kind != GAME_RULES;
    struct game *old = take_game(board);
    if (!may_reuse) {
        game_close(old);
        old = NULL;
    }
    struct settings own;
    const struct settings *settings = settings_for(board, line, &own);
    board->game = line->kind == GAME_NAMED   ? open_named(board, statement, old, settings)
                  : line->kind == GAME_GRAPH ? open_graph(board, &line->vertices, old, settings)
                                             : rules_open(NULL, settings, board->run->scope.error);
    board->started = board->game ? statement : NULL;
    board->nreads_at_start = board->run->nreads;
    meter_charge(&board->run->meter, GAME_STEPS + 20 * board->name.nbytes);
    return board->game || blame(&board->run->scope, statement->place);
}

/* The shortcut for a file with a game on each line. Any fault is met again the long way. */
static bool change_range(struct board *board, const struct statement *statement)
{
    const struct ranges_opener *opener = board->run->problem->openers[statement->index];
    const struct amount_item *item = statement->game.amounts;
    int64_t low = 0;
    int64_t high = 0;
    bool is_changed = opener && item->high && !item->next &&
                      evaluate_number(&board->run->scope, item->low, &low) &&
                      evaluate_number(&board->run->scope, item->high, &high) && (low | high) >= 0 &&
                      opener->change(board->game, (struct range){(uint64_t)low, (uint64_t)high});
    board->name.nbytes = is_changed ? 0 : board->name.nbytes;
    return is_changed;
}

bool board_start(struct board *board, const struct statement *statement)
{
    return (board->started == statement && change_range(board, statement)) ||
           start_anew(board, statement);
}

static bool check_open(const struct board *board, const struct statement *statement,
                       enum game_kind kind)
{
    const char *word = kind == GAME_GRAPH ? "graph" : "rules";
    if (!has_kind(board, kind))
        return fail_in(&board->run->scope, statement->place,
                       "this line adds to `game %s`, which is not the game here", word);
    return !board->is_ready ||
           fail_in(&board->run->scope, statement->place,
                   "the game has answered already; start another with `game %s`", word);
}

static bool check_vertices(const struct board *board, const struct statement *edge,
                           struct array ends)
{
    struct range range = ((const struct graph *)board->game)->implied;
    for (size_t i = 0; i < ends.count; i++) {
        uint64_t vertex = (uint64_t)ends.items[i];
        if (vertex >= range.low && vertex <= range.high)
            continue;
        if (!board->started->game.vertices.first)
            return fail_in(&board->run->scope, edge->place,
                           "there is no vertex %" PRId64 "; vertices are 0 or more", ends.items[i]);
        return fail(board->run->scope.error, GRUNDY_BAD_INPUT,
                    "there is no vertex %" PRId64 "; here they run from %" PRIu64 " to %" PRIu64,
                    ends.items[i], range.low, range.high);
    }
    return true;
}

bool board_add_edge(struct board *board, const struct statement *edge)
{
    struct scope *scope = &board->run->scope;
    const struct expression *target = edge->expression->next;
    int64_t from = 0;
    struct array to = {0};
    bool added =
        check_open(board, edge, GAME_GRAPH) && evaluate_number(scope, edge->expression, &from) &&
        evaluate_array(scope, target, &to) &&
        check_vertices(board, edge, (struct array){&from, 1}) && check_vertices(board, edge, to) &&
        graph_add_successors((struct graph *)board->game, (uint64_t)from,
                             (const uint64_t *)to.items, to.count, scope->error);
    meter_charge(scope->meter, 40 * to.count);
    return added;
}

bool board_add_edges(struct board *board, const uint64_t *pairs, size_t nedges, struct range ends,
                     bool *is_added)
{
    struct graph *graph = (struct graph *)board->game;
    *is_added = false;
    if (nedges == 0 || !has_kind(board, GAME_GRAPH) || board->is_ready)
        return true;
    ends = (struct range){larger(ends.low, graph->implied.low),
                          smaller(ends.high, graph->implied.high)};
    *is_added = ends.low <= ends.high && range_holds_all(ends, pairs, 2 * nedges);
    return !*is_added || graph_add_edges(graph, pairs, nedges, board->run->scope.error);
}

bool board_add_move(struct board *board, const struct statement *move)
{
    meter_charge(&board->run->meter, MOVE_LINE_STEPS);
    return check_open(board, move, GAME_RULES) &&
           rules_add_line(board->game, move, &board->run->scope);
}

static void hold(struct board *board)
{
    struct batch *batch = &board->batch;
    game_hold(board->game);
    board->is_ready = true;
    batch->game = board->game;
    batch->style.print = board->print;
    batch->threads = board->settings->threads;
    batch->lone_need =
        game_lone_need(board->game, board->needs_value ? NEED_VALUE : need_of_print(board->print));
}

bool board_prepare(struct board *board, const struct statement *statement)
{
    grundy_error *error = board->run->scope.error;
    if (board->is_ready)
        return true;
    if (!board->game)
        return fail_in(&board->run->scope, statement->place,
                       "there is no game here; start one before, with a line: game NAME");
    if (has_kind(board, GAME_GRAPH)) {
        double start_seconds = machine_seconds();
        board->has_bad_graph = !graph_solve((struct graph *)board->game, error);
        if (board->has_bad_graph)
            return blame(&board->run->scope, board->started->place);
        board->table_seconds += machine_seconds() - start_seconds;
    }
    hold(board);
    return board->print != PRINT_GRUNDY || game_can_print(board->game, board->print, error);
}

void board_borrow(struct board *board, const struct board *lender)
{
    board->game = lender->game;
    board->started = lender->started;
    board->is_borrowed = true;
    hold(board);
}

bool board_check_graph(struct board *board)
{
    return !has_kind(board, GAME_GRAPH) || board_prepare(board, board->started);
}
