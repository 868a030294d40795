/* The public functions for whole files. */
#include "api/call.h"
#include "jobs/evaluate.h"
#include "jobs/jobs.h"
#include "package/package.h"
#include "problem/validate/validate.h"

static bool evaluate(struct call *call, const grundy_input *inputs, size_t count,
                     grundy_record *record)
{
    grundy_record unwanted = {0};
    struct evaluation whole = {&call->settings, call->sink, record ? record : &unwanted};
    bool evaluated = evaluate_inputs(call->opened, inputs, count, &whole, &call->error);
    call->sink = whole.sink;
    return evaluated;
}

grundy_status grundy_eval_buffer(grundy_game *game, const char *bytes, size_t nbytes,
                                 const char *const *options, grundy_write_fn *write, void *context,
                                 grundy_record *record, grundy_error *error)
{
    struct call call;
    bool evaluated = call_begin(&call, game, options, (grundy_output){write, context}) &&
                     (!nbytes || is_given(bytes, "bytes", &call.error)) &&
                     evaluate(&call, &(grundy_input){NULL, nbytes ? bytes : "", nbytes}, 1, record);
    return call_end(&call, evaluated, error);
}

grundy_status grundy_eval_file(grundy_game *game, const char *path, const char *const *options,
                               grundy_write_fn *write, void *context, grundy_record *record,
                               grundy_error *error)
{
    struct call call;
    bool evaluated = call_begin(&call, game, options, (grundy_output){write, context}) &&
                     evaluate(&call, &(grundy_input){.path = path}, 1, record);
    return call_end(&call, evaluated, error);
}

grundy_status grundy_eval(grundy_game *game, const grundy_input *inputs, size_t count,
                          const char *const *options, grundy_output output, grundy_record *record,
                          grundy_error *error)
{
    struct call call;
    char text[TOTALS_MAX_NBYTES];
    bool evaluated = call_begin(&call, game, options, output) &&
                     (!count || is_given(inputs, "inputs", &call.error)) &&
                     evaluate(&call, inputs, count, record);
    if (evaluated && call.settings.print == PRINT_COUNT)
        evaluated =
            sink_write(&call.sink, text, spell_totals(text, &call.sink.pending, gives_draws(game)),
                       &call.error);
    return call_end(&call, evaluated, error);
}

grundy_status grundy_check(grundy_game *game, grundy_input input, grundy_input answers,
                           const char *const *options, grundy_output output,
                           grundy_finding *finding, grundy_record *record, grundy_error *error)
{
    struct call call;
    struct source sources[2] = {0};
    struct checker checker;
    grundy_record unwanted = {0};
    bool checked = call_begin(&call, game, options, output) &&
                   is_given(finding, "finding", &call.error) &&
                   input_open(&sources[0], input, &call.settings, &call.error) &&
                   input_open(&sources[1], answers, &call.settings, &call.error) &&
                   (!sources[0].stream || sources[0].stream != sources[1].stream ||
                    fail(&call.error, GRUNDY_BAD_ARGUMENT,
                         "only one of the two files can be standard input")) &&
                   check_source(game, &call.settings, sources[0], sources[1], &checker,
                                record ? record : &unwanted, &call.error);
    if (checked) {
        *finding = checker_finding(&checker);
        checker_report(&checker, sources[0].name, call.settings.print, &call.sink);
    }
    source_close(&sources[0]);
    source_close(&sources[1]);
    return call_end(&call, checked, error);
}

grundy_status grundy_validate(grundy_game *game, const grundy_input *inputs, size_t count,
                              const char *const *options, grundy_output output,
                              grundy_finding *finding, grundy_error *error)
{
    struct call call;
    struct validation validation = {0};
    bool validated = call_begin(&call, game, options, output) &&
                     is_given(finding, "finding", &call.error) &&
                     (!count || is_given(inputs, "inputs", &call.error)) &&
                     catalog_has_problem(game, "validate", &call.error) &&
                     validation_open(&validation, game->problem, &call.settings, &call.error);
    for (size_t i = 0; validated && i < count; i++) {
        struct source source;
        validated = input_open(&source, inputs[i], &call.settings, &call.error) &&
                    validate_source(&validation, source, &call.sink, &call.error) &&
                    sink_flush(&call.sink, &call.error);
        source_close(&source);
    }
    validated = validated && validation_list_unreached(&validation, &call.sink, &call.error);
    if (validated)
        *finding = validation.ninvalid ? GRUNDY_WRONG : GRUNDY_RIGHT;
    validation_close(&validation);
    return call_end(&call, validated, error);
}

grundy_status grundy_generate(grundy_game *game, const char *const *options, grundy_output output,
                              grundy_error *error)
{
    struct call call;
    bool made = call_begin(&call, game, options, output) &&
                generate_file(game, &call.settings, &call.sink, &call.error);
    return call_end(&call, made, error);
}

grundy_status grundy_stress(grundy_game *game, const char *const *options, grundy_solver solver,
                            grundy_output output, grundy_finding *finding, grundy_error *error)
{
    struct call call;
    bool ran = call_begin(&call, game, options, output) &&
               is_given(finding, "finding", &call.error) &&
               (solver.solve || is_given(NULL, "the solver", &call.error)) &&
               catalog_has_problem(game, "stress", &call.error) &&
               stress_solver(game, &call.settings, solver, &call.sink, finding, &call.error);
    return call_end(&call, ran, error);
}

grundy_status grundy_package(grundy_game *game, const grundy_packaging *packaging,
                             const char *const *options, grundy_output output, grundy_error *error)
{
    struct call call;
    bool made = call_begin(&call, game, options, output) &&
                is_given(packaging, "packaging", &call.error) &&
                is_given(packaging->folder, "the folder", &call.error) &&
                is_given(packaging->program, "the program", &call.error) &&
                (!packaging->nsamples || is_given(packaging->samples, "samples", &call.error)) &&
                catalog_has_problem(game, "package", &call.error) &&
                package_make(game, &call.settings, packaging, &call.sink, &call.error);
    return call_end(&call, made, error);
}
