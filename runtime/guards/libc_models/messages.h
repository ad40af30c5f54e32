// The C library's text for an error number, for the models that return or print it.
#pragma once

namespace saber::guards {

// Works like strerror. User code may read the text.
const char* errorText(int number);

}  // namespace saber::guards
