//go:build linux && cgo

// Package native binds what gotk3 lacks: WebKitGTK 4.1, and a few corners of GTK and GIO. It
// adds no behaviour. Everything here belongs to the GTK thread unless it says otherwise.
//
// Lifetimes are explicit, not left to finalizers: a web process or a profile's folder must be
// released when it is closed, not at some later collection.
package native

// #cgo pkg-config: webkit2gtk-4.1
// #include "native.h"
import "C"

import (
	"fmt"
	"log/slog"
	"runtime/cgo"
	"unsafe"
)

// Version is the running WebKitGTK's, such as "2.50.6". It is safe on any thread.
func Version() string {
	return fmt.Sprintf("%d.%d.%d",
		C.webkit_get_major_version(), C.webkit_get_minor_version(), C.webkit_get_micro_version())
}

// defaulted names the private variables that SetDefaultEnv has set.
var defaulted []string

// SetDefaultEnv sets a variable that is unset, for the engine and its processes. Programs that
// Go starts do not inherit it, and those that Launch starts do unless it is private.
func SetDefaultEnv(name, value string, private bool) {
	var text texts
	defer text.free()

	if private && C.g_getenv(text.of(name)) == nil {
		defaulted = append(defaulted, name)
	}

	C.g_setenv(text.of(name), text.of(value), C.FALSE)
}

// SetProgramClass sets the class by which window managers know the program's windows.
func SetProgramClass(class string) {
	var text texts
	defer text.free()

	C.gdk_set_program_class(text.of(class))
}

// RedirectLog sends GLib's messages to slog as they happen, so that a fatal one is written before the abort.
func RedirectLog() { C.codeg_redirect_log() }

//export codegLog
func codegLog(grave C.gboolean, domain, message *C.char) {
	log := slog.Warn
	if grave != 0 {
		log = slog.Error
	}

	log("the toolkit reports a problem", "from", C.GoString(domain), "message", C.GoString(message))
}

// FreeCollectorSignal gives up SIGUSR1, which JavaScriptCore would otherwise take with a complaint.
func FreeCollectorSignal() { C.codeg_free_collector_signal() }

// ShareFaultSignals lets Go survive a nil dereference. JavaScriptCore installs its SIGSEGV and
// SIGBUS handlers without SA_ONSTACK, which Go's runtime treats as fatal. It needs a view to exist.
func ShareFaultSignals() { C.codeg_share_fault_signals() }

// Error is a GError.
type Error struct {
	Domain  string
	Code    int
	Message string
}

func (e *Error) Error() string { return e.Message }

func readError(failure *C.GError) *Error {
	return &Error{
		Domain:  C.GoString(C.g_quark_to_string(failure.domain)),
		Code:    int(failure.code),
		Message: C.GoString(failure.message),
	}
}

// takeError frees failure, which may be nil.
func takeError(failure *C.GError) error {
	if failure == nil {
		return nil
	}
	defer C.g_error_free(failure)

	return readError(failure)
}

// texts are C strings that live until free.
type texts []*C.char

func (t *texts) of(s string) *C.char {
	*t = append(*t, C.CString(s))

	return (*t)[len(*t)-1]
}

// orNil gives NULL for the empty string.
func (t *texts) orNil(s string) *C.char {
	if s == "" {
		return nil
	}

	return t.of(s)
}

// list gives a NULL-terminated array.
func (t *texts) list(items []string) **C.char {
	array := make([]*C.char, len(items)+1)
	for i, item := range items {
		array[i] = t.of(item)
	}

	return &array[0]
}

func (t *texts) free() {
	for _, s := range *t {
		C.free(unsafe.Pointer(s))
	}
}

func takeString(s *C.char) string {
	defer C.g_free(C.gpointer(s))

	return C.GoString(s)
}

func newBytes(data []byte) *C.GBytes {
	return C.g_bytes_new(C.gconstpointer(unsafe.SliceData(data)), C.gsize(len(data)))
}

func boolean(b bool) C.gboolean {
	if b {
		return C.TRUE
	}

	return C.FALSE
}

func ref[T any](object *T)   { C.g_object_ref(C.gpointer(object)) }
func unref[T any](object *T) { C.g_object_unref(C.gpointer(object)) }

func isA[T any](object *T, kind C.GType) bool { return C.codeg_is_a(C.gpointer(object), kind) != 0 }

// cast views an object as another class of its own.
func cast[To, From any](object *From) *To { return (*To)(unsafe.Pointer(object)) }

// emission is one call of a signal handler. Value 0 is the sender.
type emission struct {
	values []C.GValue
	result *C.GValue
}

func (e emission) pointer(i int) unsafe.Pointer {
	return unsafe.Pointer(C.g_value_peek_pointer(&e.values[i]))
}

func (e emission) text(i int) string { return C.GoString((*C.char)(e.pointer(i))) }
func (e emission) enum(i int) int    { return int(C.g_value_get_enum(&e.values[i])) }
func (e emission) answer(stop bool)  { C.g_value_set_boolean(e.result, boolean(stop)) }

func connect[T any](object *T, signal string, handler func(emission)) {
	connectAt(object, signal, false, handler)
}

func connectAt[T any](object *T, signal string, after bool, handler func(emission)) {
	var text texts
	defer text.free()

	C.codeg_connect(C.gpointer(object), text.of(signal), C.uintptr_t(cgo.NewHandle(handler)), boolean(after))
}

// callback is a handle on a function that C calls with one pointer.
func callback(f func(unsafe.Pointer)) C.uintptr_t { return C.uintptr_t(cgo.NewHandle(f)) }

// ready is the GAsyncReadyCallback whose data comes from then.
func ready() C.GAsyncReadyCallback { return C.GAsyncReadyCallback(C.codeg_ready) }

func then(f func(*C.GAsyncResult)) C.gpointer {
	return C.codeg_box(callback(func(result unsafe.Pointer) { f((*C.GAsyncResult)(result)) }))
}

//export codegSignal
func codegSignal(handler C.uintptr_t, result *C.GValue, count C.guint, values *C.GValue) {
	if f, ok := cgo.Handle(handler).Value().(func(emission)); ok {
		f(emission{values: unsafe.Slice(values, count), result: result})
	}
}

//export codegCall
func codegCall(handler C.uintptr_t, value unsafe.Pointer) {
	if f, ok := cgo.Handle(handler).Value().(func(unsafe.Pointer)); ok {
		f(value)
	}
}

//export codegSnoop
func codegSnoop(handler C.uintptr_t, event *C.GdkEvent) C.gboolean {
	f, ok := cgo.Handle(handler).Value().(func(Event) bool)

	return boolean(ok && f(Event{event}))
}

//export codegRelease
func codegRelease(handler C.uintptr_t) { cgo.Handle(handler).Delete() }
