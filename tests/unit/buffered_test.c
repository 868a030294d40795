#include "test.h"

#include "text/read/buffered.h"

static void read_in_random_steps(struct source source, const char *bytes, size_t nbytes,
                                 struct random *random)
{
    static const char zeros[BUFFERED_NZEROS];
    struct buffered input = buffered_of(source);
    for (size_t offset = 0; offset < nbytes || !input.is_drained;) {
        size_t wanted = pick(random, 1, one_in(random, 9) ? 300000 : 20000);
        size_t nshown = buffered_show(&input, wanted);
        assert_in_range(nshown, smaller(wanted, nbytes - offset), nbytes - offset);
        assert_int_equal(buffered_offset(&input), offset);
        assert_memory_equal(input.at, bytes + offset, nshown);
        assert_memory_equal(input.end, zeros, sizeof zeros);
        size_t ntaken = pick(random, 0, smaller(wanted, nshown));
        input.at += ntaken;
        offset += ntaken;
    }
    assert_int_equal(input.errnum, 0);
    buffer_free(&input.store);
}

TEST(memory_and_streams_show_the_same_bytes_and_then_zeros)
{
    static const size_t sizes[] = {0, 1, (128 << 10) - 1, 128 << 10, (128 << 10) + 1, 1 << 20};
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char *bytes = allocate(sizes[i], 1);
        for (size_t j = 0; j < sizes[i]; j++)
            bytes[j] = (char)pick(&random, 1, 127);
        FILE *stream = tmpfile();
        require(stream && fwrite(bytes, 1, sizes[i], stream) == sizes[i] &&
                    fseek(stream, 0, SEEK_SET) == 0,
                "cannot write a file\n");
        read_in_random_steps((struct source){.bytes = bytes, .nbytes = sizes[i]}, bytes, sizes[i],
                             &random);
        read_in_random_steps((struct source){.stream = stream}, bytes, sizes[i], &random);
        assert_int_equal(fclose(stream), 0);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_and_streams_show_the_same_bytes_and_then_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
