//go:build linux && cgo

package linux

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"regexp"

	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

// raiseFence keeps the main frame from an origin, and leaves the subframes free. That takes
// a moment, after which it asks whether the fence is still wanted.
func (v *view) raiseFence(origin string, wanted func() bool, done func(raised bool)) {
	if v.family.fences[origin] {
		done(true)

		return
	}

	where := webkit.Trigger{URL: "^" + regexp.QuoteMeta(origin), Types: []string{"document"}, Contexts: []string{"top-frame"}}
	rules := webkit.Rules{{Trigger: where, Action: webkit.Block}}

	webkit.Compile(native.CompileFilter, fenceName(origin), rules, func(filter native.Filter, err error) {
		defer filter.Release()

		if err != nil {
			slog.Warn("refused a navigation that could not be held", "err", err)
		}

		raised := err == nil && wanted()
		if raised {
			v.family.fences[origin] = true
			v.web.Filters().Set(fenceName(origin), filter)
		}

		done(raised)
	})
}

func (v *view) lowerFence(origin string) {
	if v.family.fences[origin] {
		delete(v.family.fences, origin)
		v.web.Filters().Set(fenceName(origin), native.Filter{})
	}
}

var originPrefix = regexp.MustCompile(`^[^:]*:(//[^/]*/)?`)

// originOf is a parsed address up to the start of its path.
func originOf(url string) string { return originPrefix.FindString(url) }

// fenceName also names a file, so it must be short.
func fenceName(origin string) string { return fmt.Sprintf("fence-%x", sha256.Sum256([]byte(origin))) }
