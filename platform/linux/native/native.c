//go:build linux && cgo

#include "native.h"

#include <gdk/gdkwayland.h>
#include <signal.h>

#include "_cgo_export.h"

static void marshal(GClosure *closure, GValue *result, guint count, const GValue *values, gpointer hint,
                    gpointer data) {
  codegSignal((uintptr_t)closure->data, result, count, (GValue *)values);
}

static void release(gpointer handler, GClosure *closure) { codegRelease((uintptr_t)handler); }

void codeg_connect(gpointer object, const char *signal, uintptr_t handler, gboolean after) {
  GClosure *closure = g_closure_new_simple(sizeof(GClosure), (gpointer)handler);

  g_closure_set_marshal(closure, marshal);
  g_closure_add_finalize_notifier(closure, (gpointer)handler, release);
  g_signal_connect_closure(object, signal, closure, after);
}

static gboolean emitted(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer handler) {
  codegSignal((uintptr_t)handler, NULL, count, (GValue *)values);

  return TRUE;
}

void codeg_watch_widgets(const char *signal, uintptr_t handler) {
  // A class has no signals until something holds it.
  g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup(signal, GTK_TYPE_WIDGET), 0, emitted, (gpointer)handler, NULL);
}

// A handle is a small number, which Go must not see as a pointer.
gpointer codeg_box(uintptr_t handler) { return g_memdup2(&handler, sizeof handler); }

void codeg_ready(GObject *source, GAsyncResult *result, gpointer box) {
  uintptr_t handler = *(uintptr_t *)box;

  g_free(box);
  codegCall(handler, result);
  codegRelease(handler);
}

void codeg_serve(WebKitURISchemeRequest *request, gpointer box) { codegCall(*(uintptr_t *)box, request); }

void codeg_bus_signal(GDBusConnection *bus, const char *sender, const char *path, const char *interface,
                      const char *name, GVariant *parameters, gpointer box) {
  codegCall(*(uintptr_t *)box, parameters);
}

static void toggled(gpointer handler, GObject *object, gboolean last) {
  if (!last) return;

  codegCall((uintptr_t)handler, NULL);
  codegRelease((uintptr_t)handler);
  g_object_remove_toggle_ref(object, toggled, handler);
}

// Keeps an object alive until the handler has been told that nothing else holds it.
void codeg_keep(gpointer object, uintptr_t abandoned) { g_object_add_toggle_ref(object, toggled, (gpointer)abandoned); }

static void dispatch(GdkEvent *event, gpointer handler) { codegCall((uintptr_t)handler, event); }

static gint snoop(GtkWidget *widget, GdkEventKey *event, gpointer handler) {
  return codegSnoop((uintptr_t)handler, (GdkEvent *)event);
}

void codeg_filter_events(uintptr_t real, uintptr_t keys) {
  gdk_event_handler_set(dispatch, (gpointer)real, NULL);

  // Nothing else sees a key before whichever widget holds a grab does.
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_key_snooper_install(snoop, (gpointer)keys);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

gboolean codeg_is_a(gpointer object, GType type) { return G_TYPE_CHECK_INSTANCE_TYPE(object, type); }

WebKitWebsiteDataManager *codeg_store_new(const char *data, const char *cache) {
  return webkit_website_data_manager_new("base-data-directory", data, "base-cache-directory", cache, NULL);
}

WebKitWebView *codeg_view_new(WebKitWebContext *context, WebKitWebView *opener, WebKitSettings *settings) {
  // Newer engines give a pop-up its opener's content manager whatever they are told. This makes all do so.
  g_autoptr(WebKitUserContentManager) content =
      opener ? g_object_ref(webkit_web_view_get_user_content_manager(opener)) : webkit_user_content_manager_new();
  const char *source = opener ? "related-view" : "web-context";

  return g_object_ref_sink(g_object_new(WEBKIT_TYPE_WEB_VIEW, source, opener ? (gpointer)opener : context,
                                        "user-content-manager", content, "settings", settings, NULL));
}

static void destroy_text_view(GtkWidget *child, gpointer data) {
  if (GTK_IS_TEXT_VIEW(child)) gtk_widget_destroy(child);
}

void codeg_view_free(WebKitWebView *view) {
  // The engine translates keys with a hidden text view, which it never destroys.
  gtk_container_forall(GTK_CONTAINER(view), destroy_text_view, NULL);
  gtk_widget_destroy(GTK_WIDGET(view));
  g_object_unref(view);
}

// A Wayland compositor with no input devices has no seat, and so no keyboard to name as an event's source.
GdkDevice *codeg_spare_keyboard(void) {
  static GdkDevice *keyboard;

  if (!keyboard) {
    keyboard = g_object_new(gdk_wayland_device_get_type(), "display", gdk_display_get_default(), "input-source",
                            GDK_SOURCE_KEYBOARD, NULL);
  }

  return keyboard;
}

// gtk_drag_cancel would leave the pointer grabbed.
void codeg_cancel_drag(gpointer drag) { g_signal_emit_by_name(drag, "cancel", GDK_DRAG_CANCEL_USER_CANCELLED); }

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count, gpointer data) {
  char *domain = NULL, *message = NULL;

  for (gsize i = 0; i < count; i++) {
    if (g_str_equal(fields[i].key, "GLIB_DOMAIN")) domain = (char *)fields[i].value;
    if (g_str_equal(fields[i].key, "MESSAGE")) message = (char *)fields[i].value;
  }

  if (!g_log_writer_default_would_drop(level, domain)) {
    codegLog((level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL)) != 0, domain, message);
  }

  return G_LOG_WRITER_HANDLED;
}

void codeg_redirect_log(void) { g_log_set_writer_func(write_log, NULL, NULL); }

void codeg_free_collector_signal(void) { signal(SIGUSR1, SIG_DFL); }

void codeg_share_fault_signals(void) {
  const int faults[] = {SIGSEGV, SIGBUS};

  // The handlers are installed with the first script context.
  g_object_unref(jsc_context_new());

  for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
    struct sigaction action;

    sigaction(faults[i], NULL, &action);
    action.sa_flags |= SA_ONSTACK;
    sigaction(faults[i], &action, NULL);
  }
}
