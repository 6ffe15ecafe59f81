#include "fixture.h"

Test(encoding, base64_matches_the_vectors_of_rfc_4648)
{
    static const char *const vectors[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size <= strlen("foobar"); size++) {
        char text[9] = "";
        size_t length = Reload_EncodeBase64("foobar", size, text);
        assert_text(text, vectors[size]);
        size_t decoded;
        assert_ok(Reload_DecodeBase64(text, length, text, &decoded));
        cr_assert(decoded == size && memcmp(text, "foobar", size) == 0);
    }
}

Test(encoding, base64_of_any_length_equals_that_of_its_groups_and_decodes_in_place)
{
    for (size_t size = 1; size < 400; size++) {
        struct bytes data = bytes_pattern(size);
        size_t length = (size + 2) / 3 * 4;
        char *text = malloc(length);
        REQUIRE(text);
        cr_assert_eq(Reload_EncodeBase64(data.data, size, text), length);
        for (size_t i = 0; i < size; i += 3) {
            char group[4];
            Reload_EncodeBase64(data.data + i, size - i < 3 ? size - i : 3, group);
            REQUIRE(memcmp(group, text + i / 3 * 4, sizeof group) == 0);
        }
        size_t decoded;
        assert_ok(Reload_DecodeBase64(text, length, text, &decoded));
        cr_assert(bytes_equal(data, text, decoded));
        free(text);
        bytes_free(&data);
    }
}

Test(encoding, base64_refuses_every_other_byte_at_every_place)
{
    enum { LENGTH = 128 };
    for (int byte = 0; byte < 256; byte++) {
        bool is_digit = (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z') ||
                        (byte >= '/' && byte <= '9') || byte == '+';
        for (size_t place = 0; place < LENGTH - 1; place++) {
            char text[LENGTH], bytes[LENGTH / 4 * 3];
            memset(text, 'A', sizeof text);
            text[place] = (char)byte;
            size_t size;
            REQUIRE((Reload_DecodeBase64(text, LENGTH, bytes, &size) == RELOAD_OK) == is_digit);
        }
    }
}

Test(encoding, base64_allows_white_space_but_nothing_after_the_padding)
{
    char bytes[16];
    size_t size;
    assert_ok(Reload_DecodeBase64(" Zm\r\n9v\tYg= =\n", 14, bytes, &size));
    cr_assert(size == 4 && memcmp(bytes, "foob", 4) == 0);
    static const char *const texts[] = {"Zg", "Zg=", "Z===", "Zg=A", "Zg==Zg==", "Zm9v===="};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_status(Reload_DecodeBase64(texts[i], strlen(texts[i]), bytes, &size),
                      RELOAD_ERROR_SYNTAX);
}

Test(encoding, one_byte_anywhere_decides_the_kind_of_a_string)
{
    for (size_t place = 0; place < 40; place++) {
        char text[41];
        memset(text, 'a', sizeof text);
        text[place] = '\t';
        cr_assert_eq(Reload_ClassifyString(text, sizeof text), RELOAD_STRING_ASCII);
        text[place] = '\xC3';
        cr_assert_eq(Reload_ClassifyString(text, sizeof text), RELOAD_STRING_LATIN1);
        text[place + 1] = '\xA9';
        cr_assert_eq(Reload_ClassifyString(text, sizeof text), RELOAD_STRING_UTF8);
        text[place + 1] = '\x1F';
        cr_assert_eq(Reload_ClassifyString(text, sizeof text), RELOAD_STRING_BINARY);
    }
    cr_assert_eq(Reload_ClassifyString(nullptr, 0), RELOAD_STRING_ASCII);
}

Test(encoding, a_character_is_decoded_only_if_it_is_whole)
{
    uint32_t code_point;
    cr_assert(Reload_DecodeUtf8("’", 3, &code_point) == 3 && code_point == 0x2019);
    cr_assert(Reload_IsPrintable(code_point) && !Reload_IsPrintable(0x202E));
    cr_assert_eq(Reload_DecodeUtf8("’", 2, &code_point), 0);
    cr_assert_eq(Reload_DecodeUtf8("", 0, &code_point), 0);
}
