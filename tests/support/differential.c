#include "differential.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "batch/layout.h"
#include "jobs/evaluate.h"

static int collect(void *context, const char *bytes, size_t nbytes)
{
    return !buffer_append(context, bytes, nbytes);
}

/* Puts the bytes against the unmapped page before them or the one after them. */
static struct window fence(const char *bytes, size_t nbytes, bool at_end, struct source *source)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t inner = (nbytes / page + 1) * page;
    char *start = mmap(NULL, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(start != MAP_FAILED && !mprotect(start + page, inner, PROT_READ | PROT_WRITE),
            "mmap\n");
    source->bytes = memcpy(start + page + (at_end ? inner - nbytes : 0), bytes, nbytes);
    source->nbytes = nbytes;
    return (struct window){start, inner + 2 * page};
}

struct result evaluate_text(const struct grundy_game *game, const struct settings *settings,
                            const char *bytes, size_t nbytes)
{
    struct source source = {.name = "input"};
    struct window window = {0};
    if (settings->reader == READER_AUTO) {
        window = fence(bytes, nbytes, settings->threads != 2, &source);
    } else {
        source.stream = tmpfile();
        require(source.stream && fwrite(bytes, 1, nbytes, source.stream) == nbytes &&
                    !fseek(source.stream, 0, SEEK_SET),
                "tmpfile\n");
    }
    struct result result = {0};
    grundy_record record = {0};
    struct evaluation evaluation = {.settings = settings,
                                    .record = &record,
                                    .sink = {.write = collect, .context = &result.output}};
    bool evaluated = evaluate_source(&evaluation, game, source, &result.error);
    char totals[TOTALS_MAX_NBYTES] = "";
    if (evaluated)
        result.error = (grundy_error){0};
    if (evaluated && settings->print == PRINT_COUNT)
        spell_totals(totals, &evaluation.sink.pending, false);
    buffer_printf(&result.output, "%s", totals);
    result.nbytes = record.nbytes;
    result.shortcut_nbytes = record.kernel_nbytes;
    source_close(&source);
    if (window.start)
        munmap(window.start, window.nbytes);
    return result;
}

struct trial {
    const struct oracle *oracle;
    uint64_t seed;
    struct random random;
    struct sample sample;
    uint64_t nbytes, shortcut_nbytes[ISA_COUNT];
};

/* A new game each time, so that its table grows while the threads are running. */
static struct result run(struct trial *trial, const struct settings *settings)
{
    struct grundy_game game;
    grundy_error error;
    require(catalog_open(&game, trial->oracle->game, settings, &error), "%s\n", error.message);
    struct result result =
        evaluate_text(&game, settings, trial->sample.input.bytes, trial->sample.input.nbytes);
    catalog_close(&game);
    return result;
}

static void expect_everywhere(struct trial *trial, const struct result *expected)
{
    static const uint64_t chunk_limits[] = {8, 150, 700, 5000, 40000};
    struct settings settings = trial->sample.settings;
    for (settings.isa = ISA_SCALAR; settings.isa < ISA_COUNT;
         settings.isa = machine_next_isa(settings.isa)) {
        for (settings.reader = READER_AUTO; settings.reader <= READER_FREAD; settings.reader++) {
            uint64_t limit = chunk_limits[pick(&trial->random, trial->seed % 8 ? 1 : 0, 4)];
            settings.chunk_nbytes = pick(&trial->random, limit / 2, limit);
            settings.threads = (unsigned)pick(&trial->random, 1, 3);
            struct result got = run(trial, &settings);
            require(!strcmp(got.output.bytes, expected->output.bytes) &&
                        !strcmp(got.error.message, expected->error.message),
                    "%s, seed %" PRIu64
                    ", %s, reader %u, %u threads, chunks of %zu: '%s' for '%s'\n",
                    trial->oracle->game, trial->seed, isa_names[settings.isa], settings.reader,
                    settings.threads, settings.chunk_nbytes, got.error.message,
                    expected->error.message);
            trial->shortcut_nbytes[settings.isa] += got.shortcut_nbytes;
            buffer_free(&got.output);
        }
    }
}

/* Chunks this small leave the kernels nothing. */
static struct result run_lexer_alone(struct trial *trial)
{
    struct settings settings = trial->sample.settings;
    settings.chunk_nbytes = KERNEL_LOOKBEHIND - 1;
    settings.threads = 1;
    struct result result = run(trial, &settings);
    assert_int_equal(result.shortcut_nbytes, 0);
    return result;
}

/* Together, and up to the first that fails, the shards must give what the whole file does. */
static void expect_from_shards(struct trial *trial, const struct result *expected)
{
    struct settings settings = trial->sample.settings;
    if (layout_of(settings.layout).end != END_BY_LINE || settings.print == PRINT_COUNT)
        return;
    settings.reader = (enum reader_kind)pick(&trial->random, READER_MMAP, READER_FREAD);
    settings.nshards = pick(&trial->random, 1, 4);
    settings.chunk_nbytes = pick(&trial->random, 100, 5000);
    struct result all = {0};
    buffer_printf(&all.output, "%s", "");
    for (settings.shard = 1; settings.shard <= settings.nshards && !all.error.status;
         settings.shard++) {
        struct result part = run(trial, &settings);
        buffer_printf(&all.output, "%s", part.output.bytes);
        all.error = part.error;
        buffer_free(&part.output);
    }
    require(!strcmp(all.output.bytes, expected->output.bytes) &&
                !strcmp(all.error.message, expected->error.message),
            "%s, seed %" PRIu64 ", %" PRIu64 " shards: '%s' for '%s'\n", trial->oracle->game,
            trial->seed, settings.nshards, all.error.message, expected->error.message);
    buffer_free(&all.output);
}

static void damage(struct trial *trial)
{
    static const char bytes[] = " \t\n\n\r,;#\"+.e0123456789";
    struct buffer *input = &trial->sample.input;
    for (uint64_t n = pick(&trial->random, 1, 2); n > 0; n--)
        input->bytes[pick(&trial->random, 0, input->nbytes - 1)] =
            bytes[pick(&trial->random, 0, sizeof bytes - 2)];
}

static void try_sample(struct trial *trial)
{
    const struct sample *sample = &trial->sample;
    struct result plain = run_lexer_alone(trial);
    require(
        !strcmp(plain.output.bytes, sample->answers.bytes) &&
            plain.error.line == sample->fault.line && plain.error.column == sample->fault.column,
        "%s, seed %" PRIu64 ": '%s', for a fault at %" PRIu64 ":%" PRIu64 "\n", trial->oracle->game,
        trial->seed, plain.error.message, sample->fault.line, sample->fault.column);
    expect_everywhere(trial, &plain);
    expect_from_shards(trial, &plain);
    trial->nbytes += plain.nbytes;
    buffer_free(&plain.output);

    damage(trial);
    trial->sample.settings.until.is_eof = false;
    plain = run_lexer_alone(trial);
    expect_everywhere(trial, &plain);
    buffer_free(&plain.output);
}

void compare_with_oracle(const struct oracle *oracle, uint64_t first_seed, uint64_t nsamples)
{
    struct trial trial = {.oracle = oracle, .random = {first_seed}};
    for (trial.seed = first_seed; trial.seed < first_seed + nsamples; trial.seed++) {
        sample_make(&trial.sample, oracle, trial.seed);
        try_sample(&trial);
        sample_free(&trial.sample);
    }
    /* Agreement would mean little if the lexer had done all the work. */
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa = machine_next_isa(isa))
        assert_true(trial.shortcut_nbytes[isa] > trial.nbytes / 4);
}

/* A game's class, with a look-up that counts its components. */
struct counting_class {
    struct game_class class;
    const struct game_class *plain;
    atomic_size_t *count;
};

static size_t count_and_look_up(const struct game *game, enum need need, const uint64_t *numbers,
                                size_t ncomponents, uint64_t *xors)
{
    const struct counting_class *counting = (const struct counting_class *)game->class;
    *counting->count += ncomponents;
    return counting->plain->look_up(game, need, numbers, ncomponents, xors);
}

/* The first run makes the tables of values, and the second is counted. */
static struct result run_counted(const char *game_text, const struct settings *settings,
                                 const struct buffer *input, atomic_size_t *count)
{
    struct grundy_game game;
    grundy_error error;
    require(catalog_open(&game, game_text, settings, &error), "%s\n", error.message);
    struct settings of_values = *settings;
    of_values.print = PRINT_GRUNDY;
    struct result result = evaluate_text(&game, &of_values, input->bytes, input->nbytes);
    buffer_free(&result.output);
    struct counting_class counting = {*game.game->class, game.game->class, count};
    counting.class.look_up = count_and_look_up;
    game.game->class = &counting.class;
    result = evaluate_text(&game, settings, input->bytes, input->nbytes);
    game.game->class = counting.plain;
    catalog_close(&game);
    require(!result.error.status, "%s: %s\n", game_text, result.error.message);
    return result;
}

void expect_narrow(const char *game_text, struct settings settings, const struct buffer *input)
{
    atomic_size_t nscalar = 0;
    settings.isa = ISA_SCALAR;
    struct result expected = run_counted(game_text, &settings, input, &nscalar);
    while ((settings.isa = machine_next_isa(settings.isa)) < ISA_COUNT) {
        atomic_size_t nwide = 0;
        struct result got = run_counted(game_text, &settings, input, &nwide);
        require(!strcmp(got.output.bytes, expected.output.bytes) && nwide < nscalar / 4,
                "%s, %s, layout %u, print %u: %zu of %zu were wide\n", game_text,
                isa_names[settings.isa], settings.layout, settings.print, (size_t)nwide,
                (size_t)nscalar);
        buffer_free(&got.output);
    }
    buffer_free(&expected.output);
}
