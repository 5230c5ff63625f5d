#include "frontend/syntax/words.h"

#include <array>

#include "support/text.h"

namespace hlslc::frontend {
namespace {

using syntax::Modifier;

struct Row {
  std::string_view word;
  WordClass word_class;
  uint8_t code;

  template <typename Code>
  constexpr Row(std::string_view text, WordClass kind, Code value)
      : word(text), word_class(kind), code(static_cast<uint8_t>(value)) {}
  constexpr Row(std::string_view text, Keyword keyword) : Row(text, WordClass::Keyword, keyword) {}
  constexpr Row(std::string_view text, Modifier modifier) : Row(text, WordClass::Modifier, modifier) {}
  constexpr Row(std::string_view text, ScalarKind scalar) : Row(text, WordClass::Numeric, scalar) {}
  constexpr Row(std::string_view text, ObjectKind object) : Row(text, WordClass::Object, object) {}
  constexpr Row(std::string_view text, SpecialType type) : Row(text, WordClass::Special, type) {}
};

constexpr Row contextual(std::string_view text, Modifier modifier) {
  return {text, WordClass::ContextualModifier, modifier};
}

constexpr Row kRows[] = {
    {"if", Keyword::If},
    {"else", Keyword::Else},
    {"for", Keyword::For},
    {"while", Keyword::While},
    {"do", Keyword::Do},
    {"switch", Keyword::Switch},
    {"case", Keyword::Case},
    {"default", Keyword::Default},
    {"break", Keyword::Break},
    {"continue", Keyword::Continue},
    {"return", Keyword::Return},
    {"discard", Keyword::Discard},
    {"struct", Keyword::Struct},
    {"class", Keyword::Struct},
    {"interface", Keyword::Interface},
    {"enum", Keyword::Enum},
    {"cbuffer", Keyword::Buffer},
    {"tbuffer", Keyword::Buffer},
    {"namespace", Keyword::Namespace},
    {"using", Keyword::Using},
    {"template", Keyword::Template},
    {"typename", Keyword::Typename},
    {"operator", Keyword::Operator},
    {"this", Keyword::This},
    {"sizeof", Keyword::SizeOf},
    {"__decltype", Keyword::DeclType},
    {"static_assert", Keyword::StaticAssert},
    {"_Static_assert", Keyword::StaticAssert},
    {"true", Keyword::Boolean},
    {"false", Keyword::Boolean},
    {"register", Keyword::Register},
    {"packoffset", Keyword::Register},
    {"technique", Keyword::Technique},

    {"technique10", Keyword::Technique},
    {"technique11", Keyword::Technique},
    {"fxgroup", Keyword::TechniqueGroup},
    {"sampler_state", Keyword::SamplerState},
    {"compile", Keyword::Compile},
    {"layout", Keyword::Layout},
    {"auto", Keyword::Auto},
    {"asm", Keyword::Reserved},
    {"catch", Keyword::Reserved},
    {"char", Keyword::Reserved},
    {"delete", Keyword::Reserved},
    {"explicit", Keyword::Reserved},
    {"friend", Keyword::Reserved},
    {"goto", Keyword::Reserved},
    {"long", Keyword::Reserved},
    {"mutable", Keyword::Reserved},
    {"new", Keyword::Reserved},
    {"private", Keyword::Reserved},
    {"protected", Keyword::Reserved},
    {"public", Keyword::Reserved},
    {"short", Keyword::Reserved},
    {"throw", Keyword::Reserved},
    {"try", Keyword::Reserved},
    {"typeid", Keyword::Reserved},
    {"union", Keyword::Reserved},
    {"virtual", Keyword::Reserved},

    {"const", Modifier::Const},
    {"static", Modifier::Static},
    {"extern", Modifier::Extern},
    {"uniform", Modifier::Uniform},
    {"groupshared", Modifier::GroupShared},
    {"volatile", Modifier::Volatile},
    {"inline", Modifier::Inline},
    {"typedef", Modifier::Typedef},
    {"in", Modifier::In},
    {"out", Modifier::Out},
    {"inout", Modifier::InOut},
    {"row_major", Modifier::RowMajor},
    {"column_major", Modifier::ColumnMajor},
    {"unorm", Modifier::Unorm},
    {"snorm", Modifier::Snorm},
    {"unsigned", Modifier::Unsigned},
    {"signed", Modifier::Signed},
    contextual("export", Modifier::Export),
    contextual("shared", Modifier::Shared),
    contextual("precise", Modifier::Precise),
    contextual("globallycoherent", Modifier::GloballyCoherent),
    contextual("reordercoherent", Modifier::ReorderCoherent),
    contextual("linear", Modifier::Linear),
    contextual("centroid", Modifier::Centroid),
    contextual("center", Modifier::Center),
    contextual("nointerpolation", Modifier::NoInterpolation),
    contextual("noperspective", Modifier::NoPerspective),
    contextual("sample", Modifier::Sample),
    contextual("point", Modifier::Point),
    contextual("line", Modifier::Line),
    contextual("triangle", Modifier::Triangle),
    contextual("lineadj", Modifier::LineAdjacent),
    contextual("triangleadj", Modifier::TriangleAdjacent),
    contextual("vertices", Modifier::Vertices),
    contextual("indices", Modifier::Indices),
    contextual("primitives", Modifier::Primitives),
    contextual("payload", Modifier::Payload),

    {"bool", ScalarKind::Bool},
    {"int", ScalarKind::Int},
    {"uint", ScalarKind::Uint},
    {"dword", ScalarKind::Uint},
    {"half", ScalarKind::Half},
    {"float", ScalarKind::Float},
    {"double", ScalarKind::Double},
    {"min10float", ScalarKind::Min10Float},
    {"min16float", ScalarKind::Min16Float},
    {"min12int", ScalarKind::Min12Int},
    {"min16int", ScalarKind::Min16Int},
    {"min16uint", ScalarKind::Min16Uint},
    {"int16_t", ScalarKind::Int16},
    {"uint16_t", ScalarKind::Uint16},
    {"int32_t", ScalarKind::Int},
    {"uint32_t", ScalarKind::Uint},
    {"int64_t", ScalarKind::Int64},
    {"uint64_t", ScalarKind::Uint64},
    {"float16_t", ScalarKind::Float16},
    {"float32_t", ScalarKind::Float},
    {"float64_t", ScalarKind::Double},
    {"int8_t4_packed", ScalarKind::PackedInt8},
    {"uint8_t4_packed", ScalarKind::PackedUint8},

#define OBJECT(name, spelling, ...) {spelling, ObjectKind::name},
#include "frontend/syntax/builtin_types.def"
    {"sampler", ObjectKind::SamplerState},
    {"texture1D", ObjectKind::Texture1D},
    {"texture2D", ObjectKind::Texture2D},
    {"texture3D", ObjectKind::Texture3D},
    {"textureCUBE", ObjectKind::TextureCube},
    {"TextureCUBE", ObjectKind::TextureCube},

    {"void", SpecialType::Void},
    {"string", SpecialType::String},
    {"vector", SpecialType::Vector},
    {"matrix", SpecialType::Matrix},
    {"RayDesc", SpecialType::RayDesc},
    {"BuiltInTriangleIntersectionAttributes", SpecialType::TriangleAttributes},
    {"RAY_FLAG", ScalarKind::Uint},
    {"COMMITTED_STATUS", ScalarKind::Uint},
    {"CANDIDATE_TYPE", ScalarKind::Uint},
    {"texture", SpecialType::EffectObject},

    {"pixelshader", SpecialType::EffectObject},
    {"vertexshader", SpecialType::EffectObject},
    {"pixelfragment", SpecialType::EffectObject},
    {"vertexfragment", SpecialType::EffectObject},
    {"ComputeShader", SpecialType::EffectObject},
    {"DomainShader", SpecialType::EffectObject},
    {"GeometryShader", SpecialType::EffectObject},
    {"HullShader", SpecialType::EffectObject},
    {"BlendState", SpecialType::EffectObject},
    {"DepthStencilState", SpecialType::EffectObject},
    {"DepthStencilView", SpecialType::EffectObject},
    {"RasterizerState", SpecialType::EffectObject},
    {"RenderTargetView", SpecialType::EffectObject},
    {"sampler1D", SpecialType::LegacySampler},
    {"sampler2D", SpecialType::LegacySampler},
    {"sampler3D", SpecialType::LegacySampler},
    {"samplerCUBE", SpecialType::LegacySampler},
    {"StateObjectConfig", SpecialType::Subobject},
    {"GlobalRootSignature", SpecialType::Subobject},
    {"LocalRootSignature", SpecialType::Subobject},
    {"SubobjectToExportsAssociation", SpecialType::Subobject},
    {"RaytracingShaderConfig", SpecialType::Subobject},
    {"RaytracingPipelineConfig", SpecialType::Subobject},
    {"RaytracingPipelineConfig1", SpecialType::Subobject},
    {"TriangleHitGroup", SpecialType::Subobject},
    {"ProceduralPrimitiveHitGroup", SpecialType::Subobject},
    {"vk::SpirvType", SpecialType::SpirvType},
    {"vk::SpirvOpaqueType", SpecialType::SpirvOpaqueType},
    {"vk::Literal", SpecialType::SpirvLiteral},
    {"vk::integral_constant", SpecialType::IntegralConstant},
    {"vk::ext_type", SpecialType::ExtType},
    {"vk::ext_result_id", SpecialType::ExtResultId},
    {"std::is_same", SpecialType::IsSame},
    {"FeedbackTexture2D", SpecialType::Unsupported},
    {"FeedbackTexture2DArray", SpecialType::Unsupported},
    {"dx::HitObject", SpecialType::Unsupported},
};

constexpr size_t kSlotCount = 1024;

// Every distinct identifier is hashed here, so for speed only three of its characters are read.
constexpr size_t slot_of(std::string_view word) {
  const auto at = [&](size_t i) { return size_t{static_cast<unsigned char>(word[i])}; };
  return (word.size() * 97 + at(0) * 31 + at(word.size() / 2) * 211 + at(word.size() - 1) * 7) % kSlotCount;
}

constexpr auto kSlots = [] {
  std::array<uint8_t, kSlotCount> slots{};
  static_assert(std::size(kRows) < 256);
  for (size_t row = 0; row < std::size(kRows); ++row) {
    size_t slot = slot_of(kRows[row].word);
    while (slots[slot]) slot = (slot + 1) % kSlotCount;
    slots[slot] = static_cast<uint8_t>(row + 1);
  }
  return slots;
}();

WordMeaning find(std::string_view word) {
  for (size_t slot = slot_of(word); kSlots[slot]; slot = (slot + 1) % kSlotCount) {
    const Row& row = kRows[kSlots[slot] - 1];
    if (row.word == word) return {row.word_class, row.code};
  }
  return {};
}

uint8_t dimension(char digit) { return digit >= '1' && digit <= '4' ? static_cast<uint8_t>(digit - '0') : 0; }

}  // namespace

bool WordMeaning::is_template() const {
  if (word_class == WordClass::Object) return true;
  if (word_class != WordClass::Special) return false;
  const auto type = static_cast<SpecialType>(code);
  return type == SpecialType::Vector || type == SpecialType::Matrix || type >= SpecialType::SpirvType;
}

WordMeaning meaning_of(std::string_view word) {
  if (word.empty()) return {};
  if (const WordMeaning exact = find(word); exact.word_class != WordClass::Ordinary) return exact;
  const size_t size = word.size();
  if (const uint8_t columns = size > 3 ? dimension(word.back()) : 0) {
    const uint8_t rows = word[size - 2] == 'x' ? dimension(word[size - 3]) : 0;
    const WordMeaning scalar = find(word.substr(0, size - (rows ? 3 : 1)));
    if (scalar.word_class == WordClass::Numeric) return {WordClass::Numeric, scalar.code, rows, columns};
  }
  for (const std::string_view caseless : {"pixelshader", "vertexshader", "texture", "string", "technique"}) {
    if (same_but_for_case(word, caseless)) return find(caseless);
  }
  return {};
}

WordMeaning meaning_in_fxc(std::string_view word) {
  if (word == "single") return {WordClass::Keyword, static_cast<uint8_t>(Keyword::Single)};
  for (const std::string_view caseless : {"dword", "float", "vector", "matrix"}) {
    if (same_but_for_case(word, caseless)) return find(caseless);
  }
  return meaning_of(word);
}

std::string_view syntax::spelling_of(Modifier modifier) {
  const auto is_it = [&](const Row& row) {
    const bool is_modifier = row.word_class == WordClass::Modifier || row.word_class == WordClass::ContextualModifier;
    return is_modifier && row.code == static_cast<uint8_t>(modifier);
  };
  return std::ranges::find_if(kRows, is_it)->word;
}

std::vector<std::string_view> builtin_words() {
  std::vector<std::string_view> words;
  for (const Row& row : kRows) words.push_back(row.word);
  return words;
}

void for_each_type_word(void (*visit)(void* state, std::string_view word), void* state) {
  for (const Row& row : kRows) {
    if (row.word_class >= WordClass::Numeric) visit(state, row.word);
  }
}

}  // namespace hlslc::frontend
