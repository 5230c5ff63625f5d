#pragma once

#include <string>
#include <string_view>

#include "driver/message.h"

// The input of the targets that compile: a line `// flags: ...`, the main file, and then any files that it may include,
// each after a line `// file: NAME`.
namespace hlslc::fuzz {

enum class Job { Preprocess, Compile, CompileEffect };

// Compiles with the IR verifier and the validator on, and makes every product. Says what hlslc did wrong, if anything.
std::string find_fault(std::string_view input, Job job);

// Whether the messages would do harm in a terminal or in a SARIF log.
std::string find_fault_in_messages(std::span<const driver::Message> messages);

// They would be read from the disk.
void remove_response_files(std::vector<std::string>& arguments);

// Ends the process as a crash would, so that libFuzzer keeps the input.
void require_no_fault(std::string_view fault);

}  // namespace hlslc::fuzz
