//go:build linux && cgo

package linux

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"codeg/platform/linux/native"
)

const (
	runtimeVariable = "XDG_RUNTIME_DIR"
	busVariable     = "DBUS_SESSION_BUS_ADDRESS"
	noBus           = "disabled:"
	voiceLibrary    = "libflite_cmu_time_awb.so.1"
)

// Check names the engine, and says why its sandbox cannot work here, if it cannot. It needs no display.
func Check() (engine string, err error) {
	// The engine aborts the whole program when either of these is missing.
	for _, program := range []string{"bwrap", "xdg-dbus-proxy"} {
		if _, err := exec.LookPath(program); err != nil {
			return engineName(), fmt.Errorf("the page sandbox needs %s: %w", program, err)
		}
	}

	trial := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "true")
	if said, err := trial.CombinedOutput(); err != nil {
		return engineName(), errors.Join(fmt.Errorf("the page sandbox cannot start: %s", bytes.TrimSpace(said)), err)
	}

	return engineName(), nil
}

func prepareEnvironment() (cleanUp func(), err error) {
	cleanUp = func() {}
	env := environmentFor(os.DirFS("/"), os.Getenv, "/run/user/"+strconv.Itoa(os.Getuid()))

	if os.Getenv(runtimeVariable) == "" && env[runtimeVariable] == "" {
		dir, err := privateRuntimeDir()
		if err != nil {
			return nil, fmt.Errorf("make a folder for the sandbox's sockets: %w", err)
		}

		env[runtimeVariable], cleanUp = dir, func() { _ = os.RemoveAll(dir) } // A leftover does no harm.
	}

	for name, value := range env {
		// Other programs need the session's two to find the desktop.
		native.SetDefaultEnv(name, value, name != runtimeVariable && name != busVariable)
	}

	return cleanUp, nil
}

// privateRuntimeDir stands in for a session's. The engine would otherwise put its sockets under the
// home folder, and abort where that makes a path too long for one; hence not TMPDIR either.
func privateRuntimeDir() (string, error) {
	dir, err := os.MkdirTemp("/tmp", "codeg-run-")
	if err != nil {
		return "", err
	}

	// GLib tries this dead socket instead of launching a bus. Naming a dead bus in the
	// environment would do that too, but the engine would then start a proxy to it for every page.
	return dir, syscall.Mknod(filepath.Join(dir, "bus"), syscall.S_IFSOCK|0o600, 0)
}

// environmentFor chooses the engine's defaults for a machine. What the user has set comes first.
func environmentFor(root fs.FS, getenv func(string) string, usualRuntimeDir string) map[string]string {
	has := func(pattern string) bool {
		matches, _ := fs.Glob(root, pattern) // Only a bad pattern fails.

		return len(matches) > 0
	}

	// Frames that come as GPU buffers need a GL context, which an offscreen window cannot give:
	// the engine would abort when a hidden tab is driven. The GPU still does the compositing.
	env := map[string]string{"WEBKIT_DMABUF_RENDERER_FORCE_SHM": "1"}

	switch {
	case has("sys/module/nvidia"):
		// With this driver the DMA-BUF renderer leaves the window blank.
		env["WEBKIT_DISABLE_DMABUF_RENDERER"] = "1"
	case has("dev/dri/renderD*"), has("dev/dxg"):
	case getenv("WEBKIT_DISABLE_COMPOSITING_MODE") != "0" && getenv("WEBKIT_FORCE_COMPOSITING_MODE") == "":
		// Software GL is slower than none, and merely probing for a device loads LLVM into this process.
		env["WEBKIT_WEB_RENDER_DEVICE_FILE"] = os.DevNull
		env["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"
		env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
		env["WEBKIT_DISABLE_DMABUF_RENDERER"] = "1"
		env["GDK_GL"] = "disable"
	}

	// Half of the symbols that each of the engine's processes looks up as it starts are this voice's own.
	// At the head of the search order, it spares each of them 20 ms.
	if maps, _ := fs.ReadFile(root, "proc/self/maps"); bytes.Contains(maps, []byte("/"+voiceLibrary)) {
		env["LD_PRELOAD"] = voiceLibrary
	}

	// Programs that start this one often strip its environment.
	runtime, bus := getenv(runtimeVariable), getenv(busVariable)
	if runtime == "" && has(filepath.Join(".", usualRuntimeDir)) {
		runtime, env[runtimeVariable] = usualRuntimeDir, usualRuntimeDir
	}

	if bus == "" && runtime != "" {
		// Told of no bus, GLib would launch one, wait for it and leave it behind.
		bus = noBus
		if has(filepath.Join(".", runtime, "bus")) {
			bus = "unix:path=" + filepath.Join(runtime, "bus")
		}

		env[busVariable] = bus
	}

	// The accessibility bus is found through the session's. Without either, each page would try in vain.
	if (bus == "" || bus == noBus) && getenv("AT_SPI_BUS_ADDRESS") == "" {
		env["NO_AT_BRIDGE"], env["WEBKIT_A11Y_BUS_ADDRESS"] = "1", ""
	}

	return env
}
