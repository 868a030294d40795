#include "catalog/judges.h"

#include "problem/generate/overrides.h"

/* Their fields have the names of the options of `gen` that override them. */
/* clang-format off */
const char judge_set_nim[] =
    "read set_size in 1..100\n"
    "read amounts[set_size] in 1..10000 distinct\n"
    "game sub:{amounts}\n"
    "read heaps in 1..100\n"
    "read values[heaps] in 0..10000\n"
    "put values\n"
    "answer \"Yes\" \"No\"\n";

const char judge_s_nim[] =
    "repeat until 0 or eof\n"
    "  read set_size in 1..100, amounts[set_size] in 1..10000\n"
    "  game sub:{amounts}\n"
    "  read queries in 1..100\n"
    "  repeat queries\n"
    "    read heaps in 1..100, values[heaps] in 0..10000\n"
    "    put values\n"
    "    answer \"W\" \"L\" \"D\" joined\n"
    "  end\n"
    "  print \"\"\n"
    "end\n";

const char judge_dag[] =
    "read vertices in 1..2000, edges in 0..6000, heaps in 1..vertices\n"
    "game graph 1..vertices\n"
    "repeat edges\n"
    "  read from in 1..vertices, to in 1..vertices\n"
    "  edge from, to\n"
    "end\n"
    "read values[heaps] in 1..vertices\n"
    "put values\n"
    "answer \"win\" \"lose\" \"D\"\n";

const char judge_chess_game[] =
    "repeat until eof\n"
    "  read vertices in 1..1000\n"
    "  game graph 0..vertices - 1\n"
    "  for from in 0..vertices - 1\n"
    "    read edges in 0..1000, to[edges] in 0..vertices - 1\n"
    "    edge from, to\n"
    "  end\n"
    "  repeat until 0\n"
    "    read heaps in 1..10, values[heaps] in 0..vertices - 1\n"
    "    put values\n"
    "    answer \"WIN\" \"LOSE\" \"D\"\n"
    "  end\n"
    "end\n";
/* clang-format on */

enum { SET_SIZE = 10, MAX_AMOUNT = 100, VERTICES = 20, EDGES_PER_VERTEX = 3 };
enum { QUERIES = 10, MAX_HEAPS = 10 };

static void suggest(struct choice *choice, uint64_t low, uint64_t high)
{
    *choice = (struct choice){true, chosen(*choice, low, high)};
}

static void complete_set(struct gen_request *request)
{
    suggest(&request->amounts, 1, larger(MAX_AMOUNT, request->set_size.range.high));
    struct range amounts = request->amounts.range;
    uint64_t size = smaller(SET_SIZE - 1, amounts.high - amounts.low) + 1;
    suggest(&request->set_size, size, size);
}

static void complete_graph(struct gen_request *request)
{
    uint64_t nvertices = larger(VERTICES, vertices_for(request->edges.range.high));
    suggest(&request->vertices, nvertices, nvertices);
    nvertices = request->vertices.range.low;
    uint64_t nedges = smaller(EDGES_PER_VERTEX * (nvertices - 1), most_edges(nvertices));
    suggest(&request->edges, nedges, nedges);
}

void judge_complete_request(const char *judge, struct gen_request *request)
{
    (judge == judge_set_nim || judge == judge_s_nim ? complete_set : complete_graph)(request);
    bool has_cases = judge == judge_s_nim || judge == judge_chess_game;
    if (has_cases)
        suggest(&request->cases, 1, 1);
    if (has_cases && !request->size_nbytes.given)
        suggest(&request->queries, QUERIES, QUERIES);
    if (has_cases || !request->size_nbytes.given)
        suggest(&request->heaps, 1,
                judge == judge_dag ? smaller(MAX_HEAPS, request->vertices.range.low) : MAX_HEAPS);
}
