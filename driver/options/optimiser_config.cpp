// DXC's -Oconfig, a list of spirv-opt's passes. hlslc's optimiser stands in for those that only optimise.

#include "driver/options/flag_parser.h"
#include "support/messages/driver.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

constexpr std::string_view kOptimisingPasses =
    "-O -Os --ccp --cfg-cleanup --combine-access-chains --compact-ids --convert-local-access-chains "
    "--copy-propagate-arrays --eliminate-dead-branches --eliminate-dead-code-aggressive --eliminate-dead-const "
    "--eliminate-dead-functions --eliminate-dead-inserts --eliminate-dead-variables --eliminate-insert-extract "
    "--eliminate-local-multi-store --eliminate-local-single-block --eliminate-local-single-store "
    "--fix-func-call-param --flatten-decorations --fold-spec-const-op-composite --if-conversion "
    "--inline-entry-points-exhaustive --inline-entry-points-opaque --legalize-hlsl --local-redundancy-elimination "
    "--loop-fission --loop-fusion --loop-invariant-code-motion --loop-peeling --loop-peeling-threshold --loop-unroll "
    "--loop-unroll-partial --loop-unswitch --merge-blocks --merge-return --private-to-local --reduce-load-size "
    "--redundancy-elimination --remove-duplicates --remove-unused-interface-variables --scalar-replacement "
    "--simplify-instructions --ssa-rewrite --strength-reduction --unify-const --vector-dce --wrap-opkill";

bool only_optimises(std::string_view pass) {
  for (std::string_view names = kOptimisingPasses; !names.empty();) {
    if (take_until(names, ' ') == pass) return true;
  }
  return false;
}

}  // namespace

void configure_optimiser(FlagParser& p) {
  for (std::string_view list = p.value(); !list.empty();) {
    const std::string_view item = take_until(list, ',');
    const std::string_view pass = item.substr(0, item.find('='));
    if (pass == "--strip-debug") {
      p.options.strips_names = p.given.strips_debug = true;
    } else if (pass == "--strip-reflect") {
      p.given.strips_reflection = true;
    } else if (!only_optimises(pass)) {
      p.error(msg::unsupported_optimiser_pass(pass));
    }
  }
}

}  // namespace hlslc::driver
