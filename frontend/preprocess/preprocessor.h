#pragma once

#include <array>
#include <deque>
#include <optional>

#include "frontend/preprocess/file_reader.h"
#include "frontend/preprocess/macro.h"
#include "frontend/preprocess/preprocess.h"
#include "frontend/preprocess/trace.h"

namespace hlslc::frontend {

constexpr size_t kIncludeDepthLimit = 200;
constexpr size_t kIncludeCountLimit = 100'000;
constexpr size_t kMacroNestingLimit = 256;
constexpr size_t kMacroParameterLimit = 1024;
constexpr size_t kTokenLimit = size_t{1} << 24;
constexpr size_t kMacroTextLimit = size_t{64} << 20;

// The `#define` lines for the built-in macros, and for those of the command line.
std::string predefined_macro_text(const Compilation& compilation);
std::string command_line_macro_text(const Options& options);

// The value of an `#if` line whose macros have been expanded. `directive` is the error's location if the line is empty.
bool evaluate_condition(Compilation& compilation, std::span<const Token> tokens, SourceLocation directive);

std::string spell_tokens(std::span<const Token> tokens, const SymbolTable& symbols);
// Stringifies an argument, as `#` does.
std::string quote_tokens(std::span<const Token> tokens, const SymbolTable& symbols);
std::string quote_text(std::string_view text);
// Undoes `quote_text`.
std::string unquote_text(std::string_view literal);

// Tokens come from a stack of macro results awaiting rescanning or, when that is empty, from the innermost open file.
// Only the expansion of arguments recurses.
class Preprocessor {
 public:
  Preprocessor(Compilation& compilation, Includes& includes, PreprocessorMemory* memory);

  Preprocessed run(IncludedFile& main_file);
  Preprocessed output_so_far();

  PreprocessorTrace* trace = nullptr;  // null in a plain compilation

 private:
  using Tokens = std::vector<Token>;

  struct OpenFile {
    FileReader reader;
    SourceLocation first_token;
    size_t outer_conditionals;
  };

  struct Conditional {
    SourceLocation location;
    Symbol guard;  // the tested macro, as long as this may be an include guard
    bool taken = false;
    bool has_else = false;
  };

  struct ActiveMacro {
    Macro* macro;
    size_t outer_pending;  // its expansion ends when `pending_` shrinks to this size
  };

  struct TokenRun {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  struct Argument {
    TokenRun written;
    std::optional<TokenRun> expanded;
  };

  // The working space for one use of a macro. There is one for each level of nesting, and they are reused.
  struct Invocation {
    Tokens written;
    Tokens expanded;
    std::vector<Argument> arguments;
    Tokens result;
  };

  struct HeaderName {
    std::string name;
    bool angled;
    SourceRange range;
  };

  enum class Directive : uint8_t {
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
    Define,
    Undef,
    Include,
    Line,
    Error,
    Warning,
    Pragma,
    Unknown,
  };

  // preprocessor.cpp
  void grow_output(SourceLocation location);
  void prepare_replay(ScanInUse& scan, SourceLocation start);
  void open_file(std::string_view text, SourceLocation start, IncludedFile& file);
  void read_definitions(std::string_view name, const std::string& text);
  std::vector<const Macro*> command_line_macros();
  void close_file();
  Token read_from_file();
  Token read_unexpanded();
  Token read_expanded();
  Token read_for_output();
  Token read_on_line() { return file_->reader.next_on_line(); }
  Tokens& read_line();
  std::span<const Token> read_expanded_line();
  void expand_tokens(std::span<const Token> tokens, Tokens& result);

  std::string_view text(const Token& token) const { return spelling_of(token, symbols_); }

  // directives.cpp
  void intern_directive_names();
  Directive classify_directive(const Token& name) const;
  void run_directive(SourceLocation hash);
  void report_unknown_directive(const Token& name);
  void finish_directive(std::string_view name);
  std::optional<Token> read_macro_name();
  bool test_condition(Directive directive, SourceLocation location, Symbol* guard = nullptr);
  void open_conditional(Directive directive, SourceLocation hash, SourceLocation name);
  bool continue_conditional(Directive directive, SourceLocation location);
  void skip_inactive_text();
  std::optional<HeaderName> parse_header_name(std::span<const Token> tokens, SourceLocation blame);
  void include(SourceLocation directive);
  void set_line(std::span<const Token> tokens, SourceLocation directive);

  // macro_definition.cpp
  Macro* find_macro(Symbol name) const {
    Macro* macro = name.index < macros_.size() ? macros_[name.index] : nullptr;
    if (macro) macro->was_read = true;
    return macro;
  }
  bool is_defined(Symbol name) const;
  void trace_macro_name(const Token& name, SourceLocation end_of_use = {});
  void set_macro(Symbol name, Macro* macro);
  void define_builtin_macros();
  void define_macro();
  bool parse_parameters(Macro& macro);
  bool parse_body(Macro& macro, Token token);
  void leave_paste_operands_unexpanded();

  // macro_expansion.cpp
  bool expand_macro(Macro& macro, Token& name);
  Invocation& enter_invocation(SourceLocation location);
  void leave_invocation() { --invocation_depth_; }
  bool next_is_left_paren();
  SourceLocation collect_arguments(const Macro& macro, const Token& name, Invocation& invocation);
  void reread_after_first_line(const Invocation& invocation);
  bool check_argument_count(const Macro& macro, SourceRange use, Symbol name, Invocation& invocation);
  std::span<const Token> expanded_argument(Invocation& invocation, size_t index);
  void substitute(const Macro& macro, uint32_t location_shift, Invocation& invocation);
  bool paste(Token& left, const Token& right, SourceLocation location);
  Token make_text_token(TokenKind kind, std::string_view spelling, const Token& place);
  void count_macro_tokens(size_t count, SourceLocation location);

  // builtin_macros.cpp
  bool expand_builtin(BuiltinMacro builtin, Token& name);
  Symbol read_name_operand(const Token& name);
  bool read_has_include_operand(const Token& name);
  void run_pragma_operator(const Token& name);

  // pragmas.cpp
  void run_pragma(std::span<const Token> tokens, SourceLocation location);
  Tokens expand_pragma(std::span<const Token> tokens, SourceLocation location);
  void set_matrix_order(std::span<const Token> tokens, SourceLocation location);
  void run_warning_pragma(std::span<const Token> tokens, SourceLocation location);
  void run_diagnostic_pragma(std::span<const Token> tokens, SourceLocation location);
  void run_macro_stack_pragma(bool push, std::span<const Token> tokens, SourceLocation location);

  Compilation& compilation_;
  SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  Includes& includes_;
  PreprocessorMemory* memory_;
  std::unique_ptr<QuickScanner> quick_scanner_;
  Preprocessed output_;

  std::vector<OpenFile> open_files_;
  std::vector<IncludedFile*> includers_;  // parallel to `open_files_`
  OpenFile* file_ = nullptr;
  std::vector<Conditional> conditionals_;
  Tokens line_;
  Tokens expanded_line_;

  std::vector<Macro*> macros_;  // by symbol
  std::vector<std::pair<Symbol, Macro*>> pushed_macros_;
  std::vector<MacroPart> new_body_;
  std::array<Symbol, static_cast<size_t>(Directive::Unknown)> directive_names_;
  Symbol variadic_name_;
  Symbol optional_name_;

  Tokens pending_;  // a stack; an EndOfFile ends a list that is expanded on its own
  std::vector<ActiveMacro> active_macros_;
  std::deque<Invocation> invocations_;
  size_t invocation_depth_ = 0;
  uint32_t rereading_count_ = 0;

  size_t include_count_ = 0;
  size_t macro_token_count_ = 0;
  size_t macro_text_size_ = 0;
  uint32_t counter_ = 0;
  bool in_condition_ = false;
  bool packs_row_major_;
};

}  // namespace hlslc::frontend
