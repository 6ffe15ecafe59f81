/*
 * FlexBuffers, verified before it is read, since its accessors check nothing. Its maps cannot keep
 * order or repeat a key, so a map is a vector here, in which shared keys and values alternate.
 */
#include "library.h"

#include <flatbuffers/flexbuffers.h>

namespace
{

void add_value(flexbuffers::Builder &builder, ReloadNode node)
{
    ReloadValue value;
    bench_require(Reload_GetValue(node, &value), nullptr);
    if (value.type == RELOAD_INTEGER)
        builder.Int(value.integer);
    else if (value.type == RELOAD_FLOAT)
        builder.Double(value.real);
    else if (value.type == RELOAD_STRING)
        builder.Blob(value.string, value.size);
    else
        builder.Null();
}

void add_map(flexbuffers::Builder &builder, ReloadNode parent)
{
    size_t start = builder.StartVector();
    if (Reload_NodeType(parent) != RELOAD_NULL) {
        builder.Key("");
        add_value(builder, parent);
    }
    ReloadNode node = Reload_GetFirstChild(parent);
    for (; Reload_IsNode(node); node = Reload_NextSibling(node)) {
        builder.Key(Reload_NodeName(node));
        (Reload_NumChildren(node) ? add_map : add_value)(builder, node);
    }
    builder.EndVector(start, false, false);
}

void write_flexbuffers(const bench_input *input, FILE *file)
{
    ReloadDoc doc = bench_load(input->path);
    flexbuffers::Builder builder;
    add_map(builder, Reload_DocumentRoot(doc));
    builder.Finish();
    fwrite(builder.GetBuffer().data(), 1, builder.GetSize(), file);
    Reload_FreeDocument(doc);
}

flexbuffers::Reference verified_root(const library_file *file)
{
    const auto *bytes = reinterpret_cast<const uint8_t *>(file->bytes);
    flexbuffers::Verifier verifier(bytes, file->size, nullptr, true, RELOAD_DEFAULT_MAX_DEPTH);
    if (!verifier.VerifyBuffer())
        bench_fail("FlexBuffers refuses %s", file->path);
    return flexbuffers::GetRoot(bytes, file->size);
}

uint64_t sum_map(const flexbuffers::Vector &map);

inline uint64_t sum_member(const flexbuffers::Reference &value)
{
    if (value.IsInt())
        return static_cast<uint64_t>(value.AsInt64());
    if (value.IsBlob())
        return value.AsBlob().size();
    return value.IsVector() ? sum_map(value.AsVector()) : 0;
}

uint64_t sum_map(const flexbuffers::Vector &map)
{
    uint64_t sum = 0;
    for (size_t i = 1, size = map.size(); i < size; i += 2)
        sum += sum_member(map[i]);
    return sum;
}

uint64_t sum_record(const library_file *file, const library_route *route)
{
    flexbuffers::Reference value = verified_root(file);
    for (size_t i = 0; i < route->length; i++)
        value = value.AsVector()[2 * route->steps[i].member + 1];
    return sum_member(value);
}

uint64_t sum_file(const library_file *file)
{
    return sum_member(verified_root(file));
}

constexpr bench_format format = {"flex", write_flexbuffers};

} // namespace

const library peer_flexbuffers = {
    .name = "FlexBuffers",
    .role = BENCH_PEER,
    .format = &format,
    .sum_record = sum_record,
    .sum_file = sum_file,
};
