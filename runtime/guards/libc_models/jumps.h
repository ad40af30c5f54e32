// Lets other models, such as that of pthread_exit, jump to a buffer that the model of setjmp has filled.
#pragma once

namespace saber::guards {

// Works like longjmp, on a buffer of the user's.
[[noreturn]] void longJump(const void* buffer, int value);

}  // namespace saber::guards
