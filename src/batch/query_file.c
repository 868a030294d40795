#include "batch/query_file.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>

#include "text/head/header.h"
#include "text/head/titles.h"

/* Part of a file that has a query per line. Shards begin and end where lines do. */
struct shard {
    FILE *stream;
    uint64_t origin, start; /* where the input begins in the file, and where the shard does */
    uint64_t file_end;
};

/* Moves *offset on to the start of a line, or to the end of the file. */
static bool find_line_start(FILE *stream, uint64_t *offset)
{
    assert(*offset > 0);
    if (fseeko(stream, (off_t)*offset - 1, SEEK_SET) != 0)
        return false;
    for (int before = getc_unlocked(stream), c = 0; (c = getc_unlocked(stream)) != EOF;
         before = c, ++*offset)
        if (before == '\n' || (before == '\r' && c != '\n'))
            break;
    return !ferror(stream);
}

static bool find_boundary(FILE *stream, struct range body, uint64_t index, uint64_t nshards,
                          uint64_t *offset)
{
    *offset = body.low + (uint64_t)((uint128)(body.high - body.low) * index / nshards);
    return *offset == body.low || find_line_start(stream, offset);
}

static bool shard_suits(const struct reader *reader, struct layout layout, grundy_error *error)
{
    if (!reader->regular)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s is not a regular file, so it has no shards; name the file itself, or "
                    "leave out --shard",
                    reader->source.name);
    return layout.end == END_BY_LINE ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--shard needs a query per line, in the layout lines or t-lines; leave it out");
}

/* Confines the cursor to the shard, and turns the file's opening into the shard's. */
static bool shard_enter(struct shard *shard, struct cursor *cursor, struct opening *opening,
                        const struct settings *settings, grundy_error *error)
{
    const struct reader *reader = &cursor->reader;
    *shard = (struct shard){reader->source.stream, reader->origin, reader->origin, reader->end};
    if (!shard_suits(reader, opening->layout, error) ||
        !opening_clear_doubt(opening, cursor, error))
        return false;
    struct range body = {shard->origin + opening->body_offset, reader->end};
    opening_free(opening);
    /* Only a shard that is the whole file can count the queries. */
    *opening = (struct opening){.layout = opening->layout,
                                .total = settings->nshards == 1 ? opening->total : NO_LIMIT};
    if (reader->end == UINT64_MAX)
        return cursor->lexer.offset == 0 ||
               fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s has no known size, so it has no shards; leave out --shard",
                    reader->source.name);
    uint64_t end = 0;
    if (!find_boundary(shard->stream, body, settings->shard - 1, settings->nshards,
                       &shard->start) ||
        !find_boundary(shard->stream, body, settings->shard, settings->nshards, &end))
        return fail_system(error, errno, "read", reader->source.name);
    return cursor_confine(cursor, shard->start, end, error);
}

/* Turns its line in the shard into its line in the file, and returns false. Only an error is worth
 * reading all that lies before the shard. */
static bool shard_place_error(const struct shard *shard, grundy_error *error)
{
    if (error->line == 0 || fseeko(shard->stream, (off_t)shard->origin, SEEK_SET) != 0)
        return false;
    int before = 0;
    for (uint64_t offset = shard->origin; offset < shard->start; offset++) {
        int c = getc_unlocked(shard->stream);
        error->line += c == '\r' || (c == '\n' && before != '\r');
        before = c;
    }
    return false;
}

struct syntax query_file_syntax(const struct settings *settings)
{
    return (struct syntax){.any_whitespace = layout_of(settings->layout).end != END_BY_LINE};
}

static struct head_wishes wishes_of(const struct game *game, const struct settings *settings)
{
    struct layout layout = layout_of(settings->layout);
    return (struct head_wishes){.kind = layout.end == END_BY_LINE ? HEAD_OF_QUERIES : HEAD_OF_RULES,
                                .columns = *settings->columns ? settings->columns : NULL,
                                .header = settings->header,
                                .total = layout.has_total                  ? TOTAL_ALWAYS
                                         : settings->layout == LAYOUT_AUTO ? TOTAL_MAYBE
                                                                           : TOTAL_NEVER,
                                .counters = game->columns,
                                .ncounters = game->width};
}

static bool check_chosen_width(const struct game *game, const struct head *head,
                               grundy_error *error)
{
    const struct chosen_columns *chosen = &head->table.chosen;
    uint64_t count = 0;
    for (unsigned i = 0; i < chosen->count; i++)
        count = saturating_add(count,
                               saturating_add(chosen->ranges[i].high - chosen->ranges[i].low, 1));
    return game_has_sums(game) || count == 0 || count == game->width || count > INT64_MAX ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--columns picks %" PRIu64 ", but a position of this game has %u number%s", count,
                game->width, game->width == 1 ? "" : "s");
}

static bool note_last_zeros(struct sink *sink, const struct cursor *cursor, grundy_error *error)
{
    if (!sink_flush_lines(sink, error))
        return false;
    observer_note(&cursor->observer,
                  "%s: the last query is all zeros, and is answered like any other; to end the "
                  "input there, give its numbers to --until",
                  cursor->reader.source.name);
    return true;
}

/* `shard` is NULL for a whole file. */
static bool run_queries(struct evaluation *evaluation, const struct batch *batch,
                        struct cursor *cursor, const struct opening *opening,
                        const struct shard *shard, grundy_error *error)
{
    struct assembler *assembler = assembler_open(batch, &cursor->lexer, &evaluation->sink, error);
    game_hold(batch->game);
    bool evaluated = assembler && pipeline_warm_up(cursor, batch, error) &&
                     assembler_begin(assembler, opening, error);
    game_release(batch->game);
    evaluated = evaluated && pipeline_run(cursor, assembler, evaluation, error);
    bool is_last = !shard || cursor->reader.end == shard->file_end;
    /* Later shards cannot know that the input has ended, so this one sees that they are empty. */
    if (evaluated && !is_last && assembler_has_ended(assembler))
        evaluated = cursor_extend(cursor, shard->file_end, error) &&
                    pipeline_run(cursor, assembler, evaluation, error);
    if (evaluated && is_last && !batch->until.count && !batch->until.is_eof &&
        !opening->layout.has_total && assembler_ends_in_zeros(assembler))
        evaluated = note_last_zeros(&evaluation->sink, cursor, error);
    assembler_close(assembler);
    return evaluated;
}

static bool run_shard(struct evaluation *evaluation, const struct batch *batch,
                      struct cursor *cursor, struct opening *opening, grundy_error *error)
{
    struct shard shard;
    if (!shard_enter(&shard, cursor, opening, evaluation->settings, error))
        return false;
    evaluation->record->nbytes -= cursor->lexer.offset;
    return run_queries(evaluation, batch, cursor, opening, &shard, error) ||
           shard_place_error(&shard, error);
}

static bool open_file(struct opening *opening, struct cursor *cursor, struct batch *batch,
                      const struct settings *settings, grundy_error *error)
{
    struct head_wishes wishes = wishes_of(batch->game, settings);
    struct head head;
    cursor->lexer.shape.is_fixed = batch->game->width > 1 && batch->end == END_BY_LINE;
    bool opened = head_read(&head, cursor, &wishes, error) &&
                  check_chosen_width(batch->game, &head, error) &&
                  titles_check(&head, cursor, error) &&
                  opening_read(opening, cursor, &head, batch, settings->layout, error);
    if (opened && batch->end == END_BY_LINE && game_has_sums(batch->game) &&
        !head.table.chosen.count && header_bounds_rows(&head))
        batch->header_width = cells_count(head.table.header.cells);
    head_free(&head);
    return opened;
}

/* A game's tables may serve other callers too, and have been computed for them. */
static double table_seconds_of(struct game *game)
{
    game_hold(game);
    double seconds = game->table_seconds;
    game_release(game);
    return seconds;
}

bool query_file_evaluate(struct evaluation *evaluation, struct game *game, struct cursor *cursor,
                         grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    struct layout layout = layout_of(settings->layout);
    if (!game_can_print(game, settings->print, error) ||
        (settings->nshards && !shard_suits(&cursor->reader, layout, error)) ||
        !layout_suits(layout, game_has_sums(game), error))
        return false;
    if (*settings->columns && layout.end != END_BY_LINE)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "--columns needs a query per line, in the layout lines or t-lines; leave it out");
    if (!game_has_sums(game) && settings->until.count > game->width)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--until has more numbers than the %u of a position, so no query could match",
                    game->width);
    struct style style = style_of(settings, "1", "0");
    struct batch batch = batch_of(game, &style, layout.end, settings);
    batch.may_end_with_mark =
        settings->layout == LAYOUT_COUNTED && !settings->until.count && !settings->until.is_eof;
    struct opening opening = {0};
    double seconds_before = table_seconds_of(game);
    bool evaluated =
        open_file(&opening, cursor, &batch, settings, error) &&
        (settings->nshards ? run_shard(evaluation, &batch, cursor, &opening, error)
                           : run_queries(evaluation, &batch, cursor, &opening, NULL, error));
    opening_free(&opening);
    evaluation->record->table_seconds += table_seconds_of(game) - seconds_before;
    return evaluated;
}
