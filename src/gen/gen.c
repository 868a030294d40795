#include "gen/gen.h"

#include "batch/layout.h"

/* Part of the promise that a seed's bytes never change. */
enum {
    DEFAULT_QUERIES = 10,
    DEFAULT_MAX_COUNTER = 14,
    DEFAULT_MAX_HEAP = 10000,
    DEFAULT_MAX_HEAPS = 10
};

#define MAX_GENERATED UINT64_C(1000000000000)

static bool refuse(grundy_error *error, const char *message)
{
    return fail(error, GRUNDY_BAD_ARGUMENT, "%s", message);
}

bool gen_check_request(const struct gen_request *request, grundy_error *error)
{
    if (request->queries.given && request->size_nbytes.given)
        return refuse(error, "--queries and --size both say how much to make; give one of them");
    if (request->values.given && request->digits.given)
        return refuse(error,
                      "--values and --digits both say how to draw numbers; give one of them");
    if (request->digits.given && request->digits.range.low == 0)
        return refuse(error, "a number has at least one digit; start --digits at 1");
    if (larger(request->digits.range.high, request->heaps.range.high) > MAX_GENERATED ||
        request->queries.range.low >= LEAST_STAND_IN)
        return refuse(error, "--digits and --heaps go up to 10^12, and --queries to 2^63 - 1");
    return true;
}

static bool choose_among_listed(struct query_writer *writer, const struct game *game,
                                const struct gen_request *request, grundy_error *error)
{
    struct buffer *listed = &writer->components;
    if (request->digits.given)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "each number must be a %s of this game; choose among them with --values",
                    *game->columns);
    if (!game->class->list_components(game, chosen(request->values, 0, UINT64_MAX), listed))
        return fail_memory(error);
    draw_init(&writer->source.draw, (struct range){0, buffer_count(listed) - 1}, false,
              buffer_numbers(listed));
    return listed->nbytes > 0 ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "there is no %s to draw from; check the rules and --values", *game->columns);
}

static bool choose_draw(struct query_writer *writer, const struct game *game,
                        const struct gen_request *request, grundy_error *error)
{
    if (game->class->list_components)
        return choose_among_listed(writer, game, request, error);
    uint64_t high = game_has_sums(game) ? DEFAULT_MAX_HEAP : DEFAULT_MAX_COUNTER;
    bool by_length = request->digits.given;
    draw_init(&writer->source.draw,
              by_length ? request->digits.range : chosen(request->values, 0, high), by_length,
              NULL);
    return true;
}

bool gen_prepare(struct query_writer *writer, struct game *game, const struct gen_request *request,
                 struct random random, struct sink *sink, grundy_error *error)
{
    *writer = (struct query_writer){
        .source = {.game = game,
                   .random = random,
                   .counts = game_has_sums(game) ? chosen(request->heaps, 1, DEFAULT_MAX_HEAPS)
                                                 : (struct range){1, 1},
                   .steer = request->losing_ppb.given,
                   .losing_ppb = request->losing_ppb.range.low},
        .crlf = request->crlf,
        .threads = game->settings.threads,
        .sink = sink};
    if (request->heaps.given && !game_has_sums(game))
        return refuse(error, "this game's positions have a fixed size; leave out --heaps");
    return choose_draw(writer, game, request, error) &&
           query_source_prepare(&writer->source, error);
}

bool gen_count_queries(const struct query_writer *writer, const struct gen_request *request,
                       uint64_t size_nbytes, bool with_total, uint64_t *nqueries,
                       grundy_error *error)
{
    *nqueries = chosen_number(request->queries, DEFAULT_QUERIES);
    return !request->size_nbytes.given ||
           (queries_fitting(writer, size_nbytes, with_total, nqueries, error) &&
            (*nqueries > 0 || refuse(error, "not even one query fits in this --size; raise it")));
}

/* Fits the number of heaps to the layout. */
static bool check_heaps(struct gen_request *request, const struct game *game, struct layout layout,
                        grundy_error *error)
{
    if (!game_has_sums(game))
        return layout_suits(layout, game_has_sums(game), error);
    struct range heaps = chosen(request->heaps, 1, 1);
    if (layout.end == END_BY_LINE && heaps.low == 0)
        return refuse(error, "a line without heaps is no query; start --heaps at 1, or use "
                             "--layout counted");
    if (layout.end != END_BY_WIDTH)
        return true;
    request->heaps = (struct choice){true, heaps};
    return (heaps.low == 1 && heaps.high == 1) ||
           refuse(error, "in t-flow a position is one heap; leave out --heaps, or use t-counted");
}

static bool write_layout(struct query_writer *writer, const struct gen_request *request,
                         struct layout layout, grundy_error *error)
{
    const struct game *game = writer->source.game;
    writer->count_style = layout.end == END_BY_COUNT ? COUNT_ON_OWN_LINE : NO_COUNT;
    writer->source.avoid_count = game->width == 1 && !layout.has_total && layout.end == END_BY_LINE;
    if (game->settings.layout == LAYOUT_AUTO && writer->source.counts.high == 1 && game->width == 1)
        observer_note(
            &game->settings.observer,
            "a lone first number could be a count, so read this file with --layout lines");

    uint64_t nqueries = 0;
    return gen_count_queries(writer, request, request->size_nbytes.range.low, layout.has_total,
                             &nqueries, error) &&
           queries_write_line(writer, &nqueries, layout.has_total, error) &&
           queries_write(writer, nqueries, error);
}

bool gen_query_file(struct game *game, struct gen_request request, enum layout_kind kind,
                    struct sink *sink, grundy_error *error)
{
    if (request.cases.given || request.set_size.given || request.amounts.given ||
        request.vertices.given || request.edges.given)
        return refuse(error, "this game has its rules already; --cases, --set-size, --amounts, "
                             "--vertices and --edges are for the judge: formats");
    struct layout layout =
        layout_of(kind == LAYOUT_AUTO && game->width > 1 ? LAYOUT_T_LINES : kind);
    struct query_writer writer = {0};
    bool written = check_heaps(&request, game, layout, error) &&
                   gen_prepare(&writer, game, &request, gen_random(&request), sink, error) &&
                   write_layout(&writer, &request, layout, error);
    buffer_free(&writer.components);
    return written;
}
