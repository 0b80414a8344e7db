package syntax

/*
#cgo linux LDFLAGS: -ldl
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
static void *open_library(const char *path, const char **error) {
  *error = "Windows cannot load it";
  return LoadLibraryA(path);
}
static void *find_symbol(void *library, const char *name) { return (void *)GetProcAddress(library, name); }
#else
#include <dlfcn.h>
static void *open_library(const char *path, const char **error) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  *error = dlerror();
  return library;
}
static void *find_symbol(void *library, const char *name) { return dlsym(library, name); }
#endif

static void *call_symbol(void *function) { return ((void *(*)(void))function)(); }
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/hooktui/hooktui/astdiff/internal/langs"
)

// openLibrary loads a shared library for good, and returns its TSLanguage. That runs the library's code.
func openLibrary(l *langs.Library) (unsafe.Pointer, error) {
	if l.Withheld != "" {
		return nil, errors.New(l.Withheld)
	}
	path, symbol := C.CString(l.Path), C.CString(l.Symbol)
	defer C.free(unsafe.Pointer(path))
	defer C.free(unsafe.Pointer(symbol))
	runtime.LockOSThread() // the text of the error belongs to the thread
	defer runtime.UnlockOSThread()
	var failure *C.char
	library := C.open_library(path, &failure)
	if library == nil {
		return nil, fmt.Errorf("its library does not load: %s", C.GoString(failure))
	}
	function := C.find_symbol(library, symbol)
	if function == nil {
		return nil, fmt.Errorf("%s has no function %s; name the right one with languageSymbol", l.Path, l.Symbol)
	}
	language := C.call_symbol(function)
	if language == nil {
		return nil, fmt.Errorf("%s in %s returns no grammar", l.Symbol, l.Path)
	}
	return language, nil
}
