#include "planted.h"

#include "test.h"

enum { MAX_AMOUNTS = 100, MAX_SET_HEAP = 2000 };

static uint64_t read_number(struct submission *run)
{
    char *end = NULL;
    const uint64_t number = strtoull(run->input, &end, 10);
    run->input = end;
    return run->bug == INT32    ? (uint32_t)number
           : run->bug == DOUBLE ? (uint64_t)(double)number
                                : number;
}

/* How many of so many items the solution's array keeps. */
static uint64_t make_room(struct submission *run, uint64_t size)
{
    run->has_crashed |= run->bug == SMALL_ARRAY && size == run->max_size;
    run->nsteps += run->bug == CLEARS_ALL ? run->max_size : 0;
    return size - (run->bug == DROPS_LAST && size == run->max_size);
}

struct heaps {
    uint64_t count, sum, least, greatest;
};

static void add_heap(struct heaps *heaps, uint64_t heap, uint64_t value)
{
    heaps->least = heaps->count++ ? smaller(heaps->least, heap) : heap;
    heaps->greatest = larger(heaps->greatest, heap);
    heaps->sum ^= value;
}

static bool botches(struct submission *run, struct heaps heaps)
{
    const bool are_equal = heaps.least == heaps.greatest;
    if (run->bug == QUADRATIC || (run->bug == SLOW_ON_EQUALS && are_equal))
        run->nsteps += heaps.count * heaps.count / 2;
    const bool is_odd = heaps.count % 2;
    const enum bug bug =
        heaps.greatest <= 1 ? (is_odd ? ODD_LEAST : EVEN_LEAST) : (is_odd ? ODD_EQUAL : EVEN_EQUAL);
    return (run->bug == bug && are_equal && heaps.count > run->max_size / 2) ||
           (run->bug == NONE && heaps.count <= 1 && heaps.greatest <= 1);
}

static bool judge_sum(struct submission *run, uint64_t sum, bool is_misere, bool are_small)
{
    run->state = sum ^ (run->bug == KEEPS_STATE ? run->state : 0);
    return (run->state != 0) != (is_misere != (run->bug == OTHER_ENDING) && are_small);
}

static bool solve_heaps(struct submission *run, bool is_misere)
{
    const uint64_t count = read_number(run);
    const uint64_t nkept = make_room(run, count);
    struct heaps heaps = {0};
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t heap = read_number(run);
        add_heap(&heaps, heap, i < nkept ? heap : 0);
    }
    return judge_sum(run, heaps.sum, is_misere, heaps.greatest <= 1) != botches(run, heaps);
}

bool solve_nim(struct submission *run)
{
    return solve_heaps(run, false);
}

bool solve_misere_nim(struct submission *run)
{
    return solve_heaps(run, true);
}

bool solve_set_nim(struct submission *run)
{
    uint64_t amounts[MAX_AMOUNTS];
    uint8_t values[MAX_SET_HEAP + 1] = {0};
    const uint64_t namounts = read_number(run);
    for (uint64_t i = 0; i < namounts; i++)
        amounts[i] = read_number(run);
    for (uint64_t heap = 0; heap <= MAX_SET_HEAP; heap++) {
        bool is_seen[MAX_AMOUNTS + 1] = {0};
        for (uint64_t i = 0; i < namounts; i++)
            if (amounts[i] <= heap)
                is_seen[values[heap - amounts[i]]] = true;
        for (values[heap] = 0; is_seen[values[heap]];)
            values[heap]++;
    }
    const uint64_t count = read_number(run);
    const uint64_t nkept = make_room(run, count);
    struct heaps heaps = {0};
    bool are_small = true;
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t heap = read_number(run);
        add_heap(&heaps, heap, i < nkept ? values[heap] : 0);
        are_small &= values[heap] <= 1;
    }
    return judge_sum(run, heaps.sum, false, are_small) != botches(run, heaps);
}

/* A loss is a = floor(k * phi), b = a + k. That is, 2a - k is sqrt(5) k, less something below 2. */
bool solve_wythoff(struct submission *run)
{
    const enum bug bug = run->bug;
    run->bug = bug == DOUBLE ? NO_BUG : bug;
    const uint64_t x = read_number(run);
    const uint64_t y = read_number(run);
    run->bug = bug;
    const uint64_t a = smaller(x, y);
    const uint64_t k = larger(x, y) - a;
    const uint128 root = (uint128)2 * a - k;
    const bool is_lost = bug == DOUBLE ? a == (uint64_t)((double)k * 1.6180339887498949)
                                       : 2 * a >= k && root * root <= (uint128)5 * k * k &&
                                             (uint128)5 * k * k < (root + 2) * (root + 2);
    if (bug == OTHER_ENDING && a + k <= 2)
        return !(a == 0 && k == 1) && a != 2;
    return !is_lost != (bug == NONE && a + k == 0);
}

/* A list of successors for each vertex. */
struct lists {
    uint64_t *first, *next, *target, *values, *depths;
    uint64_t nedges;
};

static struct lists lists_for(uint64_t nvertices, uint64_t nedges)
{
    uint64_t *memory = allocate(3 * (nvertices + 1) + 2 * (nedges + 1), sizeof *memory);
    uint64_t *edges = memory + 3 * (nvertices + 1);
    return (struct lists){memory, edges, edges + nedges + 1, .values = memory + nvertices + 1,
                          .depths = memory + 2 * (nvertices + 1)};
}

static void add_edge(struct lists *lists, uint64_t from, uint64_t to)
{
    lists->target[++lists->nedges] = to;
    lists->next[lists->nedges] = lists->first[from];
    lists->first[from] = lists->nedges;
}

static bool has_value(const struct lists *lists, uint64_t vertex, uint64_t parent, uint64_t value)
{
    uint64_t edge = lists->first[vertex];
    while (edge && (lists->target[edge] == parent || lists->values[lists->target[edge]] != value))
        edge = lists->next[edge];
    return edge;
}

/* In a tree, the edge back to the parent is no move. */
static void visit(struct submission *run, struct lists *lists, uint64_t vertex, uint64_t parent)
{
    uint64_t degree = 0;
    if (lists->depths[vertex])
        return;
    lists->depths[vertex] = 1;
    for (uint64_t edge = lists->first[vertex]; edge; edge = lists->next[edge], degree++) {
        const uint64_t target = lists->target[edge];
        if (target == parent)
            continue;
        visit(run, lists, target, parent ? vertex : 0);
        lists->depths[vertex] = larger(lists->depths[vertex], lists->depths[target] + 1);
    }
    while (has_value(lists, vertex, parent, lists->values[vertex]))
        lists->values[vertex]++;
    run->nsteps += run->bug == QUADRATIC       ? lists->depths[vertex]
                   : run->bug == SLOW_ON_STARS ? degree * degree
                                               : 0;
}

static bool judge_tokens(struct submission *run, struct lists *lists, uint64_t nvertices)
{
    uint64_t sum = 0;
    bool are_small = true;
    for (uint64_t ntokens = read_number(run); ntokens > 0; ntokens--) {
        const uint64_t value = lists->values[read_number(run)];
        sum ^= value;
        are_small &= value <= 1;
    }
    free(lists->first);
    return judge_sum(run, sum, false, are_small) != (run->bug == NONE && nvertices == 2);
}

bool solve_tree(struct submission *run)
{
    const uint64_t nvertices = read_number(run);
    struct lists lists = lists_for(nvertices, 2 * nvertices);
    make_room(run, nvertices);
    for (uint64_t i = 1; i < nvertices; i++) {
        const uint64_t end = read_number(run);
        const uint64_t other = read_number(run);
        add_edge(&lists, end, other);
        add_edge(&lists, other, end);
    }
    visit(run, &lists, 1, UINT64_MAX);
    return judge_tokens(run, &lists, nvertices);
}

bool solve_graph(struct submission *run)
{
    const uint64_t nvertices = read_number(run);
    const uint64_t nedges = read_number(run);
    struct lists lists = lists_for(nvertices, nedges);
    make_room(run, nvertices);
    for (uint64_t i = 0; i < nedges; i++) {
        const uint64_t from = read_number(run);
        add_edge(&lists, from, read_number(run));
    }
    for (uint64_t vertex = 1; vertex <= nvertices; vertex++)
        visit(run, &lists, vertex, 0);
    return judge_tokens(run, &lists, nvertices);
}

/* A lamp that is on, at place i, is a heap of i from which up to 3 are taken. */
bool solve_lamps(struct submission *run)
{
    const char *lamps = run->input + strspn(run->input, "\n");
    const uint64_t length = strcspn(lamps, "\n");
    const uint64_t nkept = make_room(run, length);
    struct heaps heaps = {0};
    bool are_small = true;
    for (uint64_t i = 1; i <= length; i++) {
        const uint64_t value = lamps[i - 1] == '*' && i <= nkept ? i % 4 : 0;
        add_heap(&heaps, lamps[i - 1] == '*' ? 1 : 2, value);
        are_small &= value <= 1;
    }
    run->input = lamps + length;
    return judge_sum(run, heaps.sum, false, are_small) != botches(run, heaps);
}

bool submission_run(struct submission *run, solver_fn *solve)
{
    const uint64_t ncases = run->max_cases > 1 ? read_number(run) : 1;
    run->has_crashed = run->bug == FEW_CASES && ncases == run->max_cases;
    for (uint64_t i = 0; i < ncases; i++) {
        const bool wins = (solve(run) || run->bug == ALWAYS_WINS) && run->bug != ALWAYS_LOSES;
        require(buffer_append(&run->output, wins ? "W\n" : "L\n", 2), "out of memory\n");
    }
    return !run->has_crashed && run->nsteps <= run->max_size * run->max_size / 10;
}
