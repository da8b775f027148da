// What Go cannot say for itself: callbacks, variadic calls and macros.

#pragma once

#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <webkit2/webkit2.h>

void codeg_connect(gpointer object, const char *signal, uintptr_t handler, gboolean after);
void codeg_watch_widgets(const char *signal, uintptr_t handler);
gpointer codeg_box(uintptr_t handler);
void codeg_ready(GObject *source, GAsyncResult *result, gpointer box);
void codeg_serve(WebKitURISchemeRequest *request, gpointer box);
void codeg_bus_signal(GDBusConnection *bus, const char *sender, const char *path, const char *interface,
                      const char *name, GVariant *parameters, gpointer box);
void codeg_keep(gpointer object, uintptr_t abandoned);
void codeg_filter_events(uintptr_t real, uintptr_t keys);

gboolean codeg_is_a(gpointer object, GType type);
WebKitWebsiteDataManager *codeg_store_new(const char *data, const char *cache);
WebKitWebView *codeg_view_new(WebKitWebContext *context, WebKitWebView *opener, WebKitSettings *settings);
void codeg_view_free(WebKitWebView *view);
GdkDevice *codeg_spare_keyboard(void);
void codeg_cancel_drag(gpointer drag);

void codeg_redirect_log(void);
void codeg_free_collector_signal(void);
void codeg_share_fault_signals(void);
