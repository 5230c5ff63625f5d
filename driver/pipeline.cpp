#include "driver/pipeline.h"

#include "backend/reflection.h"
#include "backend/validate.h"
#include "driver/effect/effect.h"
#include "driver/floating_point.h"
#include "driver/link/linkable.h"
#include "driver/module_build.h"
#include "frontend/analysis.h"
#include "frontend/preprocess/preprocess.h"
#include "frontend/sharing/header_cache.h"
#include "support/path.h"

namespace hlslc::driver {
namespace {

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.substr(0, name.rfind('.'));
}

void reflect(ModuleBuild& build, const Products& products, std::string_view path, Result& result) {
  const backend::reflection::Shader shader = build.reflect();
  if (products.reflection) result.reflection = reflection_text(build.module, shader);
  if (products.reflection_header)
    result.reflection_header = reflection_header(build.module, shader, stem_of(path), products);
}

bool wants_debug_information(const Options& options) { return options.debug != DebugOptions{}; }

void run_phases(Compilation& compilation, const Products& products, frontend::Includes& includes,
                frontend::IncludedFile& main_file, frontend::HeaderCache* headers, Result& result) {
  Inspector inspector(compilation, products, result);

  frontend::Preprocessed preprocessed = frontend::preprocess(compilation, includes, main_file, nullptr,
                                                             headers ? &headers->preprocessor_memory() : nullptr);
  result.defines_read = preprocessed.defines_read;
  inspector.end_phase("preprocess");
  result.read_all_files = true;
  if (products.only_preprocess) {
    result.preprocessed = frontend::print_preprocessed(compilation, preprocessed);
    return;
  }

  if (compilation.options.only_checks) {
    ir::Module module(compilation);
    frontend::analyse(preprocessed.tokens, module);
    return inspector.end_phase("check");
  }

  if (compilation.options.profile.stage == Stage::Effect) {
    const std::string_view stem = stem_of(products.effect_name.empty() ? main_file.path : products.effect_name);
    return compile_effect(compilation, preprocessed.tokens, products, stem, inspector, result);
  }

  const bool may_be_known = headers && products.is_known && !wants_debug_information(compilation.options);
  if (headers) headers->set_source(preprocessed);
  if (may_be_known && !products.earlier_footprint.empty() &&
      headers->confirm(products.earlier_footprint, products.is_known))
    return;
  ir::Module* lowered = headers ? headers->translate() : nullptr;
  ModuleBuild build = lowered ? ModuleBuild(*lowered, inspector) : ModuleBuild(compilation, inspector);
  if (!lowered) build.translate(preprocessed.tokens);
  if (lowered && may_be_known && headers->show_footprint(products.is_known)) return;
  const size_t early_messages = compilation.diagnostics.all().size();
  preprocessed = {};  // frees the tokens, so that later phases reuse their memory
  build.optimise();
  std::vector<uint32_t> words = build.emit();
  build.validate(words);

  if (products.listing) result.listing = backend::disassemble(compilation, words);
  if (products.reflection || products.reflection_header) reflect(build, products, main_file.path, result);
  if (products.linkable) result.linkable = make_linkable(compilation, build.reflect(true));
  result.module = std::move(words);
  result.has_late_messages = compilation.diagnostics.all().size() > early_messages;
}

}  // namespace

Result compile(const Options& options, const Products& products, std::string path,
               std::shared_ptr<const SourceFile> source, FileSystem& file_system, frontend::HeaderCache* headers) {
  const DefaultFloatingPoint floating_point;
  if (!frontend::HeaderCache::suits(options)) headers = nullptr;
  std::optional<Compilation> lone;
  Compilation& compilation = headers ? headers->begin(options) : lone.emplace(options);
  frontend::Includes includes(compilation, file_system);
  Result result;
  try {
    run_phases(compilation, products, includes, includes.add_main_file(std::move(path), std::move(source)), headers,
               result);
    result.succeeded = compilation.diagnostics.error_count() == 0;
  } catch (const CompilationAborted&) {
    result.succeeded = false;
  }
  if (!result.succeeded) {
    // A library's client that ignores the status must not get a module that the validator refused.
    result.module.clear();
    result.effect_modules.clear();
  }
  result.messages = collect_messages(compilation);
  result.files_read = includes.paths_read();
  return result;
}

}  // namespace hlslc::driver
