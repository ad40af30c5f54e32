// Models of setjmp and longjmp. The C library scrambles a jump buffer with a key that is random in each
// process. So the registers are kept here, and the user's buffer holds only the number of their entry.
#include "runtime/guards/libc_models/jumps.h"

#include <array>
#include <csetjmp>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

// The signal mask is not saved, and the buffer of pthread_cleanup_push has no room for it.
constexpr std::size_t kUsedOfJumpBuffer = offsetof(__jmp_buf_tag, __saved_mask);

struct JumpTarget {
  const void* buffer;
  Address stackPointer;
  std::jmp_buf registers;
};
// The outermost frames come first. `libraryState.jumpTargets` says how many are in use.
std::array<JumpTarget, 4096> targets;

void forgetTargetsBelow(Address stackPointer) {
  std::size_t& count = libraryState.jumpTargets;
  while (count > 0 && targets[count - 1].stackPointer < stackPointer) --count;
}

[[gnu::used]] void* addJumpTarget(void* buffer, Address stackPointer) asm("saber_add_jump_target");
void* addJumpTarget(void* buffer, Address stackPointer) {
  checkWrite(buffer, kUsedOfJumpBuffer);
  forgetTargetsBelow(stackPointer);
  std::size_t& count = libraryState.jumpTargets;
  std::size_t index = count;
  for (std::size_t i = count; i > 0 && targets[i - 1].stackPointer == stackPointer; --i) {
    if (targets[i - 1].buffer == buffer) index = i - 1;
  }
  if (index == targets.size()) endRun(Ending::OutOfMemory, Cause::AllocatesTooMuch);
  count = std::max(count, index + 1);
  targets[index].buffer = buffer;
  targets[index].stackPointer = stackPointer;
  const std::size_t number = index + 1;
  std::memset(buffer, 0, kUsedOfJumpBuffer);
  std::memcpy(buffer, &number, sizeof number);
  return targets[index].registers;
}

// Must leave the caller's frame and registers as they are. Never saves the signal mask: that is a system
// call.
[[gnu::naked]] int setJump(void* /*buffer*/) {
  asm("mov %rsp, %rsi; push %rdi; call saber_add_jump_target; pop %rdi; mov %rax, %rdi; jmp _setjmp@PLT");
}

}  // namespace

void longJump(const void* buffer, int value) {
  checkRead(buffer, kUsedOfJumpBuffer);
  burn(1);
  forgetTargetsBelow(addressOf(__builtin_frame_address(0)));
  std::size_t number = 0;
  std::memcpy(&number, buffer, sizeof number);
  if (number == 0 || number > libraryState.jumpTargets) endRun(Ending::BadAccess, Cause::FollowsBadPointer);
  _longjmp(targets[number - 1].registers, value);
}

void addJumps() {
  reserve({"setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp"}, setJump);
  reserve({"longjmp", "_longjmp", "siglongjmp", "__longjmp_chk"}, longJump);
}

}  // namespace saber::guards
