// Guesses what a template does with one of its type parameters. The guess only decides which types are tried
// first.
#pragma once

#include <clang/AST/DeclTemplate.h>

#include "instrument/index/templates/protocol.h"

namespace saber::instrument {

TypeRole guessRole(const clang::TemplateTypeParmDecl& parameter, const clang::FunctionDecl& pattern);

}  // namespace saber::instrument
