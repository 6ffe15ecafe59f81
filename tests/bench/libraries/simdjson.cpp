/* simdjson, On-Demand and DOM: minified JSON in a padded buffer, and parsers that are reused. */
#include "library.h"

#include <simdjson.h>

#include <cinttypes>
#include <memory>

static_assert(BENCH_PADDING >= simdjson::SIMDJSON_PADDING);

namespace
{

namespace dom = simdjson::dom;
namespace ondemand = simdjson::ondemand;

void write_string(FILE *file, std::string_view string)
{
    putc_unlocked('"', file);
    for (char byte : string)
        putc_unlocked(library_plain_byte(byte), file);
    putc_unlocked('"', file);
}

void write_value(FILE *file, ReloadNode node)
{
    ReloadValue value;
    bench_require(Reload_GetValue(node, &value), nullptr);
    if (value.type == RELOAD_INTEGER)
        fprintf(file, "%" PRId64, value.integer);
    else if (value.type == RELOAD_FLOAT)
        fprintf(file, "%.16e", value.real);
    else if (value.type == RELOAD_STRING)
        write_string(file, {value.string, value.size});
    else
        fputs("null", file);
}

void write_map(FILE *file, ReloadNode parent)
{
    const char *separator = "";
    fputc('{', file);
    if (Reload_NodeType(parent) != RELOAD_NULL) {
        fputs("\"\":", file);
        write_value(file, parent);
        separator = ",";
    }
    ReloadNode node = Reload_GetFirstChild(parent);
    for (; Reload_IsNode(node); node = Reload_NextSibling(node)) {
        fputs(separator, file);
        write_string(file, Reload_NodeName(node));
        fputc(':', file);
        (Reload_NumChildren(node) ? write_map : write_value)(file, node);
        separator = ",";
    }
    fputc('}', file);
}

void write_json(const bench_input *input, FILE *file)
{
    ReloadDoc doc = bench_load(input->path);
    write_map(file, Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
}

constexpr bench_format format = {"min.json", write_json};

uint64_t sum_map(ondemand::object map);

inline uint64_t sum_member(ondemand::value value)
{
    int64_t integer;
    switch (value.type()) {
    case ondemand::json_type::number:
        return value.get_int64().get(integer) ? 0 : static_cast<uint64_t>(integer);
    case ondemand::json_type::string:
        return value.get_string().value().size();
    case ondemand::json_type::object:
        return sum_map(value.get_object());
    default:
        return 0;
    }
}

uint64_t sum_map(ondemand::object map)
{
    uint64_t sum = 0;
    for (auto member : map)
        sum += sum_member(member.value());
    return sum;
}

ondemand::document iterate(const library_file *file)
{
    static ondemand::parser parser;
    return parser.iterate(file->bytes, file->size, file->size + BENCH_PADDING);
}

ondemand::value member_at(ondemand::object map, size_t index)
{
    for (auto member : map) {
        if (index-- == 0)
            return member.value();
    }
    bench_fail("simdjson finds too few members");
}

uint64_t sum_record(const library_file *file, const library_route *route)
{
    ondemand::document document = iterate(file);
    ondemand::value value = document.get_value();
    for (size_t i = 0; i < route->length; i++)
        value = member_at(value.get_object(), route->steps[i].member);
    return sum_member(value);
}

uint64_t sum_file(const library_file *file)
{
    ondemand::document document = iterate(file);
    return sum_map(document.get_object());
}

/* A tree lives in its parser. */
std::unique_ptr<dom::parser> spare_parser;

void *load(const library_file *file)
{
    auto parser = spare_parser ? std::move(spare_parser) : std::make_unique<dom::parser>();
    if (parser->parse(file->bytes, file->size, false).error())
        bench_fail("simdjson refuses %s", file->path);
    return parser.release();
}

void unload(void *tree)
{
    spare_parser.reset(static_cast<dom::parser *>(tree));
}

dom::element root_of(void *tree)
{
    return static_cast<dom::parser *>(tree)->doc.root();
}

uint64_t sum_object(dom::object object)
{
    uint64_t sum = 0;
    for (auto member : object) {
        dom::element value = member.value;
        if (value.type() == dom::element_type::INT64)
            sum += static_cast<uint64_t>(value.get_int64().value_unsafe());
        else if (value.type() == dom::element_type::STRING)
            sum += value.get_string_length().value_unsafe();
        else if (value.type() == dom::element_type::OBJECT)
            sum += sum_object(value.get_object().value_unsafe());
    }
    return sum;
}

uint64_t sum_tree(void *tree)
{
    return sum_object(root_of(tree));
}

void serialize(void *tree, const ReloadWriter *writer)
{
    std::string text = simdjson::minify(root_of(tree));
    writer->write(writer->context, text.data(), text.size());
}

} // namespace

const library peer_simdjson_on_demand = {
    .name = "simdjson On-Demand",
    .role = BENCH_PEER,
    .format = &format,
    .sum_record = sum_record,
    .sum_file = sum_file,
};

const library peer_simdjson_dom = {
    .name = "simdjson DOM",
    .role = BENCH_PEER,
    .format = &format,
    .load = load,
    .sum_tree = sum_tree,
    .unload = unload,
    .serialize = serialize,
};
