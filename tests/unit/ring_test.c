#include "test.h"

#include <stdatomic.h>
#include <time.h>

#include "base/ring.h"

struct tally {
    uint64_t next, stop, sum;
    bool is_in_order;
};

static void list_numbers(void *context, struct ring_block block)
{
    (void)context;
    struct buffer *numbers = block.room;
    numbers->nbytes = 0;
    for (uint64_t i = 0; i < block.count; i++)
        buffer_push(numbers, block.first + i);
}

static bool add_numbers(void *context, struct ring_block block)
{
    struct tally *tally = context;
    tally->is_in_order &= block.first == tally->next;
    tally->next += block.count;
    for (size_t i = 0; i < buffer_count(block.room); i++)
        tally->sum += buffer_numbers(block.room)[i];
    return tally->next < tally->stop;
}

static void free_numbers(void *room)
{
    buffer_free(room);
}

static struct tally add_up(uint64_t first, uint64_t end, uint64_t stop, unsigned threads)
{
    struct tally tally = {first, stop, 0, true};
    struct ring_loop loop = {
        first, end, 7, list_numbers, add_numbers, &tally, sizeof(struct buffer), free_numbers};
    assert_in_range(ring_for(loop, threads), 1, threads);
    assert_true(tally.is_in_order);
    return tally;
}

TEST(a_loop_retires_each_number_once_and_in_order)
{
    for (unsigned threads = 1; threads <= 3; threads++) {
        assert_int_equal(add_up(1, 1001, UINT64_MAX, threads).sum, 500500);
        assert_int_equal(add_up(5, 5, UINT64_MAX, threads).sum, 0);
        assert_int_equal(add_up(UINT64_MAX - 10, UINT64_MAX, UINT64_MAX, threads).next, UINT64_MAX);
    }
}

TEST(no_block_is_retired_after_one_that_stops_the_loop)
{
    for (unsigned threads = 1; threads <= 3; threads++)
        assert_int_equal(add_up(0, UINT64_MAX, 100, threads).next, 105);
}

enum stage { IDLE, CLAIMED, WORKED, RETIRED };

struct stages {
    _Atomic enum stage of_slot[RING_MAX_SLOTS];
    atomic_uint nreleased, nmisplaced;
    unsigned nclaimed;
};

static void advance(struct stages *stages, size_t slot, enum stage from, enum stage to)
{
    stages->nmisplaced += atomic_exchange(&stages->of_slot[slot], to) != from;
}

static bool claim_slot(void *context, size_t slot)
{
    struct stages *stages = context;
    if (stages->nclaimed++ == 10000)
        return false;
    advance(stages, slot, IDLE, CLAIMED);
    return true;
}

static void work_in_slot(void *context, size_t slot)
{
    advance(context, slot, CLAIMED, WORKED);
}

static bool retire_slot(void *context, size_t slot)
{
    advance(context, slot, WORKED, RETIRED);
    return true;
}

static void release_slot(void *context, size_t slot)
{
    struct stages *stages = context;
    if (++stages->nreleased % 500 == 0)
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL); /* lets the others go round */
    advance(stages, slot, RETIRED, IDLE);
}

TEST(a_slot_is_released_before_it_is_claimed_again)
{
    for (unsigned threads = 1; threads <= 4; threads++) {
        struct stages stages = {0};
        ring_run(&(struct ring_job){claim_slot, work_in_slot, retire_slot, &stages, release_slot},
                 threads);
        assert_int_equal(stages.nreleased, 10000);
        assert_int_equal(stages.nmisplaced, 0);
    }
}

/* Each step lasts this long by the clock, so that the sums have bounds on any machine. */
static const double step_seconds = 0.002;

static void last_a_step(void *context, struct ring_block block)
{
    (void)context, (void)block;
    for (double end = machine_seconds() + step_seconds; machine_seconds() < end;)
        continue;
}

static bool retire_by_inner_ring(void *context, struct ring_block block)
{
    (void)context, (void)block;
    return ring_for((struct ring_loop){0, 1, 1, .work = last_a_step}, 1);
}

TEST(work_counts_as_shared_time_and_retiring_does_not)
{
    const struct ring_loop loop = {0, 5, 1, last_a_step, .retire = retire_by_inner_ring};
    for (unsigned threads = 1; threads <= 2; threads++) {
        double shared_seconds = 0;
        double start_seconds = machine_seconds();
        ring_count_shared_seconds(&shared_seconds);
        ring_for(loop, threads);
        ring_count_shared_seconds(NULL);
        assert_true(machine_seconds() - start_seconds - shared_seconds >= 4.9 * step_seconds);
        assert_true(threads > 1 || shared_seconds >= 4.9 * step_seconds);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_retires_each_number_once_and_in_order),
        cmocka_unit_test(no_block_is_retired_after_one_that_stops_the_loop),
        cmocka_unit_test(a_slot_is_released_before_it_is_claimed_again),
        cmocka_unit_test(work_counts_as_shared_time_and_retiring_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
