#pragma once

#include "core/text/checked_json.h"
