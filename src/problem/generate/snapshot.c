/* Going back to how things stood before a draw. */
#include <stdlib.h>

#include "problem/generate/generator.h"

struct snapshot snapshot_of(const struct generator *generator)
{
    return (struct snapshot){.text_nbytes = generator->text.nbytes,
                             .extents_nbytes = generator->extents ? generator->extents->nbytes : 0,
                             .old_sums_nbytes = generator->old_sums.nbytes,
                             .at = generator->chooser.at,
                             .nput = generator->state.nput,
                             .narrays = buffer_count(&generator->state.lengths),
                             .nanswers = generator->nanswers,
                             .nflushes = generator->nflushes,
                             .nattempts = generator->chooser.nattempts,
                             .nmisses = generator->chooser.nmisses,
                             .nmisses_at_full_size = generator->chooser.nmisses_at_full_size};
}

static void restore_sums(struct buffer *log, size_t nbytes)
{
    for (struct old_sum old; log->nbytes > nbytes; *old.sum = old.before) {
        log->nbytes -= sizeof old;
        memcpy(&old, log->bytes + log->nbytes, sizeof old);
    }
}

void generator_rewind(struct generator *generator, const struct snapshot *snapshot)
{
    generator->chooser.at = snapshot->at;
    restore_sums(&generator->old_sums, snapshot->old_sums_nbytes);
    generator->text.nbytes = snapshot->text_nbytes;
    if (generator->extents)
        generator->extents->nbytes = snapshot->extents_nbytes;
    state_rewind(&generator->state, snapshot->nput, snapshot->narrays);
    generator->nanswers = snapshot->nanswers;
    generator->is_unmet = false;
    generator->patched = NO_CHOICE;
}

static bool copy_set_values(const struct generator *generator, struct attempt attempt,
                            struct value *to, const struct value *from)
{
    return (to && copy_values(to, from, generator->run.problem->program, attempt.first_line,
                              attempt.last_line, false)) ||
           fail_memory(generator->run.scope.error);
}

bool save_values(struct generator *generator, struct attempt attempt)
{
    struct value **saved = &generator->saved_values[generator->depth - 1];
    if (!*saved)
        *saved = calloc(generator->run.problem->program->nvariables, sizeof **saved);
    return copy_set_values(generator, attempt, *saved, generator->run.scope.values);
}

bool restore_values(struct generator *generator, struct attempt attempt)
{
    return copy_set_values(generator, attempt, generator->run.scope.values,
                           generator->saved_values[generator->depth - 1]);
}
