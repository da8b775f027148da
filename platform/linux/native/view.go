//go:build linux && cgo

package native

// #include "native.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/gotk3/gotk3/glib"
	"github.com/gotk3/gotk3/gtk"
)

// View is a WebKitWebView. Views can be compared with ==.
type View struct{ c *C.WebKitWebView }

// Settings are a view's. Pages may always open windows: OnCreate decides.
type Settings struct {
	Inspectable bool
	// Without lists the identifiers of engine features to turn off.
	Without []string
}

// NewView makes a view. With an opener, it is the pop-up that OnCreate must return, and shares
// the opener's scripts, message handlers and filters.
func (c Context) NewView(opener View, s Settings) View {
	settings := C.webkit_settings_new()
	defer unref(settings)

	C.webkit_settings_set_javascript_can_open_windows_automatically(settings, C.TRUE)
	C.webkit_settings_set_enable_developer_extras(settings, boolean(s.Inspectable))

	features := C.webkit_settings_get_all_features()
	defer C.webkit_feature_list_unref(features)

	for i := range C.webkit_feature_list_get_length(features) {
		feature := C.webkit_feature_list_get(features, i)
		if slices.Contains(s.Without, C.GoString(C.webkit_feature_get_identifier(feature))) {
			C.webkit_settings_set_feature_enabled(settings, feature, C.FALSE)
		}
	}

	return View{C.codeg_view_new(c.c, opener.c, settings)}
}

func (v View) widget() *C.GtkWidget { return cast[C.GtkWidget](v.c) }

// Widget is the view as gotk3 knows it. It holds no reference of its own.
func (v View) Widget() *gtk.Widget {
	object := &glib.Object{GObject: glib.ToGObject(unsafe.Pointer(v.c))}

	return &gtk.Widget{Object: object}
}

// Destroy closes the page and releases the view.
func (v View) Destroy() { C.codeg_view_free(v.c) }

// Allocate gives a size to a view that has no parent.
func (v View) Allocate(width, height int) {
	area := C.GtkAllocation{width: C.int(width), height: C.int(height)}

	// GTK insists on being asked first.
	C.gtk_widget_get_preferred_size(v.widget(), nil, nil)
	C.gtk_widget_size_allocate(v.widget(), &area)
}

// PlaceChildren has an overlay ask where each view goes, given its own size.
func PlaceChildren(overlay *gtk.Overlay, place func(child View, width, height int) (x, y, w, h int)) {
	widget := cast[C.GtkWidget](overlay.GObject)

	connect(widget, "get-child-position", func(e emission) {
		x, y, w, h := place(View{(*C.WebKitWebView)(e.pointer(1))},
			int(C.gtk_widget_get_allocated_width(widget)), int(C.gtk_widget_get_allocated_height(widget)))

		*(*C.GdkRectangle)(e.pointer(2)) = C.GdkRectangle{x: C.int(x), y: C.int(y), width: C.int(w), height: C.int(h)}

		e.answer(true)
	})
}

// On calls f for a signal that needs no answer.
func (v View) On(signal string, f func()) { connect(v.c, signal, func(emission) { f() }) }

// Intercept stops a signal with a boolean result whenever stop says so.
func (v View) Intercept(signal string, stop func() bool) {
	connect(v.c, signal, func(e emission) { e.answer(stop()) })
}

// Cover paints a 0xRRGGBB colour over the view, whenever colour gives one.
func (v View) Cover(colour func() (rgb uint32, ok bool)) {
	connectAt(v.c, "draw", true, func(e emission) {
		if rgb, ok := colour(); ok {
			paint := rgba(rgb)
			C.gdk_cairo_set_source_rgba((*C.cairo_t)(e.pointer(1)), &paint)
			C.cairo_paint((*C.cairo_t)(e.pointer(1)))
		}
	})
}

// SetBackground sets the 0xRRGGBB colour behind a page that has none.
func (v View) SetBackground(rgb uint32) {
	colour := rgba(rgb)
	C.webkit_web_view_set_background_color(v.c, &colour)
}

func rgba(rgb uint32) C.GdkRGBA {
	channel := func(shift int) C.gdouble { return C.gdouble(rgb>>shift&0xff) / 0xff }

	return C.GdkRGBA{red: channel(16), green: channel(8), blue: channel(0), alpha: 1}
}

// SetZoom sets the page zoom.
func (v View) SetZoom(level float64) { C.webkit_web_view_set_zoom_level(v.c, C.gdouble(level)) }

// SetUserAgent sets the identity of all the view's frames; empty is the engine's own.
func (v View) SetUserAgent(agent string) {
	var text texts
	defer text.free()

	C.webkit_settings_set_user_agent(C.webkit_web_view_get_settings(v.c), text.orNil(agent))
}

// ImitateDevices replaces the machine's cameras and microphones with the engine's mock ones, for tests.
func (v View) ImitateDevices() {
	C.webkit_settings_set_enable_mock_capture_devices(C.webkit_web_view_get_settings(v.c), C.TRUE)
}

// URL is the address being loaded, or else the document's.
func (v View) URL() string { return C.GoString(C.webkit_web_view_get_uri(v.c)) }

// Loading is true from the request for a navigation to the end of its load.
func (v View) Loading() bool { return C.webkit_web_view_is_loading(v.c) != 0 }

// Title is the document's.
func (v View) Title() string { return C.GoString(C.webkit_web_view_get_title(v.c)) }

// Progress estimates the load, from 0 to 1.
func (v View) Progress() float64 { return float64(C.webkit_web_view_get_estimated_load_progress(v.c)) }

// Edit runs an editing command, such as "InsertText".
func (v View) Edit(command, value string) {
	var text texts
	defer text.free()

	C.webkit_web_view_execute_editing_command_with_argument(v.c, text.of(command), text.of(value))
}

// Responsive is false once the web process has ignored the engine for some seconds.
func (v View) Responsive() bool { return C.webkit_web_view_get_is_web_process_responsive(v.c) != 0 }

// Terminate kills the web process, with every page in it.
func (v View) Terminate() { C.webkit_web_view_terminate_web_process(v.c) }

// OnTerminated reports the end of the web process.
func (v View) OnTerminated(f func(outOfMemory bool)) {
	connect(v.c, "web-process-terminated", func(e emission) {
		f(e.enum(1) == C.WEBKIT_WEB_PROCESS_EXCEEDED_MEMORY_LIMIT)
	})
}

func (v View) finder() *C.WebKitFindController { return C.webkit_web_view_get_find_controller(v.c) }

// Find counts the matches, for OnCounted, and selects the first after the selection.
func (v View) Find(query string) {
	var text texts
	defer text.free()

	const options = C.WEBKIT_FIND_OPTIONS_CASE_INSENSITIVE | C.WEBKIT_FIND_OPTIONS_WRAP_AROUND

	C.webkit_find_controller_count_matches(v.finder(), text.of(query), options, C.G_MAXINT)
	C.webkit_find_controller_search(v.finder(), text.of(query), options, C.G_MAXINT)
}

// OnCounted reports the count of each Find, in order.
func (v View) OnCounted(f func(matches int)) {
	connect(v.finder(), "counted-matches", func(e emission) { f(int(C.g_value_get_uint(&e.values[1]))) })
}

// FindNext moves to another match of the last Find.
func (v View) FindNext(backwards bool) {
	if backwards {
		C.webkit_find_controller_search_previous(v.finder())
	} else {
		C.webkit_find_controller_search_next(v.finder())
	}
}

// EndFind removes the highlights.
func (v View) EndFind() { C.webkit_find_controller_search_finish(v.finder()) }

func (v View) inspector() *C.WebKitWebInspector { return C.webkit_web_view_get_inspector(v.c) }

// ShowInspector opens the developer tools.
func (v View) ShowInspector() { C.webkit_web_inspector_show(v.inspector()) }

// DetachInspector moves them to a window of their own.
func (v View) DetachInspector() { C.webkit_web_inspector_detach(v.inspector()) }

// OnInspectorAttach reports that they are about to take a part of the view.
func (v View) OnInspectorAttach(f func()) { connect(v.inspector(), "attach", func(emission) { f() }) }

// QueueResize has the view's parent place it afresh.
func (v View) QueueResize() { C.gtk_widget_queue_resize(v.widget()) }
