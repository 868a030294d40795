#include "problem/generate/overrides.h"

enum { MAX_RULES = 100000000 }; /* amounts, vertices or edges in one case */

bool overrides_are_given(const struct gen_request *request)
{
    return request->queries.given || request->size_nbytes.given || request->values.given ||
           request->digits.given || request->heaps.given || request->cases.given ||
           request->set_size.given || request->amounts.given || request->vertices.given ||
           request->edges.given || request->crlf;
}

bool request_is_planned(const struct gen_request *request)
{
    return chosen_number(request->fill, FILL_RANDOM) == FILL_LARGEST || *request->field_fills ||
           *request->field_scales || request->close || request->shape.given;
}

unsigned slot_named(const struct program *program, const char *name)
{
    for (unsigned slot = NANSWER_SLOTS; slot < program->nvariables; slot++)
        if (!strcmp(program->variables[slot].name, name))
            return slot;
    return 0;
}

bool lists_values(const struct program *program, const struct statement *read)
{
    return read && read->kind == DO_READ &&
           !strcmp(program->variables[last_field(read)->slot].name, "values");
}

uint64_t vertices_for(uint64_t nedges)
{
    uint64_t nvertices = 1;
    while (most_edges(nvertices) < smaller(nedges, MAX_RULES))
        nvertices++;
    return nvertices;
}

static bool refuse(grundy_error *error, const char *message)
{
    return fail(error, GRUNDY_BAD_ARGUMENT, "%s", message);
}

static bool check_set(const struct gen_request *request, grundy_error *error)
{
    struct range amounts = chosen(request->amounts, 1, INT64_MAX);
    struct range sizes = chosen(request->set_size, 1, 1);
    return (amounts.low > 0 && amounts.high <= INT64_MAX && sizes.low > 0 &&
            sizes.high <= smaller(amounts.high - amounts.low + 1, MAX_RULES)) ||
           refuse(error, "--set-size must be from 1 to the number of --amounts, which are from 1 "
                         "to 2^63 - 1, and at most 10^8");
}

static bool check_graph(const struct gen_request *request, grundy_error *error)
{
    struct range vertices = chosen(request->vertices, 1, MAX_RULES);
    struct range edges = chosen(request->edges, 0, 0);
    if (vertices.low == 0 || larger(vertices.high, edges.high) > MAX_RULES)
        return refuse(error, "--vertices must be from 1 to 10^8, and --edges at most 10^8");
    return edges.low <= most_edges(vertices.high) ||
           refuse(error, "N vertices can have only N(N - 1)/2 edges; raise --vertices");
}

static bool check_cases(const struct problem *problem, const struct gen_request *request,
                        grundy_error *error)
{
    const struct program *program = problem->program;
    if (program->statements->kind != DO_UNTIL &&
        (chosen_number(request->queries, 1) != 1 || chosen_number(request->cases, 1) != 1 ||
         (request->heaps.given && request->size_nbytes.given)))
        return refuse(error,
                      "this format holds one position; give its size with --heaps or --size");
    if (chosen_number(request->cases, 1) - 1 >= INT64_MAX)
        return refuse(error, "a file has at least one case; give --cases from 1 to 2^63 - 1");
    for (size_t i = 0; i < program->nstatements; i++) {
        const struct statement *loop = problem->shortcuts.all[i];
        if (loop->kind == DO_UNTIL && lists_values(program, loop->body) &&
            chosen_number(request->heaps, 1) == 0)
            return refuse(error, "in this format a 0 ends the queries; start --heaps at 1");
    }
    return true;
}

bool overrides_apply(struct subtask *subtask, const struct problem *problem,
                     const struct gen_request *request, grundy_error *error)
{
    const struct {
        const char *name;
        const struct choice *choice;
    } options[] = {{"set_size", &request->set_size}, {"amounts", &request->amounts},
                   {"vertices", &request->vertices}, {"edges", &request->edges},
                   {"heaps", &request->heaps},       {"values", &request->values},
                   {"queries", &request->queries}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        unsigned slot = slot_named(problem->program, options[i].name);
        if (options[i].choice->given && slot)
            subtask->overrides[slot] = options[i].choice;
        else if (options[i].choice->given && options[i].choice != &request->queries)
            return refuse(error, "--set-size and --amounts are for the formats with a set, and "
                                 "--vertices and --edges for those with a graph");
    }
    return check_set(request, error) && check_graph(request, error) &&
           check_cases(problem, request, error);
}
