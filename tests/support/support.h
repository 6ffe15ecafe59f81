/* All that fuzzers and plain programs can use. Criterion tests include support/suite.h instead. */
#ifndef SUPPORT_SUPPORT_H
#define SUPPORT_SUPPORT_H

#include "support/agreement.h"
#include "support/builder.h"
#include "support/bytes.h"
#include "support/comma.h"
#include "support/data.h"
#include "support/documents.h"
#include "support/faults.h"
#include "support/files.h"
#include "support/modes.h"
#include "support/random.h"
#include "support/require.h"
#include "support/sha256.h"
#include "support/sketch.h"
#include "support/tally.h"

#include <reload/reload.h>

#endif
