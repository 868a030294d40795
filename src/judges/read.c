/* A count here only says how long to go on reading. It never decides an allocation. */
#include "judges/judge.h"

#include <inttypes.h>

#include "batch/cases.h"
#include "batch/query_read.h"
#include "games/graph/graph.h"
#include "games/subtraction/subtraction.h"

struct judge_input {
    enum judge_kind kind;
    struct style style;
    struct graph *graph; /* serves one case after another */
    struct query query;

    struct evaluation *evaluation;
    struct stream *numbers;
    struct token token; /* the last number, or the end */
    struct batch batch; /* of the case being read */
    grundy_error *error;
};

static bool next_or_end(struct judge_input *input)
{
    return stream_take(input->numbers, &input->token, input->error) &&
           refuse_large(&input->token, input->error);
}

static bool at_end(const struct judge_input *input)
{
    return input->token.kind == TOKEN_END;
}

static bool next(struct judge_input *input, const char *what, uint64_t *number)
{
    if (!next_or_end(input))
        return false;
    *number = input->token.number;
    return !at_end(input) || fail_at(input->error, input->token.place,
                                     "the input ends where %s should be; complete the file, or "
                                     "correct its counts",
                                     what);
}

static bool next_vertex(struct judge_input *input, uint64_t *vertex)
{
    struct range vertices = input->graph->implied;
    return next(input, "an edge's vertex", vertex) &&
           ((*vertex >= vertices.low && *vertex <= vertices.high) ||
            fail_at(input->error, stream_place(input->numbers),
                    "there is no vertex %" PRIu64 "; here they run from %" PRIu64 " to %" PRIu64,
                    *vertex, vertices.low, vertices.high));
}

/* How many of the next numbers, up to `most`, are ready and sure to be vertices. */
static size_t ready_vertices(struct judge_input *input, uint64_t most)
{
    size_t count = smaller(stream_ready(input->numbers), most);
    return range_holds_all(input->graph->implied, input->numbers->next, count) ? count : 0;
}

static void end_case(struct judge_input *input)
{
    struct game *game = input->batch.game;
    if (!game)
        return;
    input->evaluation->record->table_seconds += game->table_seconds;
    game_release(game);
    if (!input->graph)
        game_close(game);
    input->batch.game = NULL;
}

static bool begin_queries(struct judge_input *input, struct game *game)
{
    if (!game)
        return false;
    input->batch = batch_of(game, &input->style, END_BY_COUNT, input->evaluation->settings);
    game_hold(game);
    return game_can_print(game, input->style.print, input->error);
}

static bool read_set(struct judge_input *input, uint64_t namounts)
{
    struct amounts amounts = {0};
    for (uint64_t amount = 0; namounts > 0; namounts--) {
        if (!next(input, "an amount", &amount) ||
            !(amounts_add(&amounts, (struct range){amount, amount}, input->error) ||
              error_place(input->error, stream_place(input->numbers)))) {
            buffer_free(&amounts.ranges);
            return false;
        }
    }
    return begin_queries(
        input, subtraction_open(&amounts, NULL, input->evaluation->settings, input->error));
}

static bool begin_graph(struct judge_input *input, uint64_t first, uint64_t nvertices)
{
    if (input->graph)
        graph_clear(input->graph);
    else if (!(input->graph = graph_open(input->evaluation->settings, input->error)))
        return false;
    if (nvertices > 0)
        input->graph->implied = (struct range){first, first + (nvertices - 1)};
    return true;
}

static bool finish_graph(struct judge_input *input, struct place start)
{
    double start_seconds = machine_seconds();
    if (!graph_solve(input->graph, input->error))
        return error_place(input->error, start);
    input->graph->game.table_seconds = machine_seconds() - start_seconds;
    return begin_queries(input, &input->graph->game);
}

/* The count has just been read. */
static bool answer_query(struct judge_input *input, uint64_t count)
{
    struct sink *sink = &input->evaluation->sink;
    uint64_t line = sink->comparer ? stream_place(input->numbers).line : 0;
    if (count >= LEAST_STAND_IN)
        return fail_large_count(stream_place(input->numbers), input->error);
    query_clear(&input->query);
    if (!query_read(&input->query, &input->batch, input->numbers, count, true, input->error))
        return false;
    input->batch.style = input->style;
    return query_answer(&input->query, &input->batch, sink, line, (struct place){line, 1},
                        input->error);
}

/* The file's last query may be huge. */
static bool answer_last_query(struct judge_input *input, struct token count)
{
    struct cursor *cursor = input->numbers->cursor;
    struct assembler *assembler =
        assembler_open(&input->batch, &cursor->lexer, &input->evaluation->sink, input->error);
    stream_hand_back(input->numbers);
    bool answered = assembler && assembler_take(assembler, &count, input->error);
    game_release(input->batch.game);
    if (answered) {
        assembler_allow_one(assembler,
                            "text after the last case; remove it, or correct the counts");
        answered = pipeline_run(cursor, assembler, input->evaluation, input->error);
    }
    game_hold(input->batch.game);
    assembler_close(assembler);
    return answered;
}

static struct token placed_token(struct judge_input *input)
{
    input->token.place = stream_place(input->numbers);
    return input->token;
}

static bool read_set_nim(struct judge_input *input)
{
    uint64_t count = 0;
    return next(input, "the number of amounts", &count) && read_set(input, count) &&
           next(input, "the number of heaps", &count) &&
           answer_last_query(input, placed_token(input));
}

static bool read_edges(struct judge_input *input, uint64_t nedges)
{
    for (uint64_t pair[2], count = 0; nedges > 0; nedges -= larger(count, 1)) {
        count = ready_vertices(input, saturating_multiply(2, nedges)) / 2;
        if (count > 0 ? !graph_add_edges(input->graph, stream_take_run(input->numbers, 2 * count),
                                         count, input->error)
                      : !(next_vertex(input, pair) && next_vertex(input, pair + 1) &&
                          graph_add_edges(input->graph, pair, 1, input->error)))
            return false;
    }
    return true;
}

static bool read_dag(struct judge_input *input)
{
    uint64_t nvertices = 0;
    uint64_t nedges = 0;
    uint64_t ntokens = 0;
    if (!next(input, "N, the number of vertices,", &nvertices) ||
        !next(input, "M, the number of edges,", &nedges) ||
        !next(input, "K, the number of tokens,", &ntokens))
        return false;
    const struct token count = placed_token(input);
    return begin_graph(input, 1, nvertices) && read_edges(input, nedges) &&
           finish_graph(input, (struct place){count.place.line, 1}) &&
           answer_last_query(input, count);
}

static bool read_s_nim_case(struct judge_input *input, uint64_t namounts)
{
    struct sink *sink = &input->evaluation->sink;
    bool in_letters = input->style.print == PRINT_OUTCOME;

    uint64_t nqueries = 0;
    bool answered = read_set(input, namounts) && next(input, "the number of positions", &nqueries);
    for (uint64_t count = 0; answered && nqueries > 0; nqueries--)
        answered = next(input, "a position", &count) && answer_query(input, count);
    if (!answered && in_letters)
        sink_drop_open_line(sink);
    return answered && (!in_letters || sink_end_line(sink, input->error));
}

static bool read_successors(struct judge_input *input, uint64_t from, uint64_t degree)
{
    for (uint64_t to = 0, count = 0; degree > 0; degree -= larger(count, 1)) {
        count = ready_vertices(input, degree);
        if (count > 0
                ? !graph_add_successors(input->graph, from, stream_take_run(input->numbers, count),
                                        count, input->error)
                : !(next_vertex(input, &to) &&
                    graph_add_edge(input->graph, from, to, input->error)))
            return false;
    }
    return true;
}

static bool read_chess_case(struct judge_input *input, uint64_t nvertices)
{
    const struct place start = stream_place(input->numbers);
    bool read = begin_graph(input, 0, nvertices);
    uint64_t count = 0;
    for (uint64_t from = 0; read && from < nvertices; from++)
        read = next(input, "a vertex's out-degree", &count) && read_successors(input, from, count);
    read = read && finish_graph(input, start);
    while (read && (read = next(input, "a query or the closing 0", &count)) && count > 0)
        read = answer_query(input, count);
    return read;
}

/* Its first number has just been read. */
static bool read_case(struct judge_input *input)
{
    bool read = (input->kind == JUDGE_S_NIM ? read_s_nim_case
                                            : read_chess_case)(input, input->token.number);
    end_case(input);
    return read;
}

static bool skim_count(struct stream *numbers, uint64_t *count)
{
    *count = stream_ready(numbers) ? *numbers->next : 0;
    return stream_ready(numbers) && stream_skip(numbers, 1);
}

static bool skim_lists(struct stream *numbers, uint64_t nlists)
{
    for (uint64_t count = 0; nlists > 0; nlists--)
        if (!skim_count(numbers, &count) || !stream_skip(numbers, count))
            return false;
    return true;
}

static bool skim_case(void *reader, struct stream *numbers)
{
    uint64_t count = 0;
    if (((const struct judge_input *)reader)->kind == JUDGE_S_NIM)
        return skim_count(numbers, &count) && count > 0 && stream_skip(numbers, count) &&
               skim_count(numbers, &count) && skim_lists(numbers, count);
    bool skimmed = skim_count(numbers, &count) && skim_lists(numbers, count);
    while (skimmed && (skimmed = skim_count(numbers, &count)) && count > 0)
        skimmed = stream_skip(numbers, count);
    return skimmed;
}

static bool answer_cases(void *reader, struct stream *numbers, struct evaluation *evaluation,
                         uint64_t ncases, grundy_error *error)
{
    struct judge_input *input = reader;
    input->numbers = numbers;
    input->evaluation = evaluation;
    input->error = error;
    for (; ncases > 0; ncases--)
        if (!next_or_end(input) || !read_case(input))
            return false;
    return true;
}

static bool copy_input(void *to, const void *from)
{
    ((struct judge_input *)to)->kind = ((const struct judge_input *)from)->kind;
    ((struct judge_input *)to)->style = ((const struct judge_input *)from)->style;
    return true;
}

static void free_input(void *reader)
{
    struct judge_input *input = reader;
    game_close(input->graph ? &input->graph->game : NULL);
    query_free(&input->query);
}

static bool read_cases(struct judge_input *input, const char *first)
{
    static const struct case_format format = {sizeof *input, copy_input, skim_case, answer_cases,
                                              free_input};
    struct cases cases = {0};
    uint64_t count = 0;
    bool read = next(input, first, &count);
    while (read && !at_end(input) && (input->token.number > 0 || input->kind != JUDGE_S_NIM))
        read = read_case(input) &&
               cases_answer_ready(&cases, &format, input, input->numbers, input->evaluation,
                                  input->error) &&
               next_or_end(input);
    cases_free(&cases);
    return read;
}

static bool read_s_nim(struct judge_input *input)
{
    struct style *style = &input->style;
    for (size_t i = 0; i < 2 && style->print == PRINT_OUTCOME; i++)
        style->words[i][--style->word_nbytes[i]] = 0;
    return read_cases(input, "the number of amounts") && next_or_end(input) &&
           (at_end(input) || fail_at(input->error, stream_place(input->numbers),
                                     "text after the closing 0; remove it, or correct the counts"));
}

static bool read_chess_game(struct judge_input *input)
{
    return read_cases(input, "the number of vertices");
}

static bool read_file(struct stream *numbers, void *context, grundy_error *error)
{
    static bool (*const readers[])(struct judge_input *) = {[JUDGE_SET_NIM] = read_set_nim,
                                                            [JUDGE_S_NIM] = read_s_nim,
                                                            [JUDGE_DAG] = read_dag,
                                                            [JUDGE_CHESS_GAME] = read_chess_game};
    struct judge_input *input = context;
    input->numbers = numbers;
    input->error = error;
    bool evaluated = readers[input->kind](input);
    end_case(input);
    free_input(input);
    return evaluated;
}

bool judge_evaluate(const struct problem *problem, struct evaluation *evaluation,
                    struct cursor *cursor, grundy_error *error)
{
    const struct judge *judge = (const struct judge *)problem;
    struct judge_input input = {.kind = judge->kind,
                                .style = style_of(evaluation->settings, judge->win, judge->loss),
                                .evaluation = evaluation};
    return stream_run(cursor, evaluation->settings, evaluation->record, read_file, &input, error);
}
