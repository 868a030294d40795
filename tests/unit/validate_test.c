/* Validating on threads, against one thread, with a border between stretches almost anywhere. */
#include "test.h"

#include "problem/validate/validate.h"

#define ANSWER "answer \"W\" \"L\"\n"
#define COUNTED "read n in 0..6\nread h[n] in 1..999\nput h\n"

enum { NROUNDS = 300, NFILES = 36 };

/*
 * In a pattern, t is NROUNDS, n a count, h as many numbers (H has a blank before each), and r as
 * many rows. x is in 1..999, y in 200..799, and s may be negative.
 */
struct file_shape {
    const char *problem, *head, *round, *tail;
};

static const struct file_shape shapes[] = {
    {"repeat until eof at most 300\nread a in 0..1e100, m in 1..999\ngame sub:1..{m}\nput "
     "a\n" ANSWER "end\n",
     "", "x x\n", ""},
    {"game nim\nread t\nrepeat t\n" COUNTED ANSWER "end\n", "t\n", "n\nh\n", ""},
    {"game nim misere\nrepeat until -1\n" COUNTED ANSWER "end\nrequire n != 3\n", "", "n\nh\n",
     "-1\n"},
    {"repeat until 0\nread a\nend\nrequire a > 500\nread z[16] lines\n", "", "x\n",
     "0\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\n"},
    {"game kayles\nread t\nfor i in 1..t\n" COUNTED "answer \"{i}: W\" \"{i}: L\"\nend\n", "t\n",
     "n\nh\n", ""},
    {"game nim\nread t\nrepeat t\nread n in 0..6 total 930, h[n] in 1..999 total 465000\nput "
     "h\n" ANSWER "end\n",
     "t\n", "nH\n", ""},
    {"read t\nrepeat t\nread a in 500 - t..999 total 152000 + t\nend\nread z\n", "t\n", "y\n",
     "x\n"},
    {"read t\nrepeat t\nread a in -999..999 total 0\nend\n", "t\n", "s\n", ""},
    {"game wythoff\nrepeat until eof\nread n in 0..6\nrepeat n\nread a in 1..999, b in 1..a + 998\n"
     "put a, b\nend\n" ANSWER "end\n",
     "", "n\nr", ""},
    {"game wythoff\nread t\nrepeat t\nread a in 1..999\nput a\nend\nread z\n" ANSWER, "t\n", "x\n",
     "x\n"},
    {"game silver-dollar\nrepeat until eof\nread a, b\nput a, a + b\n" ANSWER "end\n", "", "x x\n",
     ""},
    {"repeat until eof\nread a, b\ngame graph\nedge a, a + b\nput a\n" ANSWER "end\n", "", "x x\n",
     ""},
    {"repeat until eof\nread a\nrepeat until 0 at most 6\nread b in 1..999, c\nend\nend\n", "",
     "x\nr0\n", ""},
    {"repeat until eof\nread a\nif a % 50 == 0\nlet last = a\nend\nend\nrequire last != 500\n", "",
     "x\n", ""},
    {"game nim\nread t\nread h[t + 1] in 1..999\nread z\nput h\n" ANSWER, "t\n", "x ", "x\nx\n"},
    {"read t\nread h[t] in 1..999 total 150000 lines\nread z in 1..999\n", "t\n", "x\n", "x\n"},
};

/* Their rounds need what came before, or are all kept. */
static const struct file_shape serial_shapes[] = {
    {"let sum = 0\nrepeat until eof\nread a\nlet sum = sum + a\nend\nrequire sum % 4 > 0\n", "",
     "x\n", ""},
    {"read t\nfor i in 1..t\nread a in 1..1200 - i / 2\nend\n", "t\n", "x\n", ""},
    {"read t\nread h[t] in 1..999 lines\nrequire h[150] < 900\n", "t\n", "x\n", ""},
};

static void spell_pattern(struct buffer *text, const char *pattern, struct random *random)
{
    uint64_t count = pick(random, 0, 6);
    for (const char *at = pattern; *at; at++) {
        const int number = (int)pick(random, 1, 999);
        if (*at == 'n' || *at == 't')
            buffer_printf(text, "%d", *at == 'n' ? (int)count : NROUNDS);
        else if (*at == 'x' || *at == 'y' || *at == 's')
            buffer_printf(text, "%d",
                          *at == 'x'   ? number
                          : *at == 'y' ? 200 + number * 3 / 5
                                       : number - 510);
        else if (*at == 'h' || *at == 'H' || *at == 'r')
            for (uint64_t i = 0; i < count; i++)
                spell_pattern(text, *at == 'r' ? "x x\n" : i || *at == 'H' ? " x" : "x", random);
        else
            buffer_append(text, at, 1);
    }
}

static void damage(struct buffer *text, size_t at, struct random *random)
{
    static const char bytes[] = "0019 \n\n\r-x";
    const char byte = bytes[pick(random, 0, sizeof bytes - 1)];
    const uint64_t kind = pick(random, 0, 9);
    if (kind == 0) {
        text->nbytes = at + 1;
    } else if (kind < 4) {
        memmove(text->bytes + at, text->bytes + at + 1, --text->nbytes - at);
    } else {
        require(buffer_reserve(text, 1), "out of memory\n");
        if (kind < 7)
            memmove(text->bytes + at + 1, text->bytes + at, text->nbytes++ - at);
        text->bytes[at] = byte;
    }
}

/* The file starts after a byte that someone else has read. */
static struct source source_of(const struct buffer *text, bool is_file)
{
    if (!is_file)
        return (struct source){"in", .bytes = text->bytes, .nbytes = text->nbytes};
    FILE *stream = tmpfile();
    require(stream && fputc('?', stream) == '?' &&
                fwrite(text->bytes, 1, text->nbytes, stream) == text->nbytes &&
                fseek(stream, 1, SEEK_SET) == 0,
            "cannot write a file\n");
    return (struct source){"in", .stream = stream};
}

struct report {
    struct buffer text;
    uint64_t nvalid, shortcut_nbytes;
};

static struct report validate(const struct problem *problem, const struct settings *settings,
                              struct source source)
{
    struct report report = {0};
    struct sink sink = {write_to_buffer, .context = &report.text};
    struct validation validation;
    grundy_error error;
    bool validated = validation_open(&validation, problem, settings, &error) &&
                     validate_source(&validation, source, &sink, &error) &&
                     validation_list_unreached(&validation, &sink, &error);
    validated = sink_close(&sink, validated, &error);
    buffer_printf(&report.text, "%s", validated ? "" : error.message);
    report.nvalid = validation.nvalid;
    report.shortcut_nbytes = validation.shortcut_nbytes;
    validation_close(&validation);
    source_close(&source);
    return report;
}

static struct problem *open_problem(const char *text)
{
    grundy_error error;
    struct problem *problem = catalog_open_program(
        program_parse("p", text, strlen(text), DIALECT_PROBLEM, &error), &error);
    require(problem, "%s\n", error.message);
    return problem;
}

static void compare_threads(const struct file_shape *shape, bool is_serial, struct random *random)
{
    struct problem *problem = open_problem(shape->problem);
    uint64_t nvalid = 0;
    uint64_t valid_nbytes = 0;
    uint64_t shortcut_nbytes[2] = {0}; /* in invalid files, and in valid ones */
    for (int i = 0; i < NFILES; i++) {
        struct buffer text = {0};
        spell_pattern(&text, shape->head, random);
        for (int round = 0; round < NROUNDS; round++)
            spell_pattern(&text, shape->round, random);
        spell_pattern(&text, shape->tail, random);
        for (int nfaults = i % 3; nfaults > 0 && text.nbytes > 1; nfaults--)
            damage(&text, pick(random, 0, text.nbytes - 1), random);

        struct settings settings = settings_default();
        settings.overview = one_in(random, 4);
        settings.threads = 1;
        struct report alone = validate(problem, &settings, source_of(&text, false));
        settings.threads = (unsigned)pick(random, 2, 3);
        /* In the shortest stretches, every fault is near a border. */
        settings.chunk_nbytes = one_in(random, 2) ? pick(random, 1, 30) : pick(random, 31, 200);
        struct report shared = validate(problem, &settings, source_of(&text, one_in(random, 2)));
        require(!strcmp(alone.text.bytes, shared.text.bytes), "%s\n%s\nbut on threads:\n%s\n",
                shape->problem, alone.text.bytes, shared.text.bytes);
        assert_int_equal(alone.shortcut_nbytes, 0);
        nvalid += alone.nvalid;
        valid_nbytes += alone.nvalid * text.nbytes;
        shortcut_nbytes[alone.nvalid] += shared.shortcut_nbytes;
        buffer_free(&alone.text);
        buffer_free(&shared.text);
        buffer_free(&text);
    }
    assert_in_range(nvalid, 1, NFILES - 1);
    if (is_serial || machine_threads(2) == 1)
        assert_int_equal(shortcut_nbytes[0] + shortcut_nbytes[1], 0);
    else
        require(shortcut_nbytes[0] > 0 && shortcut_nbytes[1] > valid_nbytes / 4,
                "%s\nthreads took %" PRIu64 " of %" PRIu64 " bytes\n", shape->problem,
                shortcut_nbytes[1], valid_nbytes);
    problem_close(problem);
}

TEST(threads_find_the_same_fault_and_reach_the_same_bounds)
{
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        compare_threads(&shapes[i], false, &random);
    for (size_t i = 0; i < COUNT_OF(serial_shapes); i++)
        compare_threads(&serial_shapes[i], true, &random);
}

TEST(a_later_round_is_rehearsed_if_its_numbers_can_matter)
{
    static const char *const cases[][2] = {
        {"game wythoff\nrepeat 2\n" COUNTED ANSWER "end\n", "2\n1 2\n1\n5\n"},
        {"game nim\nrepeat 2\nread a in -5..5\nrequire a < 5\nput a\n" ANSWER "end\n", "1\n-1\n"},
        {"game nim\nrepeat 2\nread a, b\nput a\nanswer \"{1 / b}\" \"{2 / b}\"\nend\n",
         "1 1\n1 0\n"},
        {"game wythoff\nrepeat 2\nread a, b, c\nput a, b, c\nend\nput 1\n" ANSWER,
         "1 2 3\n4 5 6\n"},
        {"game silver-dollar\nrepeat 2\nread a, b\nput a, b\n" ANSWER "end\n", "1 2\n3 3\n"},
    };
    const struct settings settings = settings_default();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct problem *problem = open_problem(cases[i][0]);
        struct report report = validate(
            problem, &settings, (struct source){"in", NULL, cases[i][1], strlen(cases[i][1])});
        require(!strncmp(report.text.bytes, i == 0 ? "in:4:" : "in:2:", 5), "%s\n",
                report.text.bytes);
        buffer_free(&report.text);
        problem_close(problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_find_the_same_fault_and_reach_the_same_bounds),
        cmocka_unit_test(a_later_round_is_rehearsed_if_its_numbers_can_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
