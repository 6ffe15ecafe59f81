#include "base/hash.h"
#include "support/suite.h"

static uint64_t digest_in_pieces(const char *data, size_t size, size_t piece)
{
    struct digest digest = {};
    for (size_t done = 0; done < size; done += piece)
        digest_add(&digest, data + done, size - done < piece ? size - done : piece);
    return digest_value(&digest);
}

Test(digest, does_not_depend_on_how_the_stream_is_cut)
{
    struct bytes data = bytes_pattern(333);
    uint64_t whole = digest_in_pieces(data.data, data.size, data.size);
    for (size_t piece = 1; piece < 100; piece++)
        cr_assert_eq(digest_in_pieces(data.data, data.size, piece), whole, "pieces of %zu", piece);
    bytes_free(&data);
}

Test(digest, notices_any_flipped_bit_and_any_added_zero_as_does_the_hash)
{
    char data[101] = {};
    for (size_t size = 0; size < sizeof data; size++) {
        uint64_t digest = digest_in_pieces(data, size, 64);
        uint64_t hash = hash_bytes(data, size);
        cr_assert_neq(digest_in_pieces(data, size + 1, 64), digest);
        cr_assert_neq(hash_bytes(data, size + 1), hash);
        for (size_t bit = 0; bit < 8 * size; bit++) {
            data[bit / 8] = (char)(1 << bit % 8);
            cr_assert_neq(digest_in_pieces(data, size, 64), digest);
            cr_assert_neq(hash_bytes(data, size), hash);
            data[bit / 8] = 0;
        }
    }
}

Test(digest, notices_two_words_changing_places)
{
    uint64_t words[16];
    random_fill(&(struct random){1}, words, sizeof words);
    uint64_t digest = digest_in_pieces((char *)words, sizeof words, 64);
    for (size_t other = 1; other < 16; other++) {
        uint64_t swapped[16];
        memcpy(swapped, words, sizeof words);
        swapped[0] = words[other];
        swapped[other] = words[0];
        cr_assert_neq(digest_in_pieces((char *)swapped, sizeof swapped, 64), digest);
    }
}

Test(hash, spreads_keys_that_differ_only_in_a_few_bits)
{
    enum { BUCKETS = 1024 };
    for (int shift = 0; shift <= 54; shift += 6) {
        bool used[BUCKETS] = {};
        size_t count = 0;
        for (uint64_t key = 0; key < BUCKETS; key++) {
            size_t bucket = hash_pair(1, key << shift) % BUCKETS;
            count += !used[bucket];
            used[bucket] = true;
        }
        cr_assert_gt(count, BUCKETS / 8, "keys shifted by %d fill %zu buckets", shift, count);
    }
}

Test(crc32, is_that_of_gzip_and_can_be_continued)
{
    cr_assert_eq(Reload_Crc32(0, "123456789", 9), 0xCBF43926);
    cr_assert_eq(Reload_Crc32(Reload_Crc32(0, "1234", 4), "56789", 5), 0xCBF43926);
    cr_assert_eq(Reload_Crc32(0xCBF43926, nullptr, 0), 0xCBF43926);
}
