/* The periods of many games. */
#include <inttypes.h>

#include "base/ring.h"
#include "base/saved.h"
#include "jobs/jobs.h"
#include "reports/reports.h"
#include "text/read/buffered.h"

enum { MAX_LIST_MEBIBYTES = 1024, MAX_GROUP = 64, GROUPS_PER_THREAD = 64 };

struct listed_game {
    const char *text;
    uint64_t line; /* 0 unless it is from a file */
};

struct group {
    struct sink report, faults; /* the second has a NUL after each message */
    grundy_survey totals;
    grundy_error error; /* of its last refused game */
};

struct survey {
    struct settings settings, game_settings;
    const char *name;
    const struct listed_game *games;
    size_t ngames;
    struct sink *sink;
    grundy_survey *totals;
    bool failed;
    grundy_error *error;
};

static bool study_listed(const struct survey *survey, const char *text, struct group *group,
                         grundy_error *error)
{
    struct grundy_game opened;
    bool is_proved = false;
    if (!catalog_open(&opened, text, &survey->game_settings, error))
        return false;
    bool studied = catalog_has_positions(&opened, error);
    if (studied) {
        game_hold(opened.game);
        studied = report_period(&survey->settings, opened.game, opened.text, &group->report,
                                (grundy_output){0}, &is_proved, error);
        game_release(opened.game);
    }
    catalog_close(&opened);
    group->totals.nproved += studied && is_proved;
    group->totals.nunproved += studied && !is_proved;
    return studied;
}

static void work(void *context, struct ring_block block)
{
    const struct survey *survey = context;
    struct group *group = block.room;
    sink_begin_draft(&group->report);
    sink_begin_draft(&group->faults);
    group->totals = (grundy_survey){0};
    for (size_t i = block.first; i < block.first + block.count; i++) {
        const struct listed_game *game = &survey->games[i];
        size_t nbytes = group->report.pending.text.nbytes;
        if (survey->settings.format != FORMAT_CSV)
            sink_put(&group->report, "\n");
        if (study_listed(survey, game->text, group, &group->error))
            continue;
        if (group->error.status == GRUNDY_INPUT_IS_OUTPUT)
            return;
        group->report.pending.text.nbytes = nbytes;
        group->totals.nrefused++;
        if (game->line)
            sink_put(&group->faults, "%.300s:%" PRIu64 ": ", survey->name, game->line);
        if (game->line || survey->ngames > 1)
            sink_put(&group->faults, "%.*s: ", (int)smaller(strcspn(game->text, "\r\n"), 60),
                     game->text);
        sink_put(&group->faults, "%s%c", group->error.message, 0);
    }
}

static bool retire(void *context, struct ring_block block)
{
    struct survey *survey = context;
    struct group *group = block.room;
    grundy_survey *totals = survey->totals;
    const struct buffer *text = &group->report.pending.text;
    const struct buffer *faults = &group->faults.pending.text;
    if (group->error.status == GRUNDY_INPUT_IS_OUTPUT) {
        *survey->error = group->error;
        survey->failed = true;
        return false;
    }
    /* The first report needs no empty line above it. */
    size_t start =
        survey->settings.format != FORMAT_CSV && totals->nproved + totals->nunproved == 0;
    survey->failed =
        !((!is_cancelled(&survey->settings.observer) || fail_cancelled(survey->error)) &&
          (!(group->report.errnum | group->faults.errnum) || fail_memory(survey->error)) &&
          (!text->nbytes ||
           sink_write(survey->sink, text->bytes + start, text->nbytes - start, survey->error)) &&
          sink_flush(survey->sink, survey->error));
    for (size_t at = 0; !survey->failed && at < faults->nbytes;
         at += strlen(faults->bytes + at) + 1)
        observer_note(&survey->settings.observer, "%s", faults->bytes + at);
    totals->nproved += group->totals.nproved;
    totals->nunproved += group->totals.nunproved;
    totals->nrefused += group->totals.nrefused;
    if (survey->name)
        observer_progress(&survey->settings.observer, "games", block.first + block.count,
                          survey->ngames);
    return !survey->failed;
}

static void free_group(void *group)
{
    buffer_free(&((struct group *)group)->report.pending.text);
    buffer_free(&((struct group *)group)->faults.pending.text);
}

/* With one thread for the list, each game may use them all. */
static bool run_survey(struct survey *survey, const struct buffer *list, unsigned threads)
{
    if (survey->settings.cache && !saved_prepare(survey->settings.cache, survey->error))
        return false;
    survey->games = (const void *)list->bytes;
    survey->ngames = list->nbytes / sizeof *survey->games;
    size_t group_size =
        survey->name ? smaller(survey->ngames / threads / GROUPS_PER_THREAD + 1, MAX_GROUP) : 1;
    survey->game_settings = survey->settings;
    if (survey->name) {
        survey->game_settings.threads = 1;
        survey->game_settings.observer.progress = NULL;
    }
    *survey->totals = (grundy_survey){0};
    report_period_heading(&survey->settings, survey->sink);
    const struct ring_loop loop = {0,      survey->ngames, group_size,           work,
                                   retire, survey,         sizeof(struct group), free_group};
    return (ring_for(loop, threads) || fail_memory(survey->error)) && !survey->failed;
}

static bool add_game(struct buffer *list, const char *text, uint64_t line, grundy_error *error)
{
    return buffer_append(list, &(struct listed_game){text, line}, sizeof(struct listed_game)) ||
           fail_memory(error);
}

bool survey_games(const char *const *games, size_t count, const struct settings *settings,
                  struct sink *sink, grundy_survey *totals, grundy_error *error)
{
    struct buffer list = {0};
    struct survey survey = {*settings, .sink = sink, .totals = totals, .error = error};
    bool ran = true;
    for (size_t i = 0; ran && i < count; i++)
        ran = add_game(&list, games[i], 0, error);
    ran = ran && run_survey(&survey, &list, 1);
    buffer_free(&list);
    return ran;
}

/* Cuts the text into its lines. A spreadsheet puts quotes around a game that has commas. */
static bool list_lines(char *at, struct buffer *list, grundy_error *error)
{
    for (uint64_t line = 1; *at; line++) {
        char *start = at + strspn(at, " \t");
        char *end = start + strcspn(start, "\r\n");
        at = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        for (char *mark = start; mark < end; mark++)
            end =
                *mark == '#' && (mark == start || mark[-1] == ' ' || mark[-1] == '\t') ? mark : end;
        while (end > start && strchr(" \t\x1a", end[-1]))
            end--;
        bool is_quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
        *(end - is_quoted) = 0;
        if (start[is_quoted] && !add_game(list, start + is_quoted, line, error))
            return false;
    }
    return true;
}

bool survey_source(struct source source, const struct settings *settings, struct sink *sink,
                   grundy_survey *totals, grundy_error *error)
{
    struct buffer list = {0};
    struct buffer store = {0};
    struct text text;
    struct survey survey = {*settings, .name = source.name, .sink = sink, .totals = totals,
                            .error = error};
    bool ran = whole_text_read(source, MAX_LIST_MEBIBYTES, &store, &text, error) &&
               list_lines(store.bytes + (text.bytes - store.bytes), &list, error) &&
               (list.nbytes || fail(error, GRUNDY_BAD_INPUT,
                                    "%.400s names no game; write one on each line", source.name)) &&
               run_survey(&survey, &list, machine_threads(settings->threads));
    buffer_free(&list);
    buffer_free(&store);
    return ran;
}
