#include "driver/options/flag_parser.h"
#include "support/messages/driver.h"

namespace hlslc::driver {
namespace {

constexpr int kResponseDepthLimit = 16;
constexpr size_t kResponseFileLimit = 10'000;

class ResponseExpander {
 public:
  ResponseExpander(std::vector<std::string>& files, std::vector<Message>& errors) : files_(files), errors_(errors) {}

  void expand(std::span<const std::string> arguments, int depth) {
    for (const std::string& argument : arguments) {
      if (!errors_.empty()) return;
      if (argument.size() > 1 && argument[0] == '@') {
        read(argument.substr(1), depth);
      } else {
        result_.push_back(argument);
      }
    }
  }

  std::vector<std::string> take() { return std::move(result_); }

 private:
  void read(const std::string& path, int depth) {
    std::string bytes;
    files_.push_back(path);
    if (depth == kResponseDepthLimit || files_.size() > kResponseFileLimit) {
      fail(msg::too_many_response_files(path, kResponseDepthLimit, kResponseFileLimit));
    } else if (const int error = platform::read_file(path, bytes)) {
      fail(msg::cannot_read_response_file(path, platform::describe_error(error)));
    } else {
      TextFault fault{};
      const std::string text = normalise_text(std::move(bytes), &fault);
      if (fault != TextFault::None) return fail(describe(fault, path));
      expand(split_arguments(text), depth + 1);
    }
  }

  void fail(MessageText text) { errors_.push_back(make_message(std::move(text))); }

  std::vector<std::string>& files_;
  std::vector<Message>& errors_;
  std::vector<std::string> result_;
};

size_t space_length(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  return text[0] == ' ' || text[0] == '\t' || text[0] == '\n' ? 1 : 0;
}

// Windows' rule, which leaves paths alone: backslashes escape only in a run that a double quote ends.
void move_backslashes(std::string_view& text, std::string& argument) {
  const size_t count = std::min(text.find_first_not_of('\\'), text.size());
  text.remove_prefix(count);
  const bool before_quote = text.starts_with('"');
  argument.append(before_quote ? count / 2 : count, '\\');
  if (before_quote && count % 2 == 1) {
    argument += '"';
    text.remove_prefix(1);
  }
}

std::string take_argument(std::string_view& text) {
  std::string argument;
  for (bool quoted = false; !text.empty() && (quoted || space_length(text) == 0);) {
    if (text[0] == '\\') {
      move_backslashes(text, argument);
      continue;
    }
    if (text[0] == '"') {
      quoted = !quoted;
    } else {
      argument += text[0];
    }
    text.remove_prefix(1);
  }
  return argument;
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> arguments;
  while (!text.empty()) {
    if (const size_t length = space_length(text)) {
      text.remove_prefix(length);
    } else if (text[0] == '#') {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else {
      arguments.push_back(take_argument(text));
    }
  }
  return arguments;
}

std::vector<std::string> expand_response_files(std::span<const std::string> arguments, std::vector<std::string>& files,
                                               std::vector<Message>& errors) {
  ResponseExpander expander(files, errors);
  expander.expand(arguments, 0);
  return expander.take();
}

}  // namespace hlslc::driver
