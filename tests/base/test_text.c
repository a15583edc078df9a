/* Numbers, names, the hash table, locks and columns. */
#include "base/names.h"
#include "base/number.h"
#include "base/system.h"
#include "base/table.h"
#include "base/writer.h"
#include "command/latency.h"
#include "report/columns.h"
#include "support/testing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

TEST(numbers_are_decimal_and_finite) {
    static const char *const GOOD[] = {"0", "-12", "+3.5", ".5", "1e3", "1234567890123456789"};
    static const double VALUES[] = {0, -12, 3.5, 0.5, 1000, 1234567890123456789.0};
    static const char *const BAD[] = {"", "-", "nan", "inf", "1e999", "0x10", "1,5", " 1", "1 "};
    double value;
    Error error;
    for (size_t i = 0; i < sizeof GOOD / sizeof *GOOD; i++)
        assert_true(number_parse(GOOD[i], &value, &error) && value == VALUES[i]);
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        assert_false(number_parse(BAD[i], &value, &error));
}

TEST(integers_are_written_as_printf_writes_them) {
    FOR_ROUNDS(20000) {
        int64_t value =
            round ? (int64_t)(random_real(-1, 1) * 0x1p62) >> random_int(0, 62) : INT64_MIN;
        char expected[INTEGER_ROOM];
        char found[INTEGER_ROOM];
        snprintf(expected, sizeof expected, "%" PRId64, value);
        *format_integer(found, value) = '\0';
        HOLDS(!strcmp(found, expected));
    }
}

static bool slow_glob(const char *glob, const char *name) {
    if (*glob == '*')
        return slow_glob(glob + 1, name) || (*name && slow_glob(glob, name + 1));
    if (!*glob || !*name)
        return *glob == *name;
    return (*glob == '?' || *glob == *name) && slow_glob(glob + 1, name + 1);
}

static void random_text(char text[9], const char *letters) {
    memset(text, 0, 9);
    for (int i = random_int(0, 8) - 1; i >= 0; i--)
        text[i] = letters[random_int(0, (int)strlen(letters) - 1)];
}

TEST(globs_match_as_trying_every_split_would) {
    FOR_ROUNDS(20000) {
        char glob[9];
        char name[9];
        random_text(glob, "a/[**?");
        random_text(name, "aa/[");
        HOLDS(glob_matches(glob, name) == slow_glob(glob, name));
    }
    assert_true(glob_matches("caf?", "caf\xc3\xa9"));
}

TEST(digits_compare_as_numbers) {
    static const char *const ORDERED[] = {"walk", "walk2", "walk09", "walk10", "walk10b", "walks"};
    for (size_t i = 1; i < sizeof ORDERED / sizeof *ORDERED; i++)
        assert_true(natural_compare(ORDERED[i - 1], ORDERED[i]) < 0 &&
                    natural_compare(ORDERED[i], ORDERED[i - 1]) > 0);
}

TEST(a_table_agrees_with_an_array) {
    enum { KEYS = 300 };
    void *expected[KEYS] = {0};
    Table table = {0};
    FOR_ROUNDS(5000) {
        int index = random_int(0, KEYS - 1);
        char key[32];
        size_t size = (size_t)snprintf(key, sizeof key, "%*d", index % 20, index);
        HOLDS(table_get(&table, key, size) == expected[index]);
        expected[index] = one_in(3) ? NULL : &expected[random_int(0, KEYS - 1)];
        if (expected[index])
            *table_slot(&table, key, size) = expected[index];
        else
            table_remove(&table, key, size);
    }
    table_free(&table, NULL);
}

TEST(percentiles_are_within_one_percent) {
    static Latencies latencies;
    for (uint64_t time = 1; time <= 100000; time++)
        latencies_add(&latencies, time);
    assert_in_range(latencies_percentile(&latencies, 50), 49500, 50000);
    assert_in_range(latencies_percentile(&latencies, 99), 98010, 99000);
    assert_int_equal(latencies.slowest, 100000);
}

typedef struct Guarded {
    SystemLock lock;
    struct timespec pause;
    size_t count;
} Guarded;

static void count_under_lock(void *context, size_t index) {
    (void)index;
    Guarded *guarded = context;
    system_lock(&guarded->lock);
    size_t count = guarded->count;
    if (guarded->pause.tv_nsec)
        nanosleep(&guarded->pause, NULL);
    guarded->count = count + 1;
    system_unlock(&guarded->lock);
}

TEST(a_lock_admits_one_thread_and_the_others_sleep) {
    Guarded busy = {0};
    system_spread(4, 100000, count_under_lock, &busy);
    assert_int_equal(busy.count, 100000);
    Guarded slow = {.pause.tv_nsec = 100000000};
    clock_t processor_time = clock();
    system_spread(4, 4, count_under_lock, &slow);
    assert_int_equal(slow.count, 4);
    assert_in_range(clock() - processor_time, 0, CLOCKS_PER_SEC / 20);
}

TEST(cells_past_the_last_column_are_joined_to_it) {
    Columns columns = {0};
    columns_start_row(&columns, TINT_NONE);
    for (int i = 0; i < MAX_COLUMNS + 2; i++)
        columns_add(&columns, "x");
    assert_string_equal(columns.rows.items[0].cells[MAX_COLUMNS - 1], "x  x  x");
    columns_free(&columns);
}

RUN_TESTS(cmocka_unit_test(a_lock_admits_one_thread_and_the_others_sleep),
          cmocka_unit_test(cells_past_the_last_column_are_joined_to_it),
          cmocka_unit_test(numbers_are_decimal_and_finite),
          cmocka_unit_test(integers_are_written_as_printf_writes_them),
          cmocka_unit_test(globs_match_as_trying_every_split_would),
          cmocka_unit_test(digits_compare_as_numbers),
          cmocka_unit_test(a_table_agrees_with_an_array),
          cmocka_unit_test(percentiles_are_within_one_percent))
