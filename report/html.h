// Renders a result as one self-contained HTML page. The page holds the result as JSON, and the scripts in
// html/ display it.
#pragma once

#include <string>

#include "report/document.h"

namespace saber::report {

std::string detectionHtml(const Document& result);

}  // namespace saber::report
