#include "convert/xml_builder.h"

#include "common/report.h"
#include "convert/xml_dialect.h"

#include <reload/reload.h>

#include <inttypes.h>

static ReloadStatus check(struct xml_builder *builder, ReloadStatus status)
{
    if (status == RELOAD_OK)
        return RELOAD_OK;
    return fail(builder->error, status, "%s", Reload_StatusText(status));
}

static ReloadStatus collect(struct xml_builder *builder, const char *text, size_t size)
{
    return check(builder, blob_append(&builder->text, text, size));
}

static bool is_accent(uint32_t code_point)
{
    return code_point >= 0x300 && code_point <= 0x36F;
}

/* Names the first character that Latin-1 cannot hold, and the way out. */
static ReloadStatus refuse_text(struct xml_builder *builder, const char *text, size_t size,
                                const char *mark)
{
    const char *end = text + size;
    uint32_t code_point = 0;
    size_t length = 0;
    while ((code_point <= 0xFF || is_accent(code_point)) && text + length < end) {
        text += length;
        length = Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
    }
    if (code_point <= 0xFF || is_accent(code_point))
        return fail(builder->error, RELOAD_ERROR_ENCODING,
                    "a combining accent makes a letter that Latin-1, the game's encoding, cannot "
                    "hold; to store it as UTF-8, use %s or pass --utf8",
                    mark);
    return fail(builder->error, RELOAD_ERROR_ENCODING,
                "Latin-1, the game's encoding, cannot hold %.*s (U+%04" PRIX32
                "); to store it as UTF-8, use %s or pass --utf8",
                (int)length, text, code_point, mark);
}

static ReloadStatus set_text(struct xml_builder *builder, const char *text, size_t size,
                             const char *mark)
{
    if (builder->utf8 || Reload_ClassifyString(text, size) == RELOAD_STRING_ASCII)
        return check(builder, Reload_SetString(builder->node, text, size));
    ReloadStatus status = Reload_SetText(builder->node, text, size, nullptr);
    return status == RELOAD_ERROR_ENCODING ? refuse_text(builder, text, size, mark)
                                           : check(builder, status);
}

#define UTF8_VALUE_MARK "<r:ws r:type=\"utf8\">"
#define UTF8_NAME_MARK "<r:_ r:utf8-name=\"...\">"

static ReloadStatus set_bare(struct xml_builder *builder, char *text, size_t size)
{
    while (size > 0 && is_xml_space(text[size - 1]))
        text[--size] = '\0';
    for (; is_xml_space(*text); text++)
        size--;
    if (size == 0)
        return RELOAD_OK;

    ReloadValue number;
    ReloadStatus status = xml_parse_number(text, size, &number);
    if (status == RELOAD_OK)
        return check(builder, Reload_SetContent(builder->node, number));
    if (status == RELOAD_ERROR_RANGE)
        return fail(builder->error, status,
                    "the integer does not fit in 64 bits; add .0 for a float, or wrap it in <r:ws> "
                    "for a string");
    if (xml_is_omission(text, size))
        return fail(builder->error, RELOAD_ERROR_INCOMPLETE,
                    "a string was left out here; dump the document again without --short");
    return set_text(builder, text, size, UTF8_VALUE_MARK);
}

static ReloadStatus set_base64(struct xml_builder *builder, char *text, size_t size)
{
    if (Reload_DecodeBase64(text, size, text, &size) != RELOAD_OK)
        return fail(builder->error, RELOAD_ERROR_SYNTAX, "the text is not valid base64");
    return check(builder, Reload_SetString(builder->node, text, size));
}

static ReloadStatus set_float(struct xml_builder *builder, const char *text, size_t size)
{
    char storage[64];
    ReloadValue value;
    if (size >= sizeof storage ||
        Reload_ParseValue(text, size, nullptr, &value, storage, nullptr) != RELOAD_OK ||
        value.type != RELOAD_FLOAT)
        return fail(builder->error, RELOAD_ERROR_SYNTAX,
                    "expected a float, such as 0.5, #inf, #-inf or #nan");
    return check(builder, Reload_SetContent(builder->node, value));
}

/* Makes the collected text the value of the node. */
static ReloadStatus finish_content(struct xml_builder *builder)
{
    char nothing[] = "";
    size_t size = builder->text.size;
    char *text = size > 0 ? builder->text.data : nothing;
    enum xml_content content = builder->content;
    builder->text.size = 0;
    builder->content = CONTENT_ENDED;

    switch (content) {
    case CONTENT_BARE:
        return set_bare(builder, text, size);
    case CONTENT_BASE64:
        return set_base64(builder, text, size);
    case CONTENT_TEXT:
        return set_text(builder, text, size, UTF8_VALUE_MARK);
    case CONTENT_UTF8:
        return check(builder, Reload_SetString(builder->node, text, size));
    case CONTENT_FLOAT:
        return set_float(builder, text, size);
    default:
        return RELOAD_OK;
    }
}

static ReloadStatus refuse_name(struct xml_builder *builder, ReloadStatus status)
{
    if (status != RELOAD_ERROR_LIMIT)
        return check(builder, status);
    if (Reload_NumNames(builder->document) >= RELOAD_MAX_NAMES)
        return fail(builder->error, status, "the limit of %d different names is passed",
                    RELOAD_MAX_NAMES);
    if (builder->depth > RELOAD_DEFAULT_MAX_DEPTH)
        return fail(builder->error, status, "elements are nested past the depth limit of %d",
                    RELOAD_DEFAULT_MAX_DEPTH);
    return check(builder, status);
}

static ReloadStatus enter_node(struct xml_builder *builder, const char *name)
{
    bool is_root = !Reload_IsNode(builder->node);
    ReloadNode node = is_root ? Reload_CreateNode(builder->document, name)
                              : Reload_AppendChildNode(builder->node, name, Reload_Null());
    if (!Reload_IsNode(node))
        return refuse_name(builder, Reload_NodeStatus(node));
    builder->node = node;
    return is_root ? check(builder, Reload_SetRootNode(builder->document, node)) : RELOAD_OK;
}

/* Adds a node named by the collected text. A name is decoded as a value is, and in its place. */
static ReloadStatus enter_encoded_node(struct xml_builder *builder, enum xml_content content)
{
    ReloadStatus status = enter_node(builder, "");
    if (status == RELOAD_OK && content == CONTENT_TEXT) {
        status = set_text(builder, builder->text.data, builder->text.size, UTF8_NAME_MARK);
        builder->text.size = 0;
    } else if (status == RELOAD_OK) {
        builder->content = content;
        status = finish_content(builder);
    }
    if (status != RELOAD_OK)
        return status;

    size_t size;
    const char *name = Reload_GetString(builder->node, &size);
    if (strlen(name) != size)
        return fail(builder->error, RELOAD_ERROR_RANGE, "a name cannot hold NUL");
    status = Reload_RenameNode(builder->node, name);
    if (status != RELOAD_OK)
        return refuse_name(builder, status);
    return check(builder, Reload_SetContent(builder->node, Reload_Null()));
}

static ReloadStatus add_attribute(struct xml_builder *builder, const char *name, const char *value)
{
    ReloadNode element = builder->node;
    ReloadStatus status = collect(builder, "@", 1);
    if (status == RELOAD_OK)
        status = collect(builder, name, strlen(name));
    if (status == RELOAD_OK)
        status = enter_encoded_node(builder, CONTENT_TEXT);
    if (status == RELOAD_OK)
        status = collect(builder, value, strlen(value));
    if (status != RELOAD_OK)
        return status;
    builder->content = CONTENT_BARE;
    status = finish_content(builder);
    if (status == RELOAD_OK)
        builder->node = element;
    return status;
}

static bool is_named(const char *own_name, const char *name)
{
    return own_name && strcmp(own_name, name) == 0;
}

/* How an attribute of r:_ spells the node's name, or CONTENT_ENDED if it does not. */
static enum xml_content name_content(const char *own_name)
{
    if (is_named(own_name, "name"))
        return CONTENT_TEXT;
    if (is_named(own_name, "utf8-name"))
        return CONTENT_UTF8;
    return is_named(own_name, "base64-name") ? CONTENT_BASE64 : CONTENT_ENDED;
}

static const char *own_attribute(const struct xml_builder *builder, const char *name)
{
    return namespaces_own_name(&builder->namespaces, name, true);
}

static ReloadStatus refuse_attribute(struct xml_builder *builder, const char *const *attribute)
{
    return fail(builder->error, RELOAD_ERROR_STRUCTURE, "%.60s=\"%.60s\" has no meaning here",
                attribute[0], attribute[1]);
}

/* Takes the attributes of a new node, but for the one that gave its name. */
static ReloadStatus add_attributes(struct xml_builder *builder, const char **attributes,
                                   const char **naming)
{
    enum xml_content content = CONTENT_BARE;
    for (const char **attribute = attributes; *attribute; attribute += 2) {
        if (attribute == naming || declared_prefix(*attribute))
            continue;
        const char *own_name = own_attribute(builder, *attribute);
        ReloadStatus status = RELOAD_OK;
        if (!own_name)
            status = add_attribute(builder, attribute[0], attribute[1]);
        else if (is_named(own_name, "encoding") && strcmp(attribute[1], "base64") == 0)
            content = CONTENT_BASE64;
        else
            status = refuse_attribute(builder, attribute);
        if (status != RELOAD_OK)
            return status;
    }
    builder->content = content;
    return RELOAD_OK;
}

static ReloadStatus start_node(struct xml_builder *builder, const char *name, bool is_nameless,
                               const char **attributes)
{
    ReloadStatus status = finish_content(builder);
    enum xml_content content = CONTENT_TEXT;
    const char **naming = nullptr;
    if (is_nameless) {
        name = "";
        for (const char **attribute = attributes; *attribute && !naming; attribute += 2) {
            enum xml_content spelling = name_content(own_attribute(builder, *attribute));
            if (spelling != CONTENT_ENDED) {
                naming = attribute;
                name = attribute[1];
                content = spelling;
            }
        }
    }
    if (status == RELOAD_OK)
        status = collect(builder, name, strlen(name));
    if (status == RELOAD_OK)
        status = enter_encoded_node(builder, content);
    return status == RELOAD_OK ? add_attributes(builder, attributes, naming) : status;
}

static ReloadStatus start_wrapper(struct xml_builder *builder, const char **attributes)
{
    if (builder->content != CONTENT_BARE || builder->text.size > 0)
        return fail(builder->error, RELOAD_ERROR_STRUCTURE,
                    "<r:ws> must hold the whole value of an element, before its children");
    builder->content = CONTENT_TEXT;
    for (const char **attribute = attributes; *attribute; attribute += 2) {
        bool is_type = is_named(own_attribute(builder, *attribute), "type");
        if (is_type && strcmp(attribute[1], "utf8") == 0)
            builder->content = CONTENT_UTF8;
        else if (is_type && strcmp(attribute[1], "float") == 0)
            builder->content = CONTENT_FLOAT;
        else if (!declared_prefix(*attribute) && strcmp(*attribute, "xml:space") != 0)
            return refuse_attribute(builder, attribute);
    }
    return RELOAD_OK;
}

static ReloadStatus start_any_element(struct xml_builder *builder, const char *name,
                                      const char **attributes)
{
    for (const char **attribute = attributes; *attribute; attribute += 2) {
        const char *prefix = declared_prefix(*attribute);
        if (prefix &&
            !namespaces_declare(&builder->namespaces, prefix, attribute[1], builder->depth))
            return fail(builder->error, RELOAD_ERROR_LIMIT,
                        "the RELOAD namespace may have %d prefixes of up to %d bytes", MAX_BINDINGS,
                        PREFIX_CAPACITY - 1);
    }
    const char *own_name = namespaces_own_name(&builder->namespaces, name, false);
    if (is_named(own_name, "ws"))
        return start_wrapper(builder, attributes);
    if (own_name && !is_named(own_name, "_"))
        return fail(builder->error, RELOAD_ERROR_STRUCTURE,
                    "the RELOAD namespace has no element <%.60s>", name);
    return start_node(builder, name, own_name != nullptr, attributes);
}

static bool is_plain_name(const char *name)
{
    while ((signed char)*name > 0 && *name != ':')
        name++;
    return *name == '\0';
}

ReloadStatus xml_builder_start(struct xml_builder *builder, const char *name,
                               const char **attributes)
{
    if (builder->content >= CONTENT_TEXT)
        return fail(builder->error, RELOAD_ERROR_STRUCTURE,
                    "<r:ws> holds only text; write < as &lt;");
    builder->depth++;
    if (*attributes || builder->namespaces.count > 0 || !is_plain_name(name))
        return start_any_element(builder, name, attributes);

    ReloadStatus status = builder->content == CONTENT_ENDED ? RELOAD_OK : finish_content(builder);
    builder->content = CONTENT_BARE;
    return status == RELOAD_OK ? enter_node(builder, name) : status;
}

ReloadStatus xml_builder_text(struct xml_builder *builder, const char *text, size_t size)
{
    if (builder->content < CONTENT_TEXT && builder->text.size == 0) {
        for (; size > 0 && is_xml_space(*text); text++)
            size--;
        if (size == 0)
            return RELOAD_OK;
        if (builder->content == CONTENT_ENDED)
            return fail(builder->error, RELOAD_ERROR_STRUCTURE,
                        "stray text; an element has one value, which comes before its children");
    }
    return collect(builder, text, size);
}

ReloadStatus xml_builder_end(struct xml_builder *builder)
{
    bool is_wrapper = builder->content >= CONTENT_TEXT;
    ReloadStatus status = finish_content(builder);
    namespaces_leave(&builder->namespaces, builder->depth--);
    if (status == RELOAD_OK && !is_wrapper)
        builder->node = Reload_NodeParent(builder->node);
    return status;
}
