// saber drafts every test with GoogleTest's macros. This rewrites those macros for the other frameworks.
#pragma once

#include <string>

#include "core/recording.h"
#include "reuse/source/outline.h"

namespace saber::reuse {

// An assertion stays on its line. A macro that the framework has no counterpart for is left as it is, so the
// test that uses it does not compile.
std::string withMacrosOf(Framework framework, std::string_view source);

// The function that holds the test "Suite.Name" in plain C.
std::string cFunctionOf(std::string_view test);

// Throws Unsupported unless one of the user's tests, written with `own`, can be copied to a file of `wanted`.
void checkCanBeCopied(const Declaration& test, Framework own, Framework wanted);

}  // namespace saber::reuse
