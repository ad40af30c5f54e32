#include "driver/compilers.h"

#include "core/error.h"
#include "core/wire.h"
#include "host/installation.h"

namespace saber::driver {
namespace {

// The first attempt may get an idle process that died with the thread that started it, and the second process
// may be killed from outside.
constexpr int kAttempts = 3;

}  // namespace

std::unique_ptr<host::HelperProcess> Compilers::takeProcess() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty())
    return std::make_unique<host::HelperProcess>(
        std::vector<std::string>{host::installedPart("saber-ir"), "serve"});
  auto compiler = std::move(idle_.back());
  idle_.pop_back();
  return compiler;
}

void Compilers::stopIdle() {
  const std::lock_guard lock(mutex_);
  idle_.clear();
}

evidence::ObjectFile Compilers::compile(const ir::CompileRequest& request) {
  const std::string encoded = wire::encode(request);
  std::unique_ptr<host::HelperProcess> compiler = takeProcess();
  for (int attempt = 0; attempt < kAttempts; ++attempt, compiler->stop()) {
    compiler->start();
    const auto reply = compiler->send(encoded) ? compiler->receive() : std::nullopt;
    if (!reply || reply->empty()) continue;
    if (static_cast<ir::Compiled>(reply->front()) == ir::Compiled::Failure)
      return evidence::Failed{{Cause::CannotCompile, {reply->substr(1)}}};
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(compiler));
    return evidence::Done{reply->substr(1)};
  }
  throw InputError("saber-ir was killed, perhaps for lack of memory; run saber again, with a lower -j");
}

}  // namespace saber::driver
