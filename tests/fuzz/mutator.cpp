#include "tests/fuzz/mutator.h"

#include <random>
#include <vector>

#include "frontend/intrinsics/intrinsic.h"
#include "support/text.h"
#include "tests/fuzz/vocabulary.h"

namespace hlslc::fuzz {
namespace {

using Tokens = std::vector<std::string_view>;

Tokens split_choices(std::string_view list) {
  Tokens choices;
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find('|', start), list.size());
    choices.push_back(list.substr(start, end - start));
    start = end + 1;
  }
  return choices;
}

bool is_among(std::string_view word, std::string_view list) {
  for (size_t at = list.find(word); !word.empty() && at != list.npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == '|') && (end == list.size() || list[end] == '|')) return true;
  }
  return false;
}

bool is_word(std::string_view token) { return !token.empty() && is_word_character(token[0]); }
bool is_number(std::string_view token) { return !token.empty() && is_ascii_digit(token[0]); }

bool is_type(std::string_view word) {
  return is_among(word, kObjects) || is_among(word, kScalars) ||
         is_among(word.substr(0, word.find_last_not_of("1234x") + 1), kScalars);
}

bool is_name(std::string_view token) {
  return is_word(token) && !is_number(token) && !is_type(token) && !is_among(token, kKeywords) &&
         !is_among(token, kModifiers);
}

// Tokens are views of the text, whose first line holds the flags and is left out. An empty token stands at each end.
Tokens split_tokens(std::string_view text) {
  size_t at = std::min(text.find('\n'), text.size());
  Tokens tokens{text.substr(at, 0)};
  while ((at = text.find_first_not_of(" \t\n", at)) != text.npos) {
    size_t end = at + 1;
    const auto continues = [&](char c) {
      if (is_word_character(text[at])) return is_word_character(c) || (c == '.' && is_ascii_digit(text[at]));
      return is_among(text.substr(at, end + 1 - at), kOperators) || (c == text[at] && is_among({&c, 1}, "+|-|:"));
    };
    while (end < text.size() && continues(text[end])) ++end;
    tokens.push_back(text.substr(at, end - at));
    at = end;
  }
  tokens.push_back(text.substr(text.size()));
  return tokens;
}

class Source {
 public:
  explicit Source(std::string_view text) : tokens(split_tokens(text)) {}

  bool starts_expression(size_t at) const {
    return is_among(tokens[at - 1], "(|[|,|=|+=|return|?|+|*") && !is_among(tokens[at], ")|]|[|;") &&
           !(is_word(tokens[at]) && is_word(tokens[at + 1]));
  }
  bool starts_statement(size_t at) const {
    return (at == 1 || is_among(tokens[at - 1], ";|{|}")) && !is_among(tokens[at], "}|;|,|)|else");
  }
  bool is_variable(size_t at) const {
    return is_name(tokens[at]) && tokens[at + 1] != "(" && !is_word(tokens[at + 1]) &&
           !is_among(tokens[at - 1], ".|:|::|struct|#") && !is_among(tokens[at + 1], "::|{");
  }

  std::string_view expression(size_t first) const {
    size_t end = first;
    while (end + 1 < tokens.size() && !is_among(tokens[end], ",|;|)|]|}")) end = after_group(end);
    return between(first, end);
  }
  std::string_view statement(size_t first) const {
    size_t end = first;
    for (bool done = false; !done && end + 1 < tokens.size() && tokens[end] != "}";) {
      const std::string_view opener = tokens[end];
      end = after_group(end);
      done = (opener == ";" || (opener == "{" && tokens[end] != ";")) && tokens[end] != "else";
    }
    return between(first, end);
  }

  const Tokens tokens;

 private:
  size_t after_group(size_t at) const {
    int depth = 0;
    do {
      depth += static_cast<int>(is_among(tokens[at], "(|[|{")) - static_cast<int>(is_among(tokens[at], ")|]|}"));
    } while (++at + 1 < tokens.size() && depth > 0);
    return at;
  }
  std::string_view between(size_t first, size_t end) const {
    return {tokens[first].data(), static_cast<size_t>(tokens[end].data() - tokens[first].data())};
  }
};

// `unset(x)` is an undefined value of x's type, which the optimiser treats as a constant of a special kind.
std::string with_unset_helper(std::string text) {
  constexpr std::string_view kHelper = "\ntemplate <typename U> U unset(U like) { U value; return value; }";
  return text.find(kHelper) == text.npos ? text.insert(text.find('\n'), kHelper) : text;
}

// Makes one change.
class Mutation {
 public:
  Mutation(std::string_view text, const Source& donor, std::minstd_rand& random)
      : text_(text), source_(text), tokens_(source_.tokens), donor_(donor), random_(random) {}

  std::string apply() {
    const size_t kind = below(20);
    if (kind < 2) return replace(tokens_[0], " " + choose(kFlags));
    if (kind < 6) return change_token(find([&](size_t at) { return is_type(tokens_[at]); }));
    if (kind < 10) return change_token(find([&](size_t at) { return !is_among(tokens_[at], "(|)|[|]|{|}|;|,|."); }));
    if (kind < 13) return change_expression();
    if (kind < 17) return change_statement();
    return decorate_declaration();
  }

 private:
  size_t below(size_t count) { return (random_() >> 4) % count; }

  std::string choose(std::string_view list) {
    const Tokens choices = split_choices(list);
    return std::string(choices[below(choices.size())]);
  }

  // A token that fits, if one is soon found. It is never one of the empty ones.
  template <typename Fits>
  size_t find_in(const Source& source, const Fits& fits) {
    size_t at = 1;
    for (int attempt = 0; attempt < 64 && !fits(at = 1 + below(source.tokens.size() - 2)); ++attempt) {
    }
    return at;
  }
  template <typename Fits>
  size_t find(const Fits& fits) {
    return find_in(source_, fits);
  }

  std::string replace(std::string_view old, std::string_view replacement) const {
    return std::string(text_).replace(old.data() - text_.data(), old.size(), replacement);
  }

  // Names that stand a little earlier are the likeliest to be in scope.
  std::string variable_near(size_t place) {
    for (int attempt = 0; attempt < 32 && place > 1; ++attempt) {
      const size_t at = place - 1 - below(std::min<size_t>(place - 1, below(2) ? 30 : 300));
      if (source_.is_variable(at)) return std::string(tokens_[at]);
    }
    return choose(kNumbers);
  }

  std::string any_type() {
    const size_t kind = below(10);
    if (kind == 0) return choose(kObjects);
    if (kind == 1) return std::string(tokens_[find([&](size_t at) { return tokens_[at - 1] == "struct"; })]);
    const std::string scalar = choose(kScalars);
    return scalar + choose(kShapes);
  }

  std::string any_intrinsic(bool is_method) {
    using namespace frontend;
    const std::vector tables =
        is_method ? std::vector{texture_methods(), texture_methods(), buffer_methods(), ray_query_methods()}
                  : std::vector{math_intrinsics(),  math_intrinsics(), bit_intrinsics(),    matrix_intrinsics(),
                                stage_intrinsics(), wave_intrinsics(), memory_intrinsics(), ray_intrinsics()};
    const std::span<const Intrinsic> table = tables[below(tables.size())];
    return std::string(table[below(table.size())].name);
  }

  std::string fill(std::string_view frame, std::string_view wrapped, size_t place, bool has_blanks) {
    std::string text;
    for (const char c : frame) {
      if (c == '$') {
        text += wrapped;
      } else {
        text += c == '?' && has_blanks ? variable_near(place) : std::string(1, c);
      }
    }
    return text;
  }

  // The donor's text, with the variables that this shader lacks exchanged for its own.
  std::string adopt(size_t first, std::string_view piece, size_t place) {
    std::string text;
    for (size_t at = first; donor_.tokens[at].data() < piece.data() + piece.size(); ++at) {
      const std::string_view token = donor_.tokens[at];
      const bool is_foreign = donor_.is_variable(at) && !is_word(donor_.tokens[at - 1]) &&
                              piece.find(token) == static_cast<size_t>(token.data() - piece.data()) &&
                              text_.find(token) == text_.npos;
      text += is_foreign ? variable_near(place) : std::string(token);
      text.append(token.data() + token.size(), donor_.tokens[at + 1].data());
    }
    return text;
  }

  std::string substitute_for(size_t at) {
    const std::string_view token = tokens_[at];
    if (is_number(token)) return below(4) ? choose(kNumbers) : variable_near(at);
    if (!is_word(token)) return choose(kOperators);
    if (is_among(token, kObjects) && below(4)) return choose(kObjects);
    if (is_type(token)) return any_type();
    if (is_among(token, kModifiers)) return below(3) ? choose(kModifiers) : "";
    if (tokens_[at - 1] == ":") return choose(kSemantics);
    if (tokens_[at + 1] == "(" && below(4)) return any_intrinsic(tokens_[at - 1] == ".");
    if (tokens_[at - 1] == "." && below(2)) return choose(kMembers);
    if (below(2)) return variable_near(at);
    // A word that follows the same token elsewhere, such as another state's value.
    const Source& from = below(2) ? source_ : donor_;
    return std::string(from.tokens[find_in(
        from, [&](size_t other) { return from.tokens[other - 1] == tokens_[at - 1] && is_word(from.tokens[other]); })]);
  }

  std::string change_token(size_t at) { return replace(tokens_[at], substitute_for(at)); }

  std::string change_expression() {
    const auto starts = [&](size_t at) { return source_.starts_expression(at); };
    const size_t place = find(starts);
    const std::string_view old = source_.expression(place);
    switch (below(8)) {
      case 0: return replace(old, variable_near(place));
      case 1: return replace(old, source_.expression(find(starts)));
      case 2: return replace(old, fill("(" + any_type() + ")($)", old, place, false));
      case 3: return replace(old, fill(any_intrinsic(false) + (below(2) ? "($)" : "($, $)"), old, place, false));
      case 4: {
        const size_t first = find_in(donor_, [&](size_t at) { return donor_.starts_expression(at); });
        return replace(old, adopt(first, donor_.expression(first), place));
      }
      case 5: return with_unset_helper(replace(old, fill("unset($)", old, place, false)));
      default: return replace(old, fill(choose(kExpressionFrames), old, place, false));
    }
  }

  std::string change_statement() {
    const auto starts = [&](size_t at) { return source_.starts_statement(at); };
    const size_t place = find(starts);
    const std::string_view old = source_.statement(place);
    switch (below(6)) {
      case 0: return replace(old, "");
      case 1: return replace(old.substr(0, 0), source_.statement(find(starts)));
      case 2: {
        const size_t first = find_in(donor_, [&](size_t at) { return donor_.starts_statement(at); });
        return replace(old.substr(0, 0), adopt(first, donor_.statement(first), place));
      }
      default: return replace(old, fill(choose(kStatementFrames), old, place, true));
    }
  }

  std::string decorate_declaration() {
    const size_t name = find([&](size_t at) {
      return is_name(tokens_[at]) && (is_type(tokens_[at - 1]) || is_name(tokens_[at - 1]) || tokens_[at - 1] == ">");
    });
    size_t first = name - 1;
    while (first > 1 && !is_among(tokens_[first - 1], ";|{|}|(|,|]")) --first;
    const std::string_view after_name = tokens_[name].substr(tokens_[name].size());
    switch (below(6)) {
      case 0: return replace(after_name, " : " + choose(kSemantics));
      case 1: return replace(after_name, fill(choose(kDimensions), "", name, true));
      case 2:
      case 3: return replace(tokens_[first].substr(0, 0), choose(kAttributes) + " ");
      default: return replace(tokens_[first].substr(0, 0), choose(kModifiers) + " ");
    }
  }

  std::string_view text_;
  const Source source_;
  const Tokens& tokens_;
  const Source& donor_;
  std::minstd_rand& random_;
};

bool has_tokens(std::string_view text) { return text.find_first_not_of(" \t\n", text.find('\n')) != text.npos; }

}  // namespace

std::string mutate_shader(std::string_view input, std::string_view donor, uint32_t seed) {
  std::string text(input);
  if (!has_tokens(input)) return text;
  std::minstd_rand random(seed);
  const Source donor_source(has_tokens(donor) ? donor : input);
  do {
    text = Mutation(text, donor_source, random).apply();
  } while ((random() >> 4) % 4 == 0 && has_tokens(text));
  return text;
}

}  // namespace hlslc::fuzz
