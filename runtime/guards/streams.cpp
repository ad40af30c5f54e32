#include "runtime/guards/streams.h"

#include <unistd.h>

#include <algorithm>

#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

constexpr int kMostStreams = kStandardStreams + 8;

constinit Stream streams[kMostStreams]{};
int streamCount = kStandardStreams;

int findDescriptor(const std::FILE* file) {
  for (int descriptor = 0; descriptor < streamCount; ++descriptor) {
    if (fileOf(descriptor) == file) return descriptor;
  }
  return -1;
}

}  // namespace

void Stream::reset(std::string_view input) {
  input_ = input;
  position_ = writtenSize_ = 0;
  wasRead_ = isAtEnd_ = isClosed_ = false;
}

std::string_view Stream::unread() {
  wasRead_ = true;
  return input_.substr(std::min(position_, input_.size()));
}

int Stream::get() {
  burn(1);
  const std::string_view rest = unread();
  if (rest.empty()) {
    isAtEnd_ = true;
    return EOF;
  }
  ++position_;
  return static_cast<unsigned char>(rest.front());
}

int Stream::unget(int character) {
  if (character == EOF) return EOF;
  if (position_ == 0 || position_ > input_.size() || input_[position_ - 1] != static_cast<char>(character)) {
    endAsForbidden("ungetc with a character that it did not read");
  }
  seek(position_ - 1);
  return static_cast<unsigned char>(character);
}

void Stream::seek(std::size_t position) {
  position_ = position;
  isAtEnd_ = false;
}

bool Stream::seek(long offset, int origin) {
  const std::size_t base = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? position_ : length();
  long position = 0;
  if (origin < SEEK_SET || origin > SEEK_END || __builtin_add_overflow(base, offset, &position) ||
      position < 0)
    return false;
  seek(position);
  return true;
}

void Stream::write(std::string_view text) {
  burnForBytes(text.size());
  if (text.size() > kMostOutput - writtenSize_) endRun(Ending::OutOfFuel, Cause::PrintsTooMuch);
  if (output_ == nullptr) output_ = reinterpret_cast<char*>(reserveMemory(kMostOutput));
  writtenSize_ += text.copy(output_ + writtenSize_, text.size());
}

Stream& standardStream(int descriptor) {
  return streams[descriptor];
}

Stream* openStream(int descriptor) {
  const bool isOpen = descriptor >= 0 && descriptor < streamCount && !streams[descriptor].isClosed();
  return isOpen ? &streams[descriptor] : nullptr;
}

std::FILE* fileOf(int descriptor) {
  return pointerTo<std::FILE>(kFileHandles.begin + descriptor * kPageSize);
}

int descriptorOf(std::FILE* file) {
  const int descriptor = findDescriptor(file);
  if (descriptor < 0 || streams[descriptor].isClosed()) endRun(Ending::BadAccess, Cause::UsesClosedFile);
  return descriptor;
}

Stream& streamOf(std::FILE* file) {
  return streams[descriptorOf(file)];
}

void resetStreams() {
  for (int descriptor = 0; descriptor < kStandardStreams; ++descriptor) streams[descriptor].reset({});
  streamCount = kStandardStreams;
}

void setStandardInput(std::string_view text) {
  streams[STDIN_FILENO].reset(text);
}
bool standardInputWasRead() {
  return streams[STDIN_FILENO].wasRead();
}
std::string_view printed() {
  return streams[STDOUT_FILENO].written();
}
void forgetPrinted() {
  streams[STDOUT_FILENO].reset({});
}

std::FILE* openFile(std::string_view text) {
  if (streamCount == kMostStreams) return nullptr;
  streams[streamCount].reset(text);
  return fileOf(streamCount++);
}

std::string_view writtenTo(std::FILE* file) {
  const int descriptor = findDescriptor(file);
  return descriptor >= 0 ? streams[descriptor].written() : std::string_view();
}

}  // namespace saber::guards
