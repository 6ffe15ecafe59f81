/* What every tool shares. */
#ifndef COMMON_COMMON_H
#define COMMON_COMMON_H

#include "common/blob.h"
#include "common/input.h"
#include "common/options.h"
#include "common/output.h"
#include "common/report.h"
#include "common/saved_file.h"
#include "common/tool.h"

#endif
