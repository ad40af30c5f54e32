// User code gets its own cin, cout and cerr. They lie in the region, so their state and format flags are
// restored like any global.
#include <unistd.h>

#include <cwchar>
#include <istream>
#include <ostream>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

// It buffers no characters, so that it stays in step with the C functions on the same stream. A wide
// character is one byte of the stream.
template <class Char>
class StreamBuffer : public std::basic_streambuf<Char> {
public:
  explicit StreamBuffer(int descriptor) : descriptor_(descriptor) {}

private:
  using Traits = std::char_traits<Char>;
  using Int = typename Traits::int_type;

  Stream& stream() const { return standardStream(descriptor_); }

  Int underflow() override { return stream().unget(stream().get()); }
  Int uflow() override { return stream().get(); }

  Int pbackfail(Int character) override {
    if (character != Traits::eof()) return stream().unget(static_cast<int>(character));
    return stream().seek(-1, SEEK_CUR) ? underflow() : Traits::eof();
  }

  Int overflow(Int character) override {
    if (character == Traits::eof()) return Traits::not_eof(character);
    const bool fits = sizeof(Char) == 1 || std::wctob(character) != EOF;
    const char byte = fits ? static_cast<char>(character) : '?';
    return stream().write({&byte, 1}) == 1 ? character : Traits::eof();
  }

  std::streamsize xsputn(const Char* text, std::streamsize size) override {
    checkRead(text, saturatedProduct(size, sizeof(Char)));
    if constexpr (sizeof(Char) == 1) {
      return static_cast<std::streamsize>(stream().write({text, static_cast<std::size_t>(size)}));
    } else {
      return std::basic_streambuf<Char>::xsputn(text, size);
    }
  }

  int descriptor_;
};

template <class Char>
void provideStreams(Symbols input, Symbols output, Symbols errors) {
  using Buffer = StreamBuffer<Char>;
  provide(input, libraryVariable<std::basic_istream<Char>>(libraryVariable<Buffer>(STDIN_FILENO)));
  provide(output, libraryVariable<std::basic_ostream<Char>>(libraryVariable<Buffer>(STDOUT_FILENO)));
  provide(errors, libraryVariable<std::basic_ostream<Char>>(libraryVariable<Buffer>(STDERR_FILENO)));
}

}  // namespace

void addIostreams() {
  provideStreams<char>({"_ZSt3cin"}, {"_ZSt4cout"}, {"_ZSt4cerr", "_ZSt4clog"});
  provideStreams<wchar_t>({"_ZSt4wcin"}, {"_ZSt5wcout"}, {"_ZSt5wcerr", "_ZSt5wclog"});
  // These would act on the worker's streams.
  provide({"_ZNSt8ios_base4InitC1Ev", "_ZNSt8ios_base4InitD1Ev"}, +[] {});
  provide({"_ZNSt8ios_base15sync_with_stdioEb"}, +[] { return true; });
}

}  // namespace saber::guards
