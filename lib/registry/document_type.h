/* What the rest of the registry must know about its built-in type. */
#ifndef REGISTRY_DOCUMENT_TYPE_H
#define REGISTRY_DOCUMENT_TYPE_H

#include "registry/records.h"

/* Loads the rest of a lazy document, and makes it a full one from now on. Other types stay lazy. */
ReloadStatus finish_lazy_load(struct resource *resource, ReloadError *error);

/* True if `block`, of the resource's type, names the very document that the resource holds. */
bool holds_same_document(const struct resource *resource, const void *block);

#endif
