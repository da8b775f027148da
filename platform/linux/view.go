//go:build linux && cgo

package linux

import (
	"strings"
	"time"

	"codeg/core/engine"
	"codeg/platform/desktop"
	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

// hungAfter is how long a closing page has to answer.
const hungAfter = 2 * time.Second

// view implements engine.View, engine.Finder and engine.Inspector.
type view struct {
	webkit.View

	host    *host
	profile *profile
	spec    engine.ViewSpec
	web     native.View
	// popup says that a page opened it.
	popup bool

	loading
	holding
	placing
	driving

	family *family
	port   *webkit.Port
	// counts wait for the results of Find, in order.
	counts   []func(int, error)
	finding  bool
	requests uint64
}

func (p *profile) NewView(spec engine.ViewSpec, delegate engine.Delegate) engine.View {
	v := p.blankView(spec)
	v.Delegate, v.family = delegate, newFamily(v)

	p.host.Do(func() {
		if p.Err != nil {
			delegate.Report(engine.Crashed{Reason: p.Err.Error()})

			return
		}

		v.open(native.View{})
	})

	return v
}

// blankView is safe on any goroutine.
func (p *profile) blankView(spec engine.ViewSpec) *view {
	v := &view{
		View:    webkit.NewView(&p.host.Queue),
		host:    p.host,
		profile: p,
		spec:    spec,
		held:    desktop.Pending{},
		layout:  webkit.NewLayout(spec.Size), scale: 1,
	}

	v.unstarted = map[string]bool{}
	v.load.Report = v.Report
	v.port = &webkit.Port{Queue: &p.host.Queue, Report: v.Report, Open: func() bool { return v.Alive && !v.load.Failed }}

	return v
}

func (v *view) open(opener native.View) {
	v.web = v.host.newWebView(v.profile.context, opener, v.spec.Inspectable)
	v.Alive = true
	v.host.views[v.web] = v

	if !v.popup {
		v.web.Filters().Set(webkit.SiteFilter, v.host.network.filter)
		v.profile.filters = append(v.profile.filters, v.web.Filters().Keep())
		v.openPort()
	}

	v.watchLoads()
	v.watchPolicy()
	v.watchQuestions()
	v.watchRequests()
	v.watchFocus()
	v.watchPlace()
	v.watchFind()
	v.watchInspector()
	v.web.On("notify::favicon", v.reportIcon)
	v.web.On("close", func() { v.Report(engine.CloseRequested{}) })

	v.place()
}

func (v *view) Close() {
	v.Do(func() {
		alone := v.family.only == v

		v.retire()

		if !alone || v.load.Address == "" {
			v.destroy()

			return
		}

		// A page that answers is left to unload. The engine would let a hung one spin for ten more seconds.
		last := desktop.Pending{}
		claim := last.Add(func() {
			v.web.Terminate()
			v.destroy()
		})

		time.AfterFunc(hungAfter, func() { v.host.Do(last.DropAll) })

		v.web.Call(webkit.World, "", func(string, error) {
			if claim() {
				v.host.Do(v.destroy)
			}
		})
	})
}

// retire ends all that the core can see of the view.
func (v *view) retire() {
	v.Alive = false

	v.dismissLineup()
	v.held.DropAll()
	v.Questions.DropAll()
	v.Calls.DropAll()
	v.family.leave(v)
	v.leave()
	v.restoreInputMethod()

	if v.window != nil {
		v.window.Shown, v.window = nil, nil
	}

	delete(v.host.views, v.web)
}

// linger keeps a process busy while the engine lets go of it. One that hears of its last page's end any sooner asks
// whether it may quit, and if that question crosses the engine's goodbye, the engine keeps a thread and a descriptor for good.
const linger = "for (const end = performance.now() + 25; performance.now() < end; );"

// destroy must not run inside one of the view's own signals.
func (v *view) destroy() {
	v.Questions.DropAll()

	// Its opener or pop-ups share the process, but are just as hung.
	if !v.web.Responsive() {
		v.web.Terminate()
	} else if v.family.open == 0 && v.load.Address != "" {
		v.web.Call(webkit.World, linger, func(string, error) {})
	}

	v.web.Destroy()
}

func (v *view) watchRequests() {
	v.web.OnRequest(func(method, url string) func(native.Response, string) {
		if v.load.StandingIn() || strings.HasPrefix(url, webkit.RollCallScheme+":") {
			return func(native.Response, string) {}
		}

		v.requests++
		id := v.requests

		main := v.announce(url)
		if v.started(url, main); !main {
			v.restoreIdentity(url)
		}

		v.Report(engine.RequestStarted{ID: id, Method: method, URL: url})

		return func(response native.Response, failure string) {
			mediaType, size := response.Content()

			v.Report(engine.RequestEnded{ID: id, Status: response.Status(), Type: mediaType, Size: size, Failure: failure})
		}
	})
}
