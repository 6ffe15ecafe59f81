#include "convert/xml_namespaces.h"

#include "convert/xml_dialect.h"

const char *declared_prefix(const char *attribute)
{
    static const char start[] = "xmlns:";
    if (strncmp(attribute, start, strlen(start)) == 0)
        return attribute + strlen(start);
    return strcmp(attribute, "xmlns") == 0 ? "" : nullptr;
}

static bool is_ours(const struct namespaces *namespaces, const char *prefix, size_t length)
{
    for (size_t index = namespaces->count; index > 0; index--) {
        const struct binding *binding = &namespaces->bindings[index - 1];
        if (strncmp(binding->prefix, prefix, length) == 0 && binding->prefix[length] == '\0')
            return binding->is_ours;
    }
    return length == 1 && *prefix == 'r';
}

bool namespaces_declare(struct namespaces *namespaces, const char *prefix, const char *uri,
                        size_t depth)
{
    size_t length = strlen(prefix);
    struct binding binding = {.is_ours = strcmp(uri, XML_RELOAD_NAMESPACE) == 0, .depth = depth};
    if (binding.is_ours == is_ours(namespaces, prefix, length))
        return true;
    if (length >= PREFIX_CAPACITY || namespaces->count == MAX_BINDINGS)
        return false;
    memcpy(binding.prefix, prefix, length + 1);
    namespaces->bindings[namespaces->count++] = binding;
    return true;
}

const char *namespaces_own_name(const struct namespaces *namespaces, const char *name,
                                bool is_attribute)
{
    const char *colon = strchr(name, ':');
    if (!colon)
        return !is_attribute && is_ours(namespaces, "", 0) ? name : nullptr;
    return colon > name && is_ours(namespaces, name, (size_t)(colon - name)) ? colon + 1 : nullptr;
}
