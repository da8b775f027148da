//go:build linux && cgo

package linux

import (
	"codeg/core/engine"
	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

// loading is a view's part in navigation.
type loading struct {
	load webkit.Load
	// blank says that there is no document worth showing.
	blank bool
	retry retry
}

func (v *view) Load(url string) {
	v.navigate(func() {
		// The engine connects to the host as soon as it is given the address, so the core is asked first.
		v.decideMain(engine.Navigation{URL: native.Canonical(url), Requested: true}, func(allow bool) {
			if allow {
				v.loadDecided(url)
			}
		})
	})
}

func (v *view) loadDecided(url string) {
	v.expect = expectation{url: native.Canonical(url), decided: true}
	v.retry = retry{url: v.expect.url}
	v.identify(v.expect.url)
	v.web.Load(url)
}

func (v *view) Go(step engine.Step) {
	v.navigate(func() {
		offset := map[engine.Step]int{engine.Back: -1, engine.Forward: 1}[step]

		entry, ok := v.web.Entry(offset)
		if !ok {
			return
		}

		v.expect = expectation{url: entry, requested: true}

		if offset == 0 {
			v.web.Reload(step == engine.HardReload)
		} else {
			v.web.GoTo(offset)
		}
	})
}

func (v *view) Stop() {
	v.Do(func() {
		v.held.DropAll()
		v.abandonRetry()

		if !v.load.StandingIn() {
			v.web.Stop()
		}
	})
}

// navigate frees the page of whatever it is waiting on, and then runs start.
func (v *view) navigate(start func()) {
	v.Do(func() {
		v.held.DropAll()
		v.Questions.DropAll()
		v.abandonRetry()

		if v.trapped != nil {
			v.trapped.replaced = true
			v.fenceIn()
		}

		v.load.AfterStandIn(start)
	})
}

func (v *view) watchLoads() {
	v.blank = !v.popup

	v.web.OnLoad(v.loadChanged)
	v.web.OnLoadFailed(v.loadFailed)
	v.web.OnTerminated(v.crashed)
	v.web.OnHistory(v.reportHistory)
	v.web.On("notify::uri", v.addressChanged)
	v.web.On("notify::is-loading", v.addressChanged)

	v.web.On("notify::title", func() { v.Report(engine.TitleChanged{Title: v.web.Title()}) })
	v.web.On("notify::estimated-load-progress", func() {
		if !v.load.StandingIn() {
			v.Report(engine.ProgressChanged{Fraction: v.web.Progress()})
		}
	})
}

func (v *view) loadChanged(stage native.LoadStage) {
	if v.load.StandingIn() && v.standInChanged(stage) {
		return
	}

	v.retry.started = v.retry.started || stage == native.LoadStarted

	// To the core, a retry is the same navigation.
	if v.retry.waiting {
		v.retry.waiting = stage != native.LoadStarted

		return
	}

	switch stage {
	case native.LoadStarted:
		v.endLoad()
		v.held.DropAll()
		v.load.Begin()
	case native.LoadCommitted:
		v.announce(v.web.URL())
		v.retry = retry{}
		v.dropDocument()
		v.setBlank(v.web.URL() == "about:blank" && !v.popup)
		v.load.Commit(v.web.URL())
		v.reportHistory()
	case native.LoadFinished:
		v.endLoad()
	}
}

// announce reports a load that has started, unless that has been done. When a page starts one,
// the engine does not say where to; the first to know is its request, or its end if it makes none.
func (v *view) announce(url string) bool {
	if !v.load.Announce(url) {
		return false
	}

	v.stopEscaped(url)

	return true
}

// endLoad reports the end of whatever navigation is under way.
func (v *view) endLoad() {
	v.announce(v.web.URL())

	if v.load.Phase == webkit.Provisional {
		v.identify(v.load.Address)
	}

	v.load.End()
}

// dropDocument ends all that belonged to the document that has gone.
func (v *view) dropDocument() {
	v.family.frames.Detach(v.port)
	v.Calls.DropAll()
	v.Questions.DropAll()
	v.resetHold()
}

// addressChanged reports a move within the document. The view's address also changes for a
// navigation that has only been asked for, which is when it counts as loading.
func (v *view) addressChanged() {
	now, phase := v.web.URL(), v.load.Phase

	if asked := phase == webkit.Idle && v.web.Loading() || phase == webkit.Committed && now == v.expect.url; !asked {
		v.load.Move(now)
	}
}

func (v *view) reportHistory() {
	_, back := v.web.Entry(-1)
	_, forward := v.web.Entry(1)

	v.load.SetHistory(back, forward)
}

func (v *view) crashed(outOfMemory bool) {
	reason := "the page's process ended"
	if outOfMemory {
		reason = "the page ran out of memory"
	}

	v.load.EndStandIn(v.Do)
	v.abandonRetry()
	v.endLoad()
	v.dropDocument()
	v.setBlank(true)
	v.Report(engine.Crashed{Reason: reason})
}
