// What the commands that recommend and write tests have to say.
#pragma once

#include <string>

#include "report/text.h"
#include "reuse/recommend/recommend.h"

namespace saber::report {

std::string recommendationText(const reuse::Recommendations& found, const TextStyle& style);
std::string recommendationJson(const reuse::Recommendations& found);

}  // namespace saber::report
