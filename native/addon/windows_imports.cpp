// On Windows an addon imports Node-API from "node.exe" by that name. The import is delayed, and this answers it with
// the running program, so that one file loads in both Node and Electron.
#ifdef _WIN32

#include <windows.h>
// It needs that.
#include <delayimp.h>

namespace {

/// No other import is delayed.
FARPROC WINAPI importFromProgram(unsigned step, DelayLoadInfo* /*import*/) {
  return step == dliNotePreLoadLibrary ? reinterpret_cast<FARPROC>(GetModuleHandleW(nullptr)) : nullptr;
}

}  // namespace

decltype(__pfnDliNotifyHook2) __pfnDliNotifyHook2 = importFromProgram;

#endif
