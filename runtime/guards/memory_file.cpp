#include "runtime/guards/memory_file.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/scratch.h"

namespace saber::guards {

void File::makeWritable(std::size_t size) {
  constexpr std::size_t kLeastCapacity = 256;
  if (size > kLargest) endRun(Ending::OutOfFuel, Cause::PrintsTooMuch);
  const std::size_t kept = std::min(size, contents_.size());
  if (buffer_ == nullptr || size > capacity_) {
    const std::size_t capacity = std::max(2 * size, kLeastCapacity);
    buffer_ = allocateScratch(capacity);
    capacity_ = capacity;
    contents_.copy(buffer_, kept);
  }
  std::fill(buffer_ + kept, buffer_ + size, '\0');
  contents_ = {buffer_, size};
  wasWritten_ = true;
}

void File::write(std::size_t position, std::string_view text) {
  burnForBytes(text.size());
  if (text.empty() || S_ISCHR(mode)) return;
  if (position > contents_.size()) resize(position);
  makeWritable(std::max(contents_.size(), position + text.size()));
  text.copy(buffer_ + position, text.size());
}

void File::resize(std::size_t size) {
  if (S_ISCHR(mode)) return;
  if (size > contents_.size()) burnForAllocation(std::min(size - contents_.size(), kLargest));
  makeWritable(size);
}

bool Stream::canRead() const {
  return input_ != nullptr && (flags_ & O_ACCMODE) != O_WRONLY && !input_->isDirectory();
}

bool Stream::canWrite() const {
  return output_ != nullptr && (flags_ & O_ACCMODE) != O_RDONLY;
}

void Stream::fail(int error) {
  errno = error;
  hasFailed_ = true;
}

std::string_view Stream::unread() {
  wasRead_ = true;
  if (!canRead()) {
    fail(input_ != nullptr && input_->isDirectory() ? EISDIR : EBADF);
    return {};
  }
  if (!edited_.empty()) return std::string_view(edited_.data(), edited_.size()).substr(editedRead_);
  const std::string_view contents = input_->contents();
  return contents.substr(std::min(readPosition_, contents.size()));
}

void Stream::skip(std::size_t count) {
  readPosition_ += count;
  editedRead_ += count;
}

std::size_t Stream::read(char* to, std::size_t size) {
  const std::string_view bytes = unread().substr(0, size);
  checkWrite(to, bytes.size());
  burnForBytes(bytes.size());
  skip(bytes.copy(to, bytes.size()));
  return bytes.size();
}

int Stream::get() {
  burn(1);
  const std::string_view rest = unread();
  if (rest.empty()) return setAtEnd(), EOF;
  skip(1);
  return static_cast<unsigned char>(rest.front());
}

int Stream::unget(int character) {
  if (character == EOF || !canRead()) return EOF;
  const char byte = static_cast<char>(character);
  const std::string_view contents = input_->contents();
  if (!edited_.empty() && editedRead_ != 0) {
    edited_[--editedRead_] = byte;
  } else if (!edited_.empty() || readPosition_ - 1 >= contents.size() ||
             contents[readPosition_ - 1] != byte) {
    burnForBytes(unread().size());
    const std::string_view copy = joinInScratch({{&byte, 1}, unread()});
    edited_ = {const_cast<char*>(copy.data()), copy.size()};
    editedRead_ = 0;
  }
  --readPosition_;
  isAtEnd_ = false;
  return static_cast<unsigned char>(byte);
}

// Returns the part of the text that fits.
std::string_view Stream::writeToMirror(std::size_t position, std::string_view text) {
  const std::size_t space = mirror_.size() - std::min(position, mirror_.size());
  if (text.size() > space) fail(ENOSPC);
  text = text.substr(0, space);
  if (text.empty()) return text;
  checkWrite(&mirror_[position], text.size());
  std::memmove(&mirror_[position], text.data(), text.size());
  // Text that extends the file gets a terminator. In a full buffer that is only written, it takes the place
  // of the last byte.
  const std::size_t end = position + text.size();
  if (end > output_->contents().size() && (end < mirror_.size() || !canRead()))
    storeChecked(&mirror_[std::min(end, mirror_.size() - 1)], '\0');
  return text;
}

std::size_t Stream::write(std::string_view text) {
  if (!canWrite()) return burn(1), fail(EBADF), 0;
  const bool isOneFile = input_ == output_;
  const std::size_t start = (flags_ & O_APPEND) != 0 ? output_->contents().size()
                            : isOneFile              ? position()
                                                     : writePosition_;
  if (mirror_.data() != nullptr) text = writeToMirror(start, text);
  output_->write(start, text);
  if (isOneFile) {
    moveTo(start + text.size());
  } else {
    writePosition_ = start + text.size();
  }
  return text.size();
}

void Stream::setAppending() {
  flags_ |= O_APPEND;
}

void Stream::moveTo(std::size_t position) {
  readPosition_ = writePosition_ = lastSeek_ = position;
  edited_ = {};
}

bool Stream::seek(long offset, int origin) {
  if (input_ == nullptr) return errno = EBADF, false;
  wasRead_ = true;  // the position of the end tells something about the input
  const std::size_t end = std::max(input_->contents().size(), output_->contents().size());
  const auto base = static_cast<long>(origin == SEEK_SET ? 0 : origin == SEEK_CUR ? position() : end);
  long target = 0;
  if (origin < SEEK_SET || origin > SEEK_END || __builtin_add_overflow(base, offset, &target) || target < 0 ||
      (mirror_.data() != nullptr && std::cmp_greater(target, mirror_.size()))) {
    return errno = EINVAL, false;
  }
  // Asking for the position must not leave a gap in the output of a stream that has been read.
  if (offset != 0 || origin != SEEK_CUR || input_ == output_) moveTo(target);
  isAtEnd_ = false;
  return true;
}

}  // namespace saber::guards
