//go:build linux && cgo

package linux

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"codeg/core/engine"
)

// serve stands in for a service on the private session bus.
func serve(t *testing.T, name string, path dbus.ObjectPath, methods map[string]any) *dbus.Conn {
	t.Helper()

	if os.Getenv(variantVariable) != "bus" {
		t.Skip("TestOtherDesktops runs this, with a session bus")
	}

	bus, err := dbus.Connect("unix:path=" + filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "bus"))
	if err != nil {
		t.Fatal(err)
	}

	t.Cleanup(func() { _ = bus.Close() })

	if err := bus.ExportMethodTable(methods, path, name); err != nil {
		t.Fatal(err)
	}

	if _, err := bus.RequestName(name, 0); err != nil {
		t.Fatal(err)
	}

	return bus
}

func TestNotifyAndRevealPassTextAsText(t *testing.T) {
	heard := make(chan string, 1)

	serve(t, "org.freedesktop.Notifications", "/org/freedesktop/Notifications", map[string]any{
		"Notify": func(
			_ string, _ uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32,
		) (uint32, *dbus.Error) {
			heard <- title + "|" + body

			return 1, nil
		},
	})
	serve(t, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1", map[string]any{
		"ShowItems": func(items []string, _ string) *dbus.Error {
			heard <- fmt.Sprint(items)

			return nil
		},
	})

	for want, act := range map[string]func(){
		`it's "é" \|&lt;b&gt;`:     func() { shared.Notify(`it's "é" \`, "<b>") },
		"[file:///a%20b/c%23.txt]": func() { shared.Reveal("/a b/c#.txt") },
	} {
		act()

		select {
		case got := <-heard:
			if got != want {
				t.Errorf("the desktop heard %q, want %q", got, want)
			}
		case <-deadline(t).Done():
			t.Fatalf("the desktop never heard %q", want)
		}
	}
}

func TestAFileManagerGetsNoneOfTheEnginesVariables(t *testing.T) {
	heard := make(chan string, 1)

	serve(t, "test.Files", "/files", map[string]any{
		"Heard": func(env string) *dbus.Error {
			heard <- env

			return nil
		},
	})

	home := os.Getenv("XDG_DATA_HOME")
	script := filepath.Join(home, "files")

	for name, content := range map[string]string{
		"files":                      `dbus-send --type=method_call --dest=test.Files /files test.Files.Heard "string:$(env)"`,
		"applications/files.desktop": "[Desktop Entry]\nType=Application\nName=Files\nExec=sh " + script + " %u\n",
		"mimeapps.list":              "[Default Applications]\ninode/directory=files.desktop\n",
	} {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}

	shared.Reveal(script)

	select {
	case env := <-heard:
		if strings.Contains(env, "WEBKIT_DMABUF_RENDERER_FORCE_SHM") || strings.Contains(env, voiceLibrary) {
			t.Error("the file manager got the engine's variables")
		}

		if !strings.Contains(env, busVariable+"=unix:") {
			t.Error("the file manager was not told of the session's bus")
		}
	case <-deadline(t).Done():
		t.Fatal("the file manager never started")
	}
}

func wantTheme(t *testing.T, p *page, dark bool) {
	t.Helper()

	p.value(fmt.Sprintf(`new Promise(function check(done) {
		matchMedia("(prefers-color-scheme: dark)").matches === %t ? done() : requestAnimationFrame(() => check(done));
	})`, dark))

	want := map[bool]uint32{false: lightColour, true: darkColour}[dark]

	for ctx := deadline(t); (xPerson{t}).Colour(t.Name(), 600, 40) != want; {
		if ctx.Err() != nil {
			t.Fatalf("the window never became #%06x", want)
		}
	}
}

func TestThemeIsGTKsAndPlainPagesStayWhite(t *testing.T) {
	p, _ := openPage(t, "plain")

	openWindow(t).Show(p.View)
	wantTheme(t, p, os.Getenv("GTK_THEME") == "Adwaita:dark")

	for ctx := deadline(t); (xPerson{t}).Colour(t.Name(), 600, 400) != 0xffffff; {
		if ctx.Err() != nil {
			t.Fatal("the page never became white")
		}
	}
}

func TestThemeFollowsTheDesktopsColourScheme(t *testing.T) {
	const path = "/org/freedesktop/portal/desktop"

	portal := serve(t, "org.freedesktop.portal.Desktop", path, nil)
	p, _ := openPage(t, "plain")

	openWindow(t).Show(p.View)

	for _, scheme := range []uint32{1, 2} {
		err := portal.Emit(path, "org.freedesktop.portal.Settings.SettingChanged",
			"org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(scheme))
		if err != nil {
			t.Fatal(err)
		}

		wantTheme(t, p, scheme == 1)
	}
}

func TestCopiedTextCanBePasted(t *testing.T) {
	p, _ := openPage(t, `<input id="field"><script>pasted = new Promise((done) => { field.oninput = done })</script>`)
	paste := engine.Key{Motion: engine.Down, Key: "v", Code: "KeyV", Modifiers: engine.Control}

	shared.Copy("copied é")
	p.value("field.focus()")
	p.Send(paste)

	if got := p.value("pasted.then(() => field.value)"); got != "copied é" {
		t.Errorf("the field holds %q", got)
	}
}
