package chromium_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"codeg/core/engine"
	"codeg/platform/cdp"
	"codeg/platform/hosttest/testnet"
)

func TestLocalWorkersOnlyLeavesThemToLoopback(t *testing.T) {
	eachBrowser(t, func(t *testing.T, path string) {
		site := testnet.NewTLSServer(t)
		site.Page("/", "<iframe></iframe>")

		// Only a secure context has service workers to begin with.
		secure := filepath.Join(t.TempDir(), "browser")
		script := fmt.Sprintf("#!/bin/sh\nexec %q --ignore-certificate-errors \"$@\"\n", path)

		if err := os.WriteFile(secure, []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}

		host := start(t, secure)
		if err := setRoute(t, host, testnet.NewHTTPProxy(t, site, nil).URL); err != nil {
			t.Fatal(err)
		}

		profile := host.OpenProfile("")
		defer profile.Close(t.Context())

		for name, want := range map[string]string{"127.0.0.1": "true,true", "localhost": "true,true", "localhost.test": "false,false"} {
			b := &tab{t: t, events: make(chan engine.Event, 10_000)}
			b.view = profile.NewView(engine.ViewSpec{Scripts: engine.Scripts{Page: cdp.LocalWorkersOnly}}, b)
			b.load(site.URLOn(name, "/"))

			got := b.eval(`return isSecureContext && [window, frames[0]].map((realm) => "serviceWorker" in realm.navigator).join()`)
			if got != want {
				t.Errorf("%s has service workers: %s, want %s", name, got, want)
			}
		}
	})
}
