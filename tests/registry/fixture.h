/* A registry on a scratch folder, whose listener keeps a log. */
#ifndef REGISTRY_FIXTURE_H
#define REGISTRY_FIXTURE_H

#include "registry/thing.h"
#include "support/suite.h"

#define REGISTRY_SUITE(name) TestSuite(name, .init = fixture_start, .fini = fixture_stop)

extern ReloadRegistry registry;
extern ReloadError error; /* of the latest call through this fixture, or the latest failed reload */
extern void (*on_event)(const ReloadEvent *event);

void fixture_start();
void fixture_stop();

/* Replaces the registry by one with these options, and the fixture's listener and mount. */
void fixture_restart(ReloadRegistryOptions options);

/* The events since the last call, as in "reloaded a, failed b". */
const char *events();

/* Sweeps, and returns the events. */
const char *sweep();

ReloadResource try_acquire(const ReloadResourceType *type, const char *name);

/* These assert success. */
ReloadResource acquire(const char *name);
ReloadResource acquire_with(const ReloadResourceType *type, const char *name,
                            ReloadResourceOptions options);
ReloadResource acquire_document(const char *name);
ReloadResource add(const char *name, int value);
ReloadResourceInfo info_of(ReloadResource resource);

void edit(ReloadResource thing, int value);
ReloadNode root_of(ReloadResource document);
bool same_resource(ReloadResource a, ReloadResource b);

/* An archive of the things A and B. */
struct bytes game_build(int a, int b);
void game_write(const char *path, int a, int b);

/* Sets the time of a file's last change, in whole seconds from now. */
void set_age(const char *path, int seconds);

#endif
