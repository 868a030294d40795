/* Input that comes awkwardly: in drops, between signals, or from a descriptor that never waits. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "test.h"

static const char queries[] = "5 6\n7 7\n12 10 1\n";
static const char values[] = "3\n0\n7\n";

static int collect(void *context, const char *bytes, size_t nbytes)
{
    return !buffer_printf(context, "%.*s", (int)nbytes, bytes);
}

static void expect_values(const char *path, const char *reader, const char *expected)
{
    const char *const options[] = {"print", "grundy", "reader", reader, NULL};
    grundy_game *game = NULL;
    grundy_error error = {0};
    struct buffer text = {0};
    assert_int_equal(grundy_open(&game, "nim", options, NULL, NULL), GRUNDY_OK);
    grundy_eval_file(game, path, NULL, collect, &text, NULL, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(text.nbytes ? text.bytes : "", expected);
    buffer_free(&text);
    grundy_close(game);
}

static void become_stdin(int descriptor)
{
    assert_int_equal(dup2(descriptor, STDIN_FILENO), STDIN_FILENO);
    clearerr(stdin);
}

struct writer {
    const char *path; /* to open, or NULL if `descriptor` is open already */
    int descriptor;
    bool interrupts;
    pthread_t reader;
};

/* Leaves the reader time to find that there is nothing to read. */
static void keep_waiting(const struct writer *writer)
{
    for (int i = 0; i < 3; i++) {
        usleep(1000);
        if (writer->interrupts)
            pthread_kill(writer->reader, SIGUSR1);
    }
}

static void *write_in_drops(void *context)
{
    struct writer *writer = context;
    keep_waiting(writer);
    /* O_RDWR does not wait for a reader, which may have given up. */
    int descriptor = writer->path ? open(writer->path, O_RDWR | O_CLOEXEC) : writer->descriptor;
    for (const char *byte = queries; *byte && write(descriptor, byte, 1) == 1; byte++)
        keep_waiting(writer);
    close(descriptor);
    return NULL;
}

static void ignore(int number)
{
    (void)number;
}

static void read_from(struct writer writer)
{
    pthread_t thread;
    writer.reader = pthread_self();
    assert_int_equal(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL), 0);
    assert_int_equal(pthread_create(&thread, NULL, write_in_drops, &writer), 0);
    expect_values(writer.path, "auto", values);
    assert_int_equal(pthread_join(thread, NULL), 0);
}

static void read_from_pipe(int flags, bool interrupts)
{
    int ends[2];
    assert_int_equal(pipe2(ends, flags), 0);
    become_stdin(ends[0]);
    close(ends[0]);
    read_from((struct writer){.descriptor = ends[1], .interrupts = interrupts});
}

TEST(a_read_goes_on_after_a_signal)
{
    read_from_pipe(0, true);
}

TEST(a_pipe_that_does_not_block_is_read_whole)
{
    read_from_pipe(O_NONBLOCK, false);
    read_from_pipe(O_NONBLOCK, true);
}

TEST(opening_a_named_pipe_goes_on_after_a_signal)
{
    char folder[] = "/tmp/grundy-XXXXXX";
    char path[sizeof folder + sizeof "/pipe"];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/pipe", folder);
    assert_int_equal(mkfifo(path, 0600), 0);
    read_from((struct writer){.path = path, .interrupts = true});
    assert_true(unlink(path) == 0 && rmdir(folder) == 0);
}

TEST(standard_input_is_read_once_from_where_the_caller_left_it)
{
    FILE *file = tmpfile();
    assert_true(file && fprintf(file, "9 8\n%s", queries) > 0 && fflush(file) == 0);
    become_stdin(fileno(file));
    static const char *const readers[] = {"auto", "mmap", "fread", NULL};
    for (const char *const *reader = readers; *reader; reader++) {
        char line[8];
        assert_true(fseek(stdin, 0, SEEK_SET) == 0 && fgets(line, sizeof line, stdin));
        expect_values(NULL, *reader, values);
        expect_values(NULL, *reader, "");
        assert_int_equal(getchar(), EOF);
    }
    assert_int_equal(fclose(file), 0);
}

TEST(a_doubtful_layout_is_refused_before_any_table_is_built)
{
    static const char *const texts[] = {"2 999999 5\n", "999999\n", "999,999, 2,000\n"};
    grundy_game *game = NULL;
    assert_int_equal(grundy_open(&game, "octal:0.007", NULL, NULL, NULL), GRUNDY_OK);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(
            grundy_eval_buffer(game, texts[i], strlen(texts[i]), NULL, NULL, NULL, NULL, NULL),
            GRUNDY_BAD_INPUT);
    assert_int_equal(game->game->nextensions, 0);
    assert_int_equal(grundy_eval_buffer(game, "9 5\n", 4, NULL, NULL, NULL, NULL, NULL), GRUNDY_OK);
    assert_true(game->game->nextensions > 0);
    grundy_close(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_goes_on_after_a_signal),
        cmocka_unit_test(a_pipe_that_does_not_block_is_read_whole),
        cmocka_unit_test(opening_a_named_pipe_goes_on_after_a_signal),
        cmocka_unit_test(standard_input_is_read_once_from_where_the_caller_left_it),
        cmocka_unit_test(a_doubtful_layout_is_refused_before_any_table_is_built),
    };
    alarm(300); /* ends a test that hangs */
    return cmocka_run_group_tests(tests, NULL, NULL);
}
