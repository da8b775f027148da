//go:build linux && cgo

package linux

import (
	"net/http"
	"testing"
	"testing/fstest"

	"codeg/platform/linux/native"
)

func TestEnvironmentSuitsTheMachine(t *testing.T) {
	const compositing, renderer, bus = "WEBKIT_DISABLE_COMPOSITING_MODE", "WEBKIT_DISABLE_DMABUF_RENDERER", busVariable

	type env = map[string]string

	for name, c := range map[string]struct {
		file      string
		set, want env
	}{
		"no GPU":                {"other", nil, env{compositing: "1", "GDK_GL": "disable"}},
		"a GPU":                 {"dev/dri/renderD128", nil, env{compositing: "", renderer: "", "GDK_GL": ""}},
		"NVIDIA":                {"sys/module/nvidia", nil, env{compositing: "", renderer: "1"}},
		"compositing wanted":    {"other", env{compositing: "0"}, env{renderer: "", "GDK_GL": ""}},
		"no bus":                {"other", nil, env{bus: "", "NO_AT_BRIDGE": "1"}},
		"a session with no bus": {"run/x/other", nil, env{bus: noBus, runtimeVariable: "/run/x"}},
		"an unnamed bus":        {"run/x/bus", nil, env{bus: "unix:path=/run/x/bus", "NO_AT_BRIDGE": ""}},
		"a named bus":           {"other", env{bus: "unix:path=/b"}, env{bus: "", "NO_AT_BRIDGE": ""}},
	} {
		got := environmentFor(fstest.MapFS{c.file: {}}, func(name string) string { return c.set[name] }, "/run/x")

		for variable, want := range c.want {
			if got[variable] != want {
				t.Errorf("%s: %s is %q, want %q", name, variable, got[variable], want)
			}
		}
	}
}

func TestOnlyALibraryThatIsLoadedAnywayIsPreloaded(t *testing.T) {
	for loaded, want := range map[string]string{"libc.so.6": "", voiceLibrary + ".2": voiceLibrary} {
		root := fstest.MapFS{"proc/self/maps": {Data: []byte("7f00-7f01 r--p 0 08:01 1 /usr/lib/" + loaded + "\n")}}

		if got := environmentFor(root, func(string) string { return "" }, "/run/x")["LD_PRELOAD"]; got != want {
			t.Errorf("with %s, LD_PRELOAD is %q", loaded, got)
		}
	}
}

func TestOnlyASandboxMutesDialogs(t *testing.T) {
	for policy, want := range map[string]bool{
		"":                                   false,
		"script-src https://sandbox.test":    false,
		"sandbox allow-scripts allow-modals": false,
		"sandbox":                            true,
		"img-src *, SANDBOX allow-scripts":   true,
		"img-src *; sandbox allow-modals":    true,
	} {
		if got := mutesDialogs(http.Header{"Content-Security-Policy": {policy}}); got != want {
			t.Errorf("mutesDialogs(%q) = %v", policy, got)
		}
	}
}

func TestAPressIsBackdatedOnlyWhereItCouldCountAsASecond(t *testing.T) {
	last := native.Spot{X: 50, Y: 50, Time: 5000}

	for press, want := range map[native.Spot]uint32{
		{X: 50, Y: 52, Time: 5100}: 4999,
		{X: 90, Y: 50, Time: 5100}: 5100,
		{X: 50, Y: 50, Time: 7000}: 7000,
	} {
		if got := singleClickTime(last, press); got != want {
			t.Errorf("singleClickTime(%+v) = %d, want %d", press, got, want)
		}
	}
}
