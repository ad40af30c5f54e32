#pragma once

#include <stdexcept>

namespace saber {

// Bad usage or bad input: exit status 2. The message names the cause and the cure.
class InputError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

}  // namespace saber
