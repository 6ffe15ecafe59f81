/*
 * reloadtool's table. The input is read as a table, and whatever values it holds must survive being
 * written and read again. Then the input itself, as a string and as numbers, must do the same.
 */
#include "target.h"

#include "reloadtool/cell.h"
#include "reloadtool/table.h"

#include <reload/encoding.h>

static void require_printable(const char *text, size_t size)
{
    while (size > 0) {
        uint32_t code_point = 0;
        size_t used = Reload_DecodeUtf8(text, size, &code_point);
        REQUIRE(used > 0 && Reload_IsPrintable(code_point));
        text += used;
        size -= used;
    }
}

static void append_in_quotes(struct blob *table, const char *cell)
{
    append_text(table, "\"");
    for (; *cell; cell++)
        append(table, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
    append_text(table, "\"");
}

static void require_value(const char *cell, ReloadValue expected)
{
    struct value_reader reader = {};
    ReloadValue value;
    ReloadError error;
    REQUIRE(read_cell(&reader, cell, expected.type, &value, &error) == RELOAD_OK);
    REQUIRE(same_value(value, expected));
    value_reader_free(&reader);
}

static void require_argument_round_trip(const char *text, size_t size)
{
    ReloadStringKind kind = Reload_ClassifyString(text, size);
    if (kind != RELOAD_STRING_ASCII && kind != RELOAD_STRING_UTF8)
        return;
    struct blob argument = {};
    struct value_reader reader = {.utf8 = true};
    ReloadValue value;
    ReloadError error;
    append_argument_text(&argument, text);
    REQUIRE(read_argument(&reader, argument.data, RELOAD_STRING, &value, &error) == RELOAD_OK);
    REQUIRE(same_value(value, Reload_Bytes(text, size)));
    value_reader_free(&reader);
    free(argument.data);
}

/* Once as find writes it, and once as a spreadsheet saves that. */
static void require_round_trip(ReloadValue value)
{
    struct blob cell = {}, table = {}, rows = {};
    append_text(&cell, "");
    append_value_cell(&cell, value);
    require_printable(cell.data, cell.size);
    REQUIRE(cell.data[0] != '=' && cell.data[0] != '"');
    append_format(&table, "file\t\t/path\t%s\nfile\t\t/path\t", cell.data);
    append_in_quotes(&table, cell.data);
    append_text(&table, "\t\r\n");

    ReloadError error;
    REQUIRE(read_table(&(struct saved_file){.name = "table", table.data, table.size}, &rows,
                       &error) == RELOAD_OK);
    REQUIRE(rows.size == 2 * sizeof(struct row));
    for (size_t i = 0; i < 2; i++)
        require_value(((const struct row *)rows.data)[i].value, value);
    free(cell.data);
    free(table.data);
    free(rows.data);
}

static void try_every_type(const char *cell)
{
    struct value_reader reader = {};
    for (ReloadType type = RELOAD_NULL; type <= RELOAD_STRING; type++) {
        ReloadValue value;
        ReloadError error;
        if (read_cell(&reader, cell, type, &value, &error) == RELOAD_OK) {
            REQUIRE(value.type == type);
            require_round_trip(value);
        }
    }
    value_reader_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct blob table = {}, rows = {};
    ReloadError error;
    append(&table, bytes, size);
    require_argument_round_trip(table.data, size);
    read_table(&(struct saved_file){.name = "table", table.data, table.size}, &rows, &error);
    for (size_t i = 0; i < rows.size / sizeof(struct row); i++) {
        const char *cell = ((const struct row *)rows.data)[i].value;
        try_every_type(cell ? cell : "");
    }
    free(table.data);
    free(rows.data);

    require_round_trip(Reload_Bytes(size > 0 ? (const char *)bytes : "", size));
    ReloadValue number = Reload_Integer(0);
    if (size >= sizeof number.integer)
        memcpy(&number.integer, bytes, sizeof number.integer);
    require_round_trip(number);
    number.type = RELOAD_FLOAT;
    require_round_trip(number);
    return 0;
}
