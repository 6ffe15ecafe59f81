/* libreload: reads, edits and writes the RELOAD trees of OHRRPGCE games. Include this header. */
#ifndef RELOAD_RELOAD_H
#define RELOAD_RELOAD_H

#include <reload/archive.h>
#include <reload/base.h>
#include <reload/bind.h>
#include <reload/compare.h>
#include <reload/convention.h>
#include <reload/diff.h>
#include <reload/document.h>
#include <reload/edit.h>
#include <reload/encoding.h>
#include <reload/exit.h>
#include <reload/io.h>
#include <reload/merge.h>
#include <reload/node.h>
#include <reload/path.h>
#include <reload/registry.h>
#include <reload/resource.h>
#include <reload/save.h>
#include <reload/text.h>
#include <reload/value.h>
#include <reload/visit.h>

#endif
