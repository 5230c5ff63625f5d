#include "frontend/preprocess/preprocessor.h"
#include "ir/target.h"
#include "support/messages/preprocess.h"

namespace hlslc::frontend {
namespace {

// __DATE__ and __TIME__ are fixed, so that builds are reproducible.
constexpr std::string_view kConstantMacros = R"(#define __hlsl_dx_compiler 1
#define __hlslc__ 1
#define __spirv__ 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 0
#define __DXC_VERSION_COMMITS 0
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
#define __SPIRV_MAJOR_VERSION__ 1
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define __has_extension(name) __has_feature(name)
#define __has_builtin(name) 0
#define __has_attribute(name) 0
)";

int stage_number(Stage stage) {
  switch (stage) {
    case Stage::Pixel: return 0;
    case Stage::Vertex: return 1;
    case Stage::Geometry: return 2;
    case Stage::Hull: return 3;
    case Stage::Domain: return 4;
    case Stage::Compute: return 5;
    case Stage::Mesh: return 13;
    case Stage::Amplification: return 14;
    default: return 6;
  }
}

}  // namespace

std::string predefined_macro_text(const Compilation& compilation) {
  const Options& options = compilation.options;
  if (!compilation.rules.has_dxc_macros) {
    return "#define __hlslc__ 1\n#define VULKAN 100\n#define GL_core_profile 1\n#define __VERSION__ 500\n";
  }
  return format_text(
      "{}#define __HLSL_VERSION {}\n#define __SHADER_TARGET_STAGE {}\n#define __SHADER_TARGET_MAJOR {}\n"
      "#define __SHADER_TARGET_MINOR {}\n#define __SPIRV_MINOR_VERSION__ {}\n{}",
      kConstantMacros, options.dialect.version, stage_number(options.profile.stage), options.profile.major,
      options.profile.minor, ir::spirv_minor_version(options.target.environment),
      options.dialect.native_16bit_types ? "#define __HLSL_ENABLE_16_BIT 1\n" : "");
}

std::string command_line_macro_text(const Options& options) {
  std::string text;
  for (const std::string& name : options.undefines) text += "#undef " + name + '\n';
  for (const MacroDefinition& definition : options.defines) {
    const std::string line = "#define " + definition.name + ' ' + definition.value;
    // A value is cut at a line break. The blank line stops a final backslash from splicing in the next definition.
    text.append(line, 0, line.find_first_of(std::string_view("\n\r\0", 3))).append("\n\n");
  }
  return text;
}

void Preprocessor::define_builtin_macros() {
  const auto define = [&](std::string_view name, BuiltinMacro builtin) {
    set_macro(symbols_.intern(name), compilation_.arena.make<Macro>(SourceLocation{}, builtin));
  };
  define("__FILE__", BuiltinMacro::File);
  define("__LINE__", BuiltinMacro::Line);
  define("__COUNTER__", BuiltinMacro::Counter);
  define("_Pragma", BuiltinMacro::Pragma);
  define("defined", BuiltinMacro::Defined);
  define("__has_feature", BuiltinMacro::HasFeature);
  define("__has_include", BuiltinMacro::HasInclude);
}

bool Preprocessor::expand_builtin(BuiltinMacro builtin, Token& name) {
  const auto become_number = [&](uint32_t value) {
    name = make_text_token(TokenKind::Number, format_text("{}", value), name);
  };
  const SourceManager& sources = compilation_.sources;
  switch (builtin) {
    case BuiltinMacro::File:
      name = make_text_token(TokenKind::String, quote_text(sources.position(name.location).file), name);
      break;
    case BuiltinMacro::Line: become_number(sources.position(sources.file_range(name.location).last).line); break;
    case BuiltinMacro::Counter: become_number(counter_++); break;
    case BuiltinMacro::Defined:
      if (in_condition_) become_number(is_defined(read_name_operand(name)));
      break;
    case BuiltinMacro::HasFeature:
      if (next_is_left_paren()) {
        const std::string_view feature = symbols_.text(read_name_operand(name));
        become_number(feature == "hlsl_vk_buffer_pointer" || feature == "hlsl_vk_sampled_texture");
      }
      break;
    case BuiltinMacro::HasInclude:
      if (in_condition_) become_number(read_has_include_operand(name));
      break;
    case BuiltinMacro::Pragma:
      // Inside a macro argument it is left unexpanded, so that it takes effect where the argument is substituted.
      if (invocation_depth_ > 0 || !next_is_left_paren()) break;
      run_pragma_operator(name);
      return true;
    case BuiltinMacro::None: break;
  }
  return false;
}

Symbol Preprocessor::read_name_operand(const Token& name) {
  const bool parenthesised = next_is_left_paren();
  if (parenthesised) read_unexpanded();
  const Token operand = read_unexpanded();
  if (operand.kind != TokenKind::Identifier) {
    diagnostics_.report(name.location, msg::expected_macro_operand(text(name)));
  } else if (parenthesised && read_unexpanded().kind != TokenKind::RightParen) {
    diagnostics_.report(operand.location, msg::expected_operand_end(text(name)));
  }
  return operand.spelling;
}

bool Preprocessor::read_has_include_operand(const Token& name) {
  Tokens operand;
  Token token = read_unexpanded();
  for (size_t depth = token.kind == TokenKind::LeftParen; depth > 0 && token.kind != TokenKind::EndOfFile;) {
    token = read_unexpanded();
    if (token.kind == TokenKind::LeftParen) ++depth;
    if (token.kind == TokenKind::RightParen) --depth;
    if (depth > 0) operand.push_back(token);
  }
  if (token.kind != TokenKind::RightParen) {
    diagnostics_.report(name.location, msg::bad_has_include);
    return false;
  }
  if (!operand.empty() && operand.front().kind == TokenKind::Identifier) {
    in_condition_ = false;
    expand_tokens(std::exchange(operand, {}), operand);
    in_condition_ = true;
  }
  const std::optional<HeaderName> header = parse_header_name(operand, name.location);
  return header && includes_.find(header->name, header->angled, includers_, header->range);
}

void Preprocessor::run_pragma_operator(const Token& name) {
  // The operand is read as the argument of a macro would be.
  Macro operation{name.location};
  operation.parameters = {&variadic_name_, 1};
  operation.is_variadic = true;
  Invocation& invocation = enter_invocation(name.location);
  const bool complete = static_cast<bool>(collect_arguments(operation, name, invocation));
  const std::span<const Token> operand = complete ? expanded_argument(invocation, 0) : std::span<const Token>{};
  leave_invocation();
  if (operand.size() != 1 || operand.front().kind != TokenKind::String) {
    if (complete) diagnostics_.report(name.location, msg::bad_pragma_operator);
    return;
  }
  const std::string line = unquote_text(text(operand.front()));
  Scanner scanner(line);
  Tokens tokens;
  for (RawToken raw = scanner.next(); raw.kind != TokenKind::EndOfFile; raw = scanner.next()) {
    tokens.push_back(make_token(raw, {}, symbols_));
    tokens.back().location = name.location;
  }
  run_pragma(tokens, name.location);
}

}  // namespace hlslc::frontend
