#include "problem/plan/plan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash_table.h"
#include "base/options/options.h"
#include "gen/random.h"
#include "problem/generate/generate.h"

enum { SEEDS_PER_PLAN = 100000, MAX_MISSES = 100 };

static const struct recipe {
    const char *purpose, *fill, *losing, *scale;
} recipes[] = {{"the least of everything", .fill = "min"},
               {"the greatest of everything", .fill = "max"},
               {"small numbers, lost", .losing = "1", .scale = "10"},
               {"random numbers, won", .losing = "0"},
               {"random numbers, lost", .losing = "1"},
               {"numbers at their bounds", .fill = "edges"},
               {"random numbers", .fill = "random"}};

struct plan {
    const struct problem *problem;
    struct settings asked, settings;
    uint64_t ndrawn;
    struct hash_table digests;
    struct buffer options, text;
    struct planned_test test;
};

struct plan *plan_open(const struct problem *problem, const struct settings *settings,
                       grundy_error *error)
{
    struct plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return fail_memory(error), NULL;
    plan->problem = problem;
    plan->asked = *settings;
    return plan;
}

void plan_close(struct plan *plan)
{
    if (!plan)
        return;
    hash_table_free(&plan->digests);
    buffer_free(&plan->options);
    buffer_free(&plan->text);
    free(plan);
}

static bool add_option(struct plan *plan, const char *name, const char *value, grundy_error *error)
{
    return !value ||
           (settings_set(&plan->settings, name, value, error) &&
            (buffer_printf(&plan->options, " --%s %s", name, value) || fail_memory(error)));
}

static bool draw(struct plan *plan, const struct recipe *recipe, grundy_error *error)
{
    char seed[DECIMAL_MAX_DIGITS + 1];
    snprintf(seed, sizeof seed, "%" PRIu64,
             chosen_number(plan->asked.gen.seed, 1) * SEEDS_PER_PLAN + plan->ndrawn);
    plan->settings = plan->asked;
    plan->settings.gen = (struct gen_request){0};
    *plan->settings.subtask = 0;
    plan->options.nbytes = plan->text.nbytes = 0;
    struct sink sink = {write_to_buffer, .context = &plan->text};
    bool made =
        add_option(plan, "subtask", *plan->asked.subtask ? plan->asked.subtask : NULL, error) &&
        add_option(plan, "fill", recipe->fill, error) &&
        add_option(plan, "scale", recipe->scale, error) &&
        add_option(plan, "losing", recipe->losing, error) &&
        add_option(plan, "seed", seed, error) &&
        problem_generate(plan->problem, &plan->settings, &sink, error);
    return sink_close(&sink, made, error);
}

bool plan_next(struct plan *plan, const struct planned_test **test, grundy_error *error)
{
    *test = NULL;
    for (unsigned nmisses = 0; nmisses < MAX_MISSES; nmisses++) {
        const struct recipe *recipe = &recipes[plan->ndrawn++ % COUNT_OF(recipes)];
        if (!draw(plan, recipe, error)) {
            if (error->status != GRUNDY_OUT_OF_REACH || !plan->digests.count)
                return false;
            continue;
        }
        struct random digest = {plan->text.nbytes};
        for (size_t i = 0; i < plan->text.nbytes; i++)
            digest = random_branch(digest, (unsigned char)plan->text.bytes[i]);
        if (hash_table_find(&plan->digests, &digest.state, 1))
            continue;
        plan->test =
            (struct planned_test){recipe->purpose, plan->options.bytes + 1, plan->settings.gen,
                                  .text = {buffer_items(&plan->text), plan->text.nbytes}};
        *test = &plan->test;
        return hash_table_add(&plan->digests, &digest.state, 1, 0) || fail_memory(error);
    }
    return true;
}
