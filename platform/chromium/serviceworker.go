package chromium

import (
	_ "embed"

	"codeg/platform/cdp"
)

var (
	//go:embed serviceworker.js
	workerPrelude string
	//go:embed preload.js
	noPreloads string
)

// paused is the event Debugger.paused.
type paused struct {
	Reason     string
	CallFrames []struct{ CallFrameID string }
}

// superviseWorker starts a service worker so that it answers only the navigations that are allowed.
// The others go on towards the network, where they are held or refused like any other.
func (b *browser) superviseWorker(s cdp.Session) {
	start := func() {
		s.Tell("Debugger.enable", cdp.Params{"maxScriptsCacheSize": 0})
		s.Tell("Runtime.evaluate", cdp.Params{"expression": workerPrelude})
		s.Tell("Debugger.setInstrumentationBreakpoint", cdp.Params{"instrumentation": "beforeScriptExecution"})
		s.Tell("Runtime.runIfWaitingForDebugger", nil)
	}

	// A worker that has been stopped keeps its session, and waits again when it next starts.
	cdp.On(s.Transport, "Inspector.targetReloadedAfterCrash", func(cdp.Session, struct{}) { start() })

	cdp.On(s.Transport, "Debugger.paused", func(_ cdp.Session, e paused) {
		switch {
		case e.Reason == "instrumentation":
			// When the prelude runs, the worker does not yet have the interface that this changes.
			s.Tell("Runtime.evaluate", cdp.Params{"expression": noPreloads, "disableBreaks": true})
			s.Tell("Debugger.resume", nil)
		case len(e.CallFrames) > 0:
			b.screenNavigation(s, e.CallFrames[0].CallFrameID)
		}
	})

	start()
}

// screenNavigation resumes a worker that has stopped, in the prelude or at a debugger statement of its own.
func (b *browser) screenNavigation(s cdp.Session, frame string) {
	evaluate := func(expression string) cdp.Params {
		return cdp.Params{"callFrameId": frame, "expression": expression, "returnByValue": true, "silent": true}
	}

	type request struct{ URL, Destination string }

	s.Ask("Debugger.evaluateOnCallFrame", evaluate("({url: fetching.request.url, destination: fetching.request.destination})"),
		func(found struct{ Result struct{ Value request } }, _ error) {
			r := found.Result.Value
			if r.URL != "" && (b.host.filters.Blocks(r.URL) || r.Destination == "document" && !b.allowsPage(r.URL)) {
				s.Tell("Debugger.evaluateOnCallFrame", evaluate("fetching.stopImmediatePropagation()"))
			}

			s.Tell("Debugger.resume", nil)
		})
}

// allowsPage says whether a page is on its way to an address, and all that are may go.
// The worker cannot say whose the request is.
func (b *browser) allowsPage(url string) (some bool) {
	for _, p := range b.pages {
		bound, allowed := p.view.Heading(url)
		if bound && !allowed {
			return false
		}

		some = some || bound
	}

	return some
}
