#pragma once

namespace hlslc::lsp {

// Speaks the Language Server Protocol on standard input and output until the client is done. Returns the exit status.
int serve();

}  // namespace hlslc::lsp
