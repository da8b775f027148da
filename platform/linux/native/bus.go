//go:build linux && cgo

package native

// #include "native.h"
import "C"

import "unsafe"

// Service is an interface of an object on the session bus. Values go both ways in GVariant's text format.
type Service struct{ Name, Path, Interface string }

// Quote writes a string in GVariant's text format.
func Quote(s string) string {
	var text texts
	defer text.free()

	value := C.g_variant_ref_sink(C.g_variant_new_take_string(C.g_utf8_make_valid(text.of(s), -1)))
	defer C.g_variant_unref(value)

	return takeString(C.g_variant_print(value, C.FALSE))
}

func withBus(f func(*C.GDBusConnection, error)) {
	C.g_bus_get(C.G_BUS_TYPE_SESSION, nil, ready(), then(func(result *C.GAsyncResult) {
		var failure *C.GError

		// The connection is the process's shared one, and stays for its life.
		bus := C.g_bus_get_finish(result, &failure)
		if bus != nil {
			C.g_dbus_connection_set_exit_on_close(bus, C.FALSE)
		}

		f(bus, takeError(failure))
	}))
}

// Call calls a method with a tuple of arguments.
func (s Service) Call(method, arguments string, done func(reply string, err error)) {
	withBus(func(bus *C.GDBusConnection, err error) {
		if err != nil {
			done("", err)

			return
		}

		var text texts
		defer text.free()

		var failure *C.GError

		parameters := C.g_variant_parse(nil, text.of(arguments), nil, nil, &failure)
		if parameters == nil {
			done("", takeError(failure))

			return
		}
		defer C.g_variant_unref(parameters)

		C.g_dbus_connection_call(bus, text.of(s.Name), text.of(s.Path), text.of(s.Interface), text.of(method),
			parameters, nil, C.G_DBUS_CALL_FLAGS_NONE, -1, nil, ready(), then(func(result *C.GAsyncResult) {
				var failure *C.GError

				reply := C.g_dbus_connection_call_finish(bus, result, &failure)
				if reply == nil {
					done("", takeError(failure))

					return
				}
				defer C.g_variant_unref(reply)

				done(takeString(C.g_variant_print(reply, C.FALSE)), nil)
			}))
	})
}

// Watch reports a signal for the life of the process. Without a bus it reports nothing.
func (s Service) Watch(signal string, f func(arguments string)) {
	withBus(func(bus *C.GDBusConnection, err error) {
		if err != nil {
			return
		}

		var text texts
		defer text.free()

		handler := callback(func(arguments unsafe.Pointer) {
			f(takeString(C.g_variant_print((*C.GVariant)(arguments), C.FALSE)))
		})

		C.g_dbus_connection_signal_subscribe(bus, text.of(s.Name), text.of(s.Interface), text.of(signal), text.of(s.Path),
			nil, C.G_DBUS_SIGNAL_FLAGS_NONE, C.GDBusSignalCallback(C.codeg_bus_signal), C.codeg_box(handler), nil)
	})
}

// Launch opens an address in the desktop's program for it, which gets none of SetDefaultEnv's private variables.
func Launch(uri string, done func(error)) {
	var text texts
	defer text.free()

	launch := C.g_app_launch_context_new()
	defer unref(launch)

	for _, name := range defaulted {
		C.g_app_launch_context_unsetenv(launch, text.of(name))
	}

	C.g_app_info_launch_default_for_uri_async(text.of(uri), launch, nil, ready(), then(func(result *C.GAsyncResult) {
		var failure *C.GError

		C.g_app_info_launch_default_for_uri_finish(result, &failure)
		done(takeError(failure))
	}))
}
