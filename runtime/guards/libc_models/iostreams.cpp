// User code gets its own cin, cout and cerr. They lie in the region, so their state and format flags are
// restored like any global.
#include <unistd.h>

#include <istream>
#include <ostream>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

// It buffers no characters, so that it stays in step with the C functions on the same stream.
class StreamBuffer : public std::streambuf {
public:
  explicit StreamBuffer(int descriptor) : descriptor_(descriptor) {}

private:
  Stream& stream() const { return standardStream(descriptor_); }

  int underflow() override { return stream().unget(stream().get()); }
  int uflow() override { return stream().get(); }

  int pbackfail(int character) override {
    if (character != EOF) return stream().unget(character);
    if (stream().position() == 0) return EOF;
    stream().seek(stream().position() - 1);
    return underflow();
  }

  int overflow(int character) override {
    const char byte = static_cast<char>(character);
    if (character != EOF) stream().write({&byte, 1});
    return traits_type::not_eof(character);
  }

  std::streamsize xsputn(const char* text, std::streamsize size) override {
    checkRead(text, size);
    stream().write({text, static_cast<std::size_t>(size)});
    return size;
  }

  int descriptor_;
};

}  // namespace

void addIostreams() {
  provide({"_ZSt3cin"}, libraryVariable<std::istream>(libraryVariable<StreamBuffer>(STDIN_FILENO)));
  provide({"_ZSt4cout"}, libraryVariable<std::ostream>(libraryVariable<StreamBuffer>(STDOUT_FILENO)));
  provide({"_ZSt4cerr", "_ZSt4clog"},
          libraryVariable<std::ostream>(libraryVariable<StreamBuffer>(STDERR_FILENO)));
  // These would act on the worker's streams.
  provide({"_ZNSt8ios_base4InitC1Ev", "_ZNSt8ios_base4InitD1Ev"}, +[] {});
  provide({"_ZNSt8ios_base15sync_with_stdioEb"}, +[] { return true; });
}

}  // namespace saber::guards
