#include "rules/graph_head.h"

static const char from_names[] = "from|source|src|from_id|source_id|src_id";
static const char to_names[] = "to|target|destination|dst|to_id|target_id|destination_id|dst_id";

static bool find_ends(struct header header, uint64_t *from, uint64_t *to)
{
    return header_find(header, from_names, from) == 1 && header_find(header, to_names, to) == 1;
}

/* These names do not say which way a token moves. */
static bool names_parent_and_child(const struct table *table)
{
    uint64_t parent = 0;
    uint64_t child = 0;
    return header_find(table->header, "parent|parent_id", &parent) == 1 &&
           header_find(table->header, "child|child_id", &child) == 1 &&
           parent + child == 1U + 2U * table->has_labels;
}

/* Without the {...} that networkx puts last. */
static uint64_t count_edge_cells(struct cells row)
{
    uint64_t count = 0;
    for (struct cell cell;
         cells_next(&row, &cell) && (cell.is_quoted || !text_starts_with(cell.text, "{"));)
        count++;
    return count;
}

static void pick_pair(struct table *table, uint64_t from, uint64_t to)
{
    table->picks = (struct picks){0};
    picks_add(&table->picks, (struct range){from, from});
    picks_add(&table->picks, (struct range){to, to});
}

void graph_pick_ends(struct table *table)
{
    uint64_t ncells = cells_count(table->header.cells) + table->header.first_column;
    uint64_t from = table->has_labels;
    uint64_t to = from + 1;
    if (!table->header_fits && ncells != count_edge_cells(table->row))
        return;
    table->names_pick = names_parent_and_child(table) || find_ends(table->header, &from, &to);
    if (table->names_pick)
        pick_pair(table, from, to);
}

void graph_pick_weighted(struct table *table)
{
    graph_pick_ends(table);
    /* A title may well have a number for its second word. */
    if (!table->names_pick && (table->has_labels || cell_is_number(cells_at(table->row, 0))))
        pick_pair(table, table->has_labels, table->has_labels + 1U);
}

static bool is_dot(const struct head_line *line)
{
    struct cell first = cells_at((struct cells){head_text(line), ' '}, 0);
    return cell_is_named(first, "digraph|digraph{|graph{|strict") ||
           (cell_is_named(first, "graph") && strchr(line->bytes.bytes, '{'));
}

/* Such as `p edge 3 2`. */
static bool is_dimacs(const struct head_line *line)
{
    struct cells words = {head_text(line), ' '};
    return cell_is_named(cells_at(words, 0), "p") && cells_count(words) == 4 &&
           cell_is_number(cells_at(words, 3));
}

/* Such as S or v12. */
static bool is_short_name(struct cell cell)
{
    return cell.text.nbytes <= 2 || is_digit(cell.text.bytes[cell.text.nbytes - 1]);
}

static bool share_a_cell(struct cells a, struct cells b)
{
    for (struct cell x; cells_next(&a, &x);) {
        struct cells rest = b;
        for (struct cell y; cells_next(&rest, &y);)
            if (x.text.nbytes > 0 && x.text.nbytes == y.text.nbytes &&
                !memcmp(x.text.bytes, y.text.bytes, x.text.nbytes))
                return true;
    }
    return false;
}

/* `Graph 1` alone is a title. `S 1` is an edge, and so are two such lines. */
static bool is_named_edge(const struct head *head, size_t index)
{
    struct cells cells = cells_of(head_text(&head->titles[index]));
    bool is_header =
        index + 1 == head->ntitles && (head->table.names_pick || head->table.has_labels);
    bool ends_in_number = cell_is_number(cells_at(cells, 1));
    if (is_header || count_edge_cells(cells) != 2)
        return false;
    if (ends_in_number && is_short_name(cells_at(cells, 0)))
        return true;
    if (index == 0)
        return false;
    struct cells before = cells_of(head_text(&head->titles[index - 1]));
    return count_edge_cells(before) == 2 &&
           (share_a_cell(before, cells) || (ends_in_number && cell_is_number(cells_at(before, 1))));
}

static bool refuse_format(const struct head_line *line, const char *name, grundy_error *error)
{
    return fail_at(
        error, head_place(line),
        "this is a %s file; save the graph as an edge list, with a line like 1 2 per edge", name);
}

static bool check_titles(const struct head *head, grundy_error *error)
{
    for (size_t i = 0; i < head->ntitles; i++) {
        if (is_dot(&head->titles[i]))
            return refuse_format(&head->titles[i], "DOT", error);
        if (is_dimacs(&head->titles[i]) ||
            (i == MAX_TITLES && text_starts_with(head_text(&head->titles[i]), "c ")))
            return refuse_format(&head->titles[i], "DIMACS", error);
    }
    for (size_t i = 0; i < head->ntitles; i++) {
        struct header header = {.cells = cells_of(head_text(&head->titles[i]))};
        uint64_t from = 0;
        uint64_t to = 0;
        if (is_named_edge(head, i) || i == MAX_TITLES)
            return fail_at(error, head_place(&head->titles[i]),
                           "these look like named vertices, but they must be numbers; number them, "
                           "or start a title with #");
        if (!head->table.names_pick && find_ends(header, &from, &to) && to == 0 && from == 1)
            return fail_at(
                error, head_place(&head->titles[i]),
                "the header puts TO first, but does not fit the rows; put FROM before TO");
    }
    return true;
}

bool graph_screen(const struct head *head, struct cursor *cursor, grundy_error *error)
{
    struct row_shape *shape = &cursor->lexer.shape;
    shape->may_be_short = true;
    if (head->table.names_pick && names_parent_and_child(&head->table))
        observer_note(&cursor->observer,
                      "%s: a token moves from the first column to the second; to choose, name them "
                      "from and to",
                      cursor->reader.source.name);
    return check_titles(head, error);
}

bool graph_screen_weighted(const struct head *head, struct cursor *cursor, grundy_error *error)
{
    struct row_shape *shape = &cursor->lexer.shape;
    shape->ncells = larger(shape->ncells, 3);
    shape->is_fixed = true;
    return graph_screen(head, cursor, error);
}
