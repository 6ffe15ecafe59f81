#include "base/hash.h"

#include "base/bytes.h"
#include "base/compiler.h"

/* Odd, with well-mixed bits: the fractions of the golden ratio and of the root of 3. */
constexpr uint64_t MULTIPLIER_A = 0x9E3779B97F4A7C15;
constexpr uint64_t MULTIPLIER_B = 0xBB67AE8584CAA73B;

/* For a fixed state this maps words one to one, so a change within one word always shows. */
static inline uint64_t absorb(uint64_t state, uint64_t word)
{
    word *= MULTIPLIER_A;
    state = (state + (word ^ word >> 32)) * MULTIPLIER_B;
    return state ^ state >> 29;
}

/* Address space randomisation gives every process its own seed, with nothing to initialise. */
static inline uint64_t process_seed()
{
    static const char anchor;
    return (uint64_t)(uintptr_t)&anchor * MULTIPLIER_A;
}

uint64_t hash_pair(uint64_t a, uint64_t b)
{
    return absorb(absorb(process_seed(), a), b);
}

/* The last word of a key, which may overlap the one before. */
static inline uint64_t last_word(const uint8_t *bytes, size_t size)
{
    if (size >= 8)
        return load_64(bytes + size - 8);
    if (size >= 4)
        return (uint64_t)load_32(bytes) << 32 | load_32(bytes + size - 4);
    return size ? (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1] : 0;
}

uint64_t hash_bytes(const void *bytes, size_t size)
{
    const uint8_t *key = bytes;
    uint64_t state = process_seed() ^ size;
    for (size_t i = 0; i + 8 < size; i += 8)
        state = absorb(state, load_64(key + i));
    return absorb(state, last_word(key, size));
}

static void absorb_stripes(uint64_t lanes[DIGEST_LANES], const uint8_t *bytes, size_t count)
{
    uint64_t a = lanes[0];
    uint64_t b = lanes[1];
    uint64_t c = lanes[2];
    uint64_t d = lanes[3];
    for (; count; count--, bytes += DIGEST_STRIPE) {
        a = absorb(a, load_64(bytes));
        b = absorb(b, load_64(bytes + 8));
        c = absorb(c, load_64(bytes + 16));
        d = absorb(d, load_64(bytes + 24));
    }
    lanes[0] = a;
    lanes[1] = b;
    lanes[2] = c;
    lanes[3] = d;
}

void digest_add(struct digest *digest, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    while (size) {
        size_t pending = (size_t)(digest->size % DIGEST_STRIPE);
        size_t taken = size - size % DIGEST_STRIPE;
        if (!pending && taken) {
            absorb_stripes(digest->lanes, next, taken / DIGEST_STRIPE);
        } else {
            taken = MINIMUM(size, DIGEST_STRIPE - pending);
            memcpy(digest->pending + pending, next, taken);
            if (pending + taken == DIGEST_STRIPE)
                absorb_stripes(digest->lanes, digest->pending, 1);
        }
        digest->size += taken;
        next += taken;
        size -= taken;
    }
}

uint64_t digest_value(const struct digest *digest)
{
    struct digest last = *digest;
    size_t pending = (size_t)(digest->size % DIGEST_STRIPE);
    memset(last.pending + pending, 0, DIGEST_STRIPE - pending);
    absorb_stripes(last.lanes, last.pending, 1);

    uint64_t value = absorb(MULTIPLIER_A, digest->size);
    for (size_t lane = 0; lane < DIGEST_LANES; lane++)
        value = absorb(value, last.lanes[lane]);
    return value;
}
