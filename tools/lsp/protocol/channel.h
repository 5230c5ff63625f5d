#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace hlslc::lsp {

// Messages on standard input and output, each after a Content-Length header. A thread reads the input, so that the
// server can see what is waiting while it works.
class Channel {
 public:
  Channel();

  // The next message's body, or none if no whole message comes in that time. One that is too long is given as empty.
  std::optional<std::string> receive(std::chrono::milliseconds patience);
  void send(std::string_view body);
  // The input has ended and all of it has been received, or the output is broken.
  bool is_closed() const { return is_closed_; }

 private:
  struct Inbox;

  std::optional<std::string> take_message();

  std::shared_ptr<Inbox> inbox_;
  std::string bytes_;
  size_t taken_ = 0;
  std::optional<size_t> length_;  // from the header that is being read
  bool is_in_body_ = false;
  bool is_closed_ = false;
};

}  // namespace hlslc::lsp
