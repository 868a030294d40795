/*
 * Under overrides, the writer of query files makes the positions `values[heaps]`. It knows --size
 * and --digits, runs on all threads, and holds no position in memory.
 */

#include "gen/gen.h"
#include "problem/generate/generator.h"
#include "problem/generate/overrides.h"

enum { MAX_HELD_HEAPS = 1000000, CLOSING_NBYTES = 3 };

bool positions_are_streamed(const struct gen_request *request)
{
    bool is_filled =
        chosen_number(request->fill, FILL_RANDOM) != FILL_RANDOM || request_is_planned(request);
    return overrides_are_given(request) &&
           (!(is_filled || request->scale.given) || request->size_nbytes.given ||
            request->digits.given || request->values.range.high > INT64_MAX ||
            request->heaps.range.high > MAX_HELD_HEAPS);
}

static struct choice filled(const struct generator *generator, struct range range)
{
    range.high = smaller(range.high, saturating_add(range.low, generator->chooser.scale));
    range.low = generator->chooser.fill == FILL_MAX ? range.high : range.low;
    range.high = generator->chooser.fill == FILL_MIN ? range.low : range.high;
    return (struct choice){true, range};
}

static bool choose_range(struct generator *generator, const struct field *field,
                         struct choice *choice)
{
    struct bounds bounds;
    if (!generator_bounds(generator, field, &bounds))
        return false;
    if (bounds.low.small > bounds.high.small)
        return fail_unmet(generator, field->place, "a range with a number in it for this field");
    struct range range = {(uint64_t)bounds.low.small, (uint64_t)bounds.high.small};
    /* Bounds stop at 2^63, and --values does not. */
    *choice = filled(generator, choice->given && range.high == INT64_MAX ? choice->range : range);
    return true;
}

/* The request, with the ranges that the fields have here. */
static bool choose_ranges(struct generator *generator, const struct statement *read,
                          struct gen_request *request)
{
    const struct field *values = last_field(read);
    uint64_t count = 0;
    if (generator->chooser.fill == FILL_EDGES)
        return fail(
            generator->run.scope.error, GRUNDY_BAD_ARGUMENT,
            "--fill edges is for up to 10^6 --heaps below 2^63, with no --size or --digits");
    if (request->digits.given)
        request->digits = filled(generator, request->digits.range);
    if (!choose_range(generator, values, &request->values))
        return false;
    if (read->fields != values)
        return choose_range(generator, read->fields, &request->heaps);
    bool is_counted = count_items(&generator->run, values, &count);
    request->heaps = (struct choice){true, {count, count}};
    return is_counted;
}

/* What is left of this case's share of --size. */
static uint64_t room_left(const struct generator *generator, const struct gen_request *request)
{
    const struct buffer *text = &generator->text;
    uint64_t share = request->size_nbytes.range.low / chosen_number(request->cases, 1);
    uint64_t used = text->nbytes + decimal_length(share) + CLOSING_NBYTES;
    for (size_t i = 0; request->crlf && i < text->nbytes; i++)
        used += text->bytes[i] == '\n';
    return share - smaller(share, used);
}

/* The count that --size decides stands in the text as one digit. */
static bool correct_count(struct generator *generator, uint64_t count)
{
    struct buffer *text = &generator->text;
    if (!generator->count_end)
        return true;
    size_t nmore = decimal_length(count) - 1;
    char digits[DECIMAL_MAX_DIGITS + 1];
    if (!buffer_reserve(text, nmore))
        return fail_memory(generator->run.scope.error);
    char *end = text->bytes + generator->count_end;
    memmove(end + nmore, end, text->nbytes - generator->count_end);
    memcpy(end - 1, digits, (size_t)(decimal_put(digits, count) - digits));
    text->nbytes += nmore;
    return true;
}

/* Settles the counts, and makes sure that the game has the outcomes. It writes nothing. */
static bool plan(struct generator *generator, struct query_writer *writer,
                 const struct gen_request *request, uint64_t *count)
{
    grundy_error *error = generator->run.scope.error;
    if (!request->size_nbytes.given)
        return queries_rehearse(writer, *count, error);
    uint64_t room = room_left(generator, request);
    if (writer->count_style != NO_COUNT)
        return gen_count_queries(writer, request, room, false, count, error) &&
               correct_count(generator, *count);
    uint64_t nheaps = 0;
    if (!queries_heaps_fitting(writer, room, &nheaps, error))
        return false;
    writer->source.counts = (struct range){nheaps, nheaps};
    return queries_rehearse(writer, 1, error) && correct_count(generator, nheaps);
}

static bool write_all(struct generator *generator, const struct query_writer *writer,
                      uint64_t count)
{
    grundy_error *error = generator->run.scope.error;
    generator->nstreams++;
    if (writer->count_style == NO_COUNT && writer->source.counts.high == 0)
        return buffer_append(&generator->text, "\n", 1) || fail_memory(error);
    return generator_flush(generator) && queries_write(writer, count, error);
}

/* If the rules are drawn again, the queries keep their outcomes, or --losing would lean. */
bool stream_positions(struct generator *generator, const struct statement *read, uint64_t count)
{
    struct gen_request request = generator->settings->gen;
    grundy_error *error = generator->run.scope.error;
    struct query_writer writer = {0};
    if (!choose_ranges(generator, read, &request) || !state_prepare(&generator->state, read))
        return false;
    struct game *game = generator->state.game;
    struct random random = random_branch(gen_random(&request), generator->nstreams);
    game_release(game);
    bool is_ready = gen_prepare(&writer, game, &request, random, generator->sink, error);
    writer.count_style = read->fields->next ? COUNT_ON_SAME_LINE : NO_COUNT;
    bool is_planned = is_ready && plan(generator, &writer, &request, &count);
    bool written = is_planned && write_all(generator, &writer, count);
    game_hold(game);
    buffer_free(&writer.components);
    if (is_planned || !is_ready || error->status != GRUNDY_BAD_ARGUMENT || !writer.source.steer)
        return written;
    meter_charge(&generator->waste, CHOICE_STEPS * careful_query_max_work(&writer.source));
    return fail_unmet(generator, read->place,
                      "a position with the outcome that --losing asks for, in these sizes");
}
