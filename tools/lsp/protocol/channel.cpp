#include "tools/lsp/protocol/channel.h"

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "support/format.h"
#include "support/platform_streams.h"
#include "support/text.h"

namespace hlslc::lsp {
namespace {

constexpr size_t kLongestMessage = size_t{128} << 20;

// After a body of the wrong length, the next header does not start its line. So it is looked for anywhere.
std::optional<size_t> length_in(std::string_view line) {
  constexpr std::string_view kName = "content-length:";
  const size_t colon = line.rfind(':');
  if (colon == line.npos || colon + 1 < kName.size() ||
      !same_but_for_case(line.substr(colon + 1 - kName.size(), kName.size()), kName))
    return std::nullopt;
  line.remove_prefix(std::min(line.find_first_not_of(' ', colon + 1), line.size()));
  return parse_decimal(line.substr(0, line.find(' ')));
}

}  // namespace

// Only the reading thread grows `bytes`, and nothing shrinks it. The program's allocator would not give that thread
// back the memory that another frees.
struct Channel::Inbox {
  std::mutex mutex;
  std::condition_variable arrival;
  std::string bytes;
  bool has_ended = false;
};

Channel::Channel() : inbox_(std::make_shared<Inbox>()) {
  std::thread([inbox = inbox_] {
    platform::FileStream input;
    input.open_standard_input();
    std::array<char, 16384> buffer;
    for (bool has_ended = false; !has_ended;) {
      std::span<char> piece = buffer;
      has_ended = input.read_some(piece) != 0 || piece.empty();
      const std::lock_guard lock(inbox->mutex);
      if (!has_ended) inbox->bytes.append(piece.data(), piece.size());
      inbox->has_ended = has_ended;
      inbox->arrival.notify_one();
    }
  }).detach();
}

std::optional<std::string> Channel::take_message() {
  while (!is_in_body_) {
    const size_t end = bytes_.find('\n', taken_);
    if (end == bytes_.npos) return std::nullopt;
    std::string_view line = std::string_view(bytes_).substr(taken_, end - taken_);
    taken_ = end + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (const std::optional<size_t> length = length_in(line)) length_ = length;
    is_in_body_ = line.empty() && length_;
  }
  // No editor sends so much, and waiting for it would swallow the messages that follow.
  const size_t length = *length_ > kLongestMessage ? 0 : *length_;
  if (bytes_.size() - taken_ < length) return std::nullopt;
  is_in_body_ = false;
  length_.reset();
  return bytes_.substr(std::exchange(taken_, taken_ + length), length);
}

std::optional<std::string> Channel::receive(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (;;) {
    if (std::optional<std::string> message = take_message()) return message;
    bytes_.erase(0, std::exchange(taken_, 0));
    std::unique_lock lock(inbox_->mutex);
    const auto has_news = [&] { return !inbox_->bytes.empty() || inbox_->has_ended; };
    if (!has_news() && (patience.count() == 0 || !inbox_->arrival.wait_until(lock, deadline, has_news)))
      return std::nullopt;
    if (inbox_->bytes.empty()) {
      is_closed_ = true;
      return std::nullopt;
    }
    bytes_ += inbox_->bytes;
    inbox_->bytes.clear();
  }
}

void Channel::send(std::string_view body) {
  const std::string message = format_text("Content-Length: {}\r\n\r\n{}", body.size(), body);
  if (platform::write_stream(platform::Stream::Output, message) != 0) is_closed_ = true;
}

}  // namespace hlslc::lsp
