package cdp

import (
	_ "embed"
	"strings"

	"codeg/core/engine"
)

// LocalWorkersOnly is a page script for a host that cannot supervise service workers, which takes a session with the
// browser itself. No request is paused for a navigation that one answers, so only loopback sites may have any.
//
//go:embed localworkers.js
var LocalWorkersOnly string

// Heading says whether the main frame is on its way to an address and, if so, whether it may go on.
// It is for a host that sees a service worker about to answer, since no request is paused for that.
func (v *View) Heading(url string) (bound, allowed bool) {
	nav := v.pending
	if !v.live() || nav == nil {
		return false, false
	}

	if nav.redirect == "" {
		return sameDocument(nav.url, url), nav.verdict == engine.Allow
	}

	if !sameDocument(nav.redirect, url) {
		return false, false
	}

	if nav.early == nil {
		nav.early = new(v.page.Delegate.Decide(engine.Navigation{URL: nav.redirect, Redirect: true}))
	}

	return true, *nav.early == engine.Allow
}

func sameDocument(a, b string) bool {
	a, _, _ = strings.Cut(a, "#")
	b, _, _ = strings.Cut(b, "#")

	return a == b
}
