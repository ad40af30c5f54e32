// Prepares the flags and the files with which clang runs saber's plugin for templates (templates/protocol.h),
// and reads the plugin's answer. The files lie beside the compilation's bitcode.
#pragma once

#include <filesystem>
#include <vector>

#include "instrument/index/compilation.h"
#include "instrument/index/templates/protocol.h"

namespace saber::instrument {

Words prepareTemplatePlugin(const Compilation& compilation, const std::filesystem::path& bitcode);

// Call it after a compilation with those flags has succeeded.
std::vector<TemplateFunction> readTemplates(const std::filesystem::path& bitcode);

}  // namespace saber::instrument
