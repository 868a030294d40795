#include "batch/cases.h"

#include <stdlib.h>

#include "base/ring.h"

/* A group has at least this many spans' worth of cases, unless a case is longer. */
enum { GROUP_NSPANS = 4 };

struct case_group {
    struct stream_mark start, end;
    uint64_t ncases;
    void *at_start, *reader;
    struct cursor spare;
    struct evaluation evaluation;
    grundy_record record;
    bool is_answered;
};

struct round {
    const struct case_format *format;
    struct case_group *groups;
    struct stream *numbers;
    struct evaluation *evaluation;
    struct settings group_settings;
    void *reader;          /* skims */
    struct stream skimmed; /* a branch */
    struct stream branch;  /* for the groups to copy, since `numbers` moves on meanwhile */
    bool is_skimmed, failed;
    grundy_error *error;
};

static uint64_t skim(struct round *round, struct case_group *group, uint64_t most)
{
    uint64_t ncases = 0;
    group->end = group->start;
    while (ncases < most && stream_spans_between(group->start, group->end) < GROUP_NSPANS) {
        uint64_t npassed = round->format->skim(round->reader, &round->skimmed, most - ncases);
        round->is_skimmed = npassed == 0;
        if (round->is_skimmed)
            break;
        group->end = stream_mark(&round->skimmed);
        ncases += npassed;
    }
    return ncases;
}

static bool claim(void *context, size_t slot)
{
    struct round *round = context;
    struct case_group *group = &round->groups[slot];
    if (round->is_skimmed || !round->format->copy(group->at_start, round->reader))
        return false;
    group->start = stream_mark(&round->skimmed);
    group->ncases = skim(round, group, UINT64_MAX);
    if (round->is_skimmed) {
        /* The reader has stopped within a case, and must end before it. */
        round->format->copy(round->reader, group->at_start);
        stream_go_to(&round->skimmed, group->start);
        skim(round, group, group->ncases);
        round->is_skimmed = true;
    }
    return group->ncases > 0;
}

static bool answer_group(const struct round *round, struct case_group *group,
                         struct stream *numbers, struct evaluation *evaluation, grundy_error *error)
{
    stream_go_to(numbers, group->start);
    return (round->format->copy(group->reader, group->at_start) || fail_memory(error)) &&
           round->format->answer(group->reader, numbers, evaluation, group->ncases, error);
}

static void work(void *context, size_t slot)
{
    const struct round *round = context;
    struct case_group *group = &round->groups[slot];
    struct stream numbers = stream_branch(&round->branch, &group->spare);
    struct evaluation *evaluation = &group->evaluation;
    grundy_error ignored;
    group->record = (grundy_record){0};
    evaluation->settings = &round->group_settings;
    evaluation->record = &group->record;
    sink_begin_draft(&evaluation->sink);
    group->is_answered = answer_group(round, group, &numbers, evaluation, &ignored);
}

static bool retire(void *context, size_t slot)
{
    struct round *round = context;
    struct case_group *group = &round->groups[slot];
    struct evaluation *evaluation = round->evaluation;
    bool is_taken = false;
    round->failed =
        group->is_answered && round->format->holds(group->reader) &&
        !sink_offer(&evaluation->sink, &group->evaluation.sink.pending, &is_taken, round->error);
    if (is_taken)
        evaluation->record->table_seconds += group->record.table_seconds;
    else if (!round->failed)
        round->failed = !answer_group(round, group, round->numbers, evaluation, round->error);
    stream_go_to(round->numbers, group->end);
    return !round->failed;
}

static bool make_groups(struct cases *cases, const struct case_format *format, size_t ngroups)
{
    cases->format = format;
    cases->groups = calloc(ngroups, sizeof *cases->groups);
    cases->readers = calloc(2 * ngroups, format->reader_nbytes);
    cases->ngroups = cases->groups && cases->readers ? ngroups : 0;
    for (size_t i = 0; i < cases->ngroups; i++) {
        cases->groups[i].at_start = (char *)cases->readers + 2 * i * format->reader_nbytes;
        cases->groups[i].reader = (char *)cases->groups[i].at_start + format->reader_nbytes;
    }
    return cases->ngroups > 0;
}

bool cases_answer_ready(struct cases *cases, const struct case_format *format, void *reader,
                        struct stream *numbers, struct evaluation *evaluation, grundy_error *error)
{
    const size_t nspans = stream_spans_ahead(numbers);
    if (nspans == 0)
        return true;
    unsigned threads = machine_threads(evaluation->settings->threads);
    if (!cases->format && !make_groups(cases, format, ring_slots(threads)))
        return fail_memory(error);
    struct cursor spare = {0};
    struct cursor origin;
    struct round round = {.format = format,
                          .groups = cases->groups,
                          .numbers = numbers,
                          .evaluation = evaluation,
                          .group_settings = *evaluation->settings,
                          .reader = reader,
                          .skimmed = stream_branch(numbers, &spare),
                          .branch = stream_branch(numbers, &origin),
                          .error = error};
    round.group_settings.threads = 1;
    round.group_settings.max_memory_nbytes /= threads;
    round.group_settings.observer.note = NULL;
    round.group_settings.observer.progress = NULL;
    threads = nspans <= GROUP_NSPANS ? 1 : threads;
    threads = ring_run(&(struct ring_job){claim, work, retire, .context = &round}, threads);
    evaluation->record->threads = (unsigned)larger(evaluation->record->threads, threads);
    lexer_free(&spare.lexer);
    return !round.failed;
}

void cases_free(struct cases *cases)
{
    for (size_t i = 0; i < cases->ngroups; i++) {
        struct case_group *group = &cases->groups[i];
        cases->format->free(group->at_start);
        cases->format->free(group->reader);
        lexer_free(&group->spare.lexer);
        buffer_free(&group->evaluation.sink.pending.text);
    }
    free(cases->groups);
    free(cases->readers);
}
