#include "catalog/parsers/graph_head.h"

#include "text/head/header.h"

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_letter(char c)
{
    return is_lower((char)(c | 0x20));
}

/* The words of to_node, :END_ID or FromNodeId. */
static bool next_word(struct text *name, struct cell *word)
{
    while (name->nbytes > 0 && !is_letter(*name->bytes))
        *name = text_from(*name, 1);
    size_t end = name->nbytes > 0;
    while (end < name->nbytes && is_letter(name->bytes[end]) &&
           (is_lower(name->bytes[end]) || !is_lower(name->bytes[end - 1])))
        end++;
    *word = (struct cell){.text = {name->bytes, end}};
    *name = text_from(*name, end);
    return end > 0;
}

static bool has_word(struct cell name, const char *words)
{
    for (struct cell word; next_word(&name.text, &word);)
        if (cell_is_named(word, words))
            return true;
    return false;
}

struct end_words {
    const char *sure;
    const char *likely; /* in the first two columns; elsewhere, start may well be a time */
};

static const struct end_words from_words = {"from|source|src", "from|source|src|start"};
static const struct end_words to_words = {"to|target|destination|dest|dst",
                                          "to|target|destination|dest|dst|end"};

/* Such as src or to_node, but not source_file. */
static bool surely_names_end(struct cell name, struct end_words words)
{
    struct text rest = name.text;
    for (struct cell word; next_word(&rest, &word);)
        if (!cell_is_named(word, words.likely) && !cell_is_named(word, "id|node|vertex"))
            return false;
    return has_word(name, words.sure) ||
           (has_word(name, words.likely) && has_word(name, "id|node|vertex"));
}

static bool find_end(struct header header, struct end_words words, uint64_t *column)
{
    uint64_t count = 0;
    struct cell name;
    for (uint64_t i = header.first_column; cells_next(&header.cells, &name); i++)
        if (surely_names_end(name, words) && count++ == 0)
            *column = i;
    return count == 1;
}

static bool find_ends(struct header header, uint64_t *from, uint64_t *to)
{
    if (find_end(header, from_words, from) && find_end(header, to_words, to))
        return true;
    uint64_t first = cells_at(header.cells, 0).text.nbytes == 0;
    struct cell left = cells_at(header.cells, first);
    struct cell right = cells_at(header.cells, first + 1);
    bool is_forward = has_word(left, from_words.likely) || has_word(right, to_words.likely);
    bool is_backward = has_word(left, to_words.likely) || has_word(right, from_words.likely);
    *from = header.first_column + first + is_backward;
    *to = header.first_column + first + is_forward;
    /* Of just two columns, one name is enough. Between blanks, the line may be prose. */
    bool is_pair = header.cells.separator != ' ' && cells_count(header.cells) == first + 2;
    return is_forward != is_backward &&
           (is_pair || (has_word(is_forward ? left : right, from_words.likely) &&
                        has_word(is_forward ? right : left, to_words.likely)));
}

/* Do the names of the columns that would be read leave open which way a token moves? */
static bool leaves_ends_open(const struct table *table)
{
    uint64_t first = table->has_labels - table->header.first_column;
    struct cell left = cells_at(table->header.cells, first);
    struct cell right = cells_at(table->header.cells, first + 1);
    static const char either_way[] = "parent|child|head|tail";
    bool left_is_relative = has_word(left, either_way);
    bool right_is_relative = has_word(right, either_way);
    if (table->header.cells.separator == ' ')
        return left_is_relative && right_is_relative;
    return left_is_relative || right_is_relative || has_word(left, to_words.likely) ||
           has_word(right, from_words.likely) ||
           (!names_are_of_one_family(left, right) &&
            names_are_of_one_family(right, cells_at(table->header.cells, first + 2)));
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
    table->chosen = (struct chosen_columns){0};
    columns_add(&table->chosen, (struct range){from, from});
    columns_add(&table->chosen, (struct range){to, to});
}

void graph_pick_ends(struct table *table)
{
    uint64_t ncells = cells_count(table->header.cells) + table->header.first_column;
    uint64_t from = 0;
    uint64_t to = 0;
    if (!table->header_fits && ncells != count_edge_cells(table->row))
        return;
    table->is_chosen_by_name = find_ends(table->header, &from, &to);
    if (table->is_chosen_by_name)
        pick_pair(table, from, to);
}

void graph_pick_weighted(struct table *table)
{
    graph_pick_ends(table);
    /* A title may well have a number for its second word. */
    if (!table->is_chosen_by_name && (table->has_labels || cell_is_number(cells_at(table->row, 0))))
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
        index + 1 == head->ntitles && (head->table.is_chosen_by_name || head->table.has_labels);
    bool ends_in_number = cell_is_number(cells_at(cells, 1));
    if (count_edge_cells(cells) != 2)
        return false;
    if (!is_header && ends_in_number && is_short_name(cells_at(cells, 0)))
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
        if (!head->table.is_chosen_by_name && find_ends(header, &from, &to) && to == 0 && from == 1)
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
    shape->may_be_undirected = head->table.chosen.count > 0;
    if (!head->table.is_chosen_by_name && head->table.header_fits && leaves_ends_open(&head->table))
        return fail_at(error, head_place(head_header(head)),
                       "these names do not say which way a token moves; name the column that it "
                       "leaves 'from', and the one that it reaches 'to'");
    return check_titles(head, error);
}

bool graph_screen_weighted(const struct head *head, struct cursor *cursor, grundy_error *error)
{
    struct row_shape *shape = &cursor->lexer.shape;
    shape->ncells = larger(shape->ncells, 3);
    shape->is_fixed = true;
    return graph_screen(head, cursor, error);
}

/* Could the rows from `first` on be those of a graph with n vertices? */
static bool may_have_vertices(const struct head *head, size_t first, uint64_t n,
                              struct graph_size size)
{
    struct range seen = {UINT64_MAX, 0};
    uint64_t vertex = 0;
    for (size_t i = first; i < head->nrows; i++)
        for (uint64_t end = 0; end < 2; end++)
            if (cell_value(cells_at(cells_of(head_text(&head->rows[i])), end), &vertex))
                seen = (struct range){smaller(seen.low, vertex), larger(seen.high, vertex)};
    /* Read as data, the counts add at most two vertices. */
    return size.nvertices <= saturating_add(n, 2) &&
           (seen.high <= n || (seen.low > n && size.nvertices > n && n > 1));
}

static bool may_begin_with_counts(const struct head *head, struct graph_size size)
{
    struct cells first = cells_of(head_text(&head->rows[0]));
    struct cells second = cells_of(head_text(&head->rows[1]));
    uint64_t n = 0;
    uint64_t m = 0;
    uint64_t third = 0;
    if (!cell_value(cells_at(first, 0), &n))
        return false;
    if (cell_value(cells_at(first, 1), &m)) {
        bool is_matrix =
            n == m && cell_value(cells_at(first, 2), &third) && third == size.nlines - 1;
        bool counts_edges = m > 0 && (m == size.nlines - 1 || m == size.nedges - 1);
        return is_matrix || (counts_edges && may_have_vertices(head, 1, n, size));
    }
    if (cells_count_filled(second) == 1)
        return cell_value(cells_at(second, 0), &m) && m > 0 && m == size.nedges &&
               may_have_vertices(head, 2, n, size);
    return n == size.nlines - 1 || n == size.nedges || may_have_vertices(head, 1, n, size);
}

bool graph_check_counts(const struct head *head, struct graph_size size, grundy_error *error)
{
    uint64_t from = 0;
    uint64_t to = 0;
    return head->nrows < 2 || head->table.has_labels || find_ends(head->table.header, &from, &to) ||
           !may_begin_with_counts(head, size) ||
           fail_at(
               error, head_place(head->rows),
               "this line could be counts, such as N M, or part of the graph; remove it if it is "
               "counts (or see judge:dag), and else put the header 'from to' above it");
}
