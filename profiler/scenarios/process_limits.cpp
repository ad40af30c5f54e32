#include "profiler/scenarios/process_limits.h"

#include <sys/resource.h>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/stand_ins/stand_ins.h"

namespace saber::profiler {

void provideLimits() {
  // They come from the variant, so no test pins one.
  guards::provide(
      {"getrlimit", "getrlimit64"}, +[](int /*resource*/, rlimit* result) {
        const rlim_t limit = rlim_t{1024} << (guards::call.conditions.variant % 4);
        return guards::storeChecked(result, rlimit{limit, 4 * limit}), 0;
      });
}

}  // namespace saber::profiler
