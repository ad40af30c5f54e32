// One page that needs nothing else. It holds the result as JSON, which the scripts of html/ show.
#pragma once

#include <string>

#include "similarity/result.h"

namespace saber::report {

std::string detectionHtml(const similarity::Result& result);

}  // namespace saber::report
