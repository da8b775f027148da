//go:build linux && cgo

package linux

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// variantVariable names another kind of desktop to run on, as in
//
//	CODEG_TEST_DESKTOP=wayland go test -run 'Contract|Desktop' ./platform/linux
const variantVariable = "CODEG_TEST_DESKTOP"

// variant is a kind of desktop. The zero variant is plain X.
type variant struct {
	env map[string]string
	// server gives a program to start, with a folder of its own, and the words that say it is ready.
	server func(dir string) (command []string, ready string)
	// tests is the part of the suite that an ordinary run repeats there.
	tests string
}

const (
	inputAndCapture = `TestContract/pages/(a_click_is|keys_type|the_wheel|a_capture_is|an_area_is_in)`
	hiddenPages     = `TestDesktop/(a_page_is_hidden|a_viewport|sent_keys|what_was_last)`

	busConfig = `<busconfig><type>session</type><listen>unix:path=%s/bus</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
)

var variants = map[string]variant{
	"wayland": {
		env: map[string]string{"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": "wayland-test"},
		server: func(string) ([]string, string) {
			// Nested in the private X display it has a keyboard and a pointer, which its headless backend lacks.
			return []string{
				"weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=wayland-test",
				"--width=1600", "--height=1200", "--idle-time=0",
			}, "launching"
		},
		tests: inputAndCapture + "|" + hiddenPages,
	},
	"wayland-headless": {
		env: map[string]string{"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": "wayland-test"},
		server: func(string) ([]string, string) {
			return []string{
				"weston", "--backend=headless-backend.so", "--use-pixman", "--no-config", "--socket=wayland-test",
				"--width=1600", "--height=1200", "--idle-time=0",
			}, "launching"
		},
	},
	"hidpi":      {env: map[string]string{"GDK_SCALE": "2"}, tests: inputAndCapture + "|" + hiddenPages},
	"composited": {env: map[string]string{"WEBKIT_DISABLE_COMPOSITING_MODE": "0"}},
	"dark":       {env: map[string]string{"GTK_THEME": "Adwaita:dark"}, tests: "TestTheme"},
	"bus": {
		env: map[string]string{"DBUS_SESSION_BUS_ADDRESS": "", "XDG_CURRENT_DESKTOP": "GNOME", "GSETTINGS_BACKEND": "keyfile"},
		server: func(dir string) ([]string, string) {
			return []string{"dbus-daemon", "--config-file=" + filepath.Join(dir, "bus.conf"), "--print-address"}, "unix:"
		},
		tests: "TestTheme|TestNotify|TestGNOMEs|TestAFileManager",
	},
}

func TestOtherDesktops(t *testing.T) {
	for name, v := range variants {
		if v.tests == "" || os.Getenv(variantVariable) != "" {
			continue
		}

		t.Run(name, func(t *testing.T) {
			again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", v.tests)
			again.Env = append(os.Environ(), variantVariable+"="+name)

			if out, err := again.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
				t.Fatalf("%v\n%s", err, out)
			}
		})
	}
}

// arrange turns this process's environment into the variant's.
func (v variant) arrange() (stop func(), err error) {
	dir, err := os.MkdirTemp("", "codeg-desktop-")
	if err != nil {
		return nil, err
	}

	stop = func() { _ = os.RemoveAll(dir) }
	err = errors.Join(
		os.Setenv("XDG_RUNTIME_DIR", dir),
		os.Setenv("XDG_CONFIG_HOME", dir),
		os.Setenv("XDG_DATA_HOME", dir),
		os.WriteFile(filepath.Join(dir, "bus.conf"), fmt.Appendf(nil, busConfig, dir), 0o600),
	)

	if v.server != nil {
		err = errors.Join(err, startServer(v.server(dir)))
	}

	for name, value := range v.env {
		if value == "" {
			err = errors.Join(err, os.Unsetenv(name))
		} else {
			err = errors.Join(err, os.Setenv(name, value))
		}
	}

	return stop, err
}

// startServer leaves the program to end with this process.
func startServer(command []string, ready string) error {
	server := exec.Command(command[0], command[1:]...)
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}

	// Weston would take an empty one for a compositor to nest in.
	if err := os.Unsetenv("WAYLAND_DISPLAY"); err != nil {
		return err
	}

	output, err := server.StdoutPipe()
	if err != nil {
		return err
	}

	server.Stderr = server.Stdout

	if err := server.Start(); err != nil {
		return err
	}

	var said []string

	for lines := bufio.NewScanner(output); lines.Scan(); {
		if said = append(said, lines.Text()); strings.Contains(lines.Text(), ready) {
			go func() { _, _ = io.Copy(io.Discard, output) }()

			return nil
		}
	}

	return fmt.Errorf("%s ended: %s", command[0], strings.Join(said, "\n"))
}
