//go:build windows

package windows

import (
	"errors"
	"fmt"

	"codeg/core/engine"
	"codeg/platform/cdp"
	"codeg/platform/desktop"
	"codeg/platform/windows/com"
	"codeg/platform/windows/webview2"
)

var errBrowserGone = errors.New("WebView2's browser process has ended")

// view implements engine.View, Finder and Inspector: a cdp.View, and what the protocol cannot do.
type view struct {
	*cdp.View

	host     *host
	spec     engine.ViewSpec
	delegate engine.Delegate
	// profile is nil for a document.
	profile   *profile
	surface   *surface
	transport *transport
	// attached says that the cdp.View has its page.
	attached bool

	placing
	// guarded drops the person's input. automated says that the last input came from Send.
	guarded, automated bool
	// intercepting says that the protocol is sure to pause each request for a document.
	intercepting bool
	// ofDocument is what is open until the document goes, and ofPage what may be until the page does.
	ofDocument, ofPage desktop.Pending
	downloads          map[*download]bool
}

var (
	_ engine.Finder    = (*view)(nil)
	_ engine.Inspector = (*view)(nil)
)

// newView can be called from anywhere.
func (h *host) newView(p *profile, spec engine.ViewSpec) *view {
	f := h.newSurface()
	spec.Scripts.Page = cdp.LocalWorkersOnly + spec.Scripts.Page

	return &view{
		// With no size, the protocol leaves the page that of its controller.
		View: cdp.NewView(h.do, engine.ViewSpec{Scripts: spec.Scripts}),
		host: h, spec: spec, profile: p, surface: f, transport: newTransport(f),
		placing: newPlacing(spec.Size), intercepting: true,
		ofDocument: desktop.Pending{}, ofPage: desktop.Pending{}, downloads: map[*download]bool{},
	}
}

// open makes the page, with the handlers of setUp, and attaches it.
func (v *view) open(e *environment, profile string, setUp func(s *com.Scope)) {
	if v.Closed() {
		return
	}

	v.host.views[v] = true

	v.surface.open(e, profile, func(s *com.Scope) {
		settings := webview2.Settings.Get(s, v.surface.web)

		webview2.DevTools.Set(s, settings, v.spec.Inspectable)
		v.watchLife(s)
		v.watchPlace(s)
		v.watchPerson(s)
		v.watchDialogs(s)
		setUp(s)
	}, func(err error) {
		if err != nil {
			v.fail(err)

			return
		}

		v.identify()
	})

	v.place()
}

func (v *view) identify() {
	v.transport.session().Ask("Browser.getVersion", nil, func(browser struct{ UserAgent string }, versionErr error) {
		v.transport.identify(func(id string, err error) {
			if err = errors.Join(versionErr, err); err != nil {
				v.fail(err)

				return
			}

			v.Attach(cdp.Page{
				Transport: v.transport, ID: id, Delegate: relay{v.delegate, v}, UserAgent: browser.UserAgent,
				Network: v.network(), Release: v.release,
			})

			v.attached = true
		})
	})
}

func (v *view) watchLife(s *com.Scope) {
	// A page whose events do not all arrive could not be held to the core's decisions.
	v.transport.lost = v.fail

	crashed := v.transport.replace("Inspector.targetCrashed")

	v.surface.onFailure(s, func(browser bool) {
		if browser {
			v.fail(errBrowserGone)
		} else {
			crashed(cdp.Params{})
		}
	})

	webview2.CloseRequested.On(s, v.surface.web, func(*com.Scope, com.Object) {
		v.surface.do(func() { v.Report(engine.CloseRequested{}) })
	})
}

// relay is the delegate as the cdp.View sees it. It adds what only a desktop can offer.
type relay struct {
	engine.Delegate

	view *view
}

func (r relay) Decide(nav engine.Navigation) engine.Verdict {
	if p := r.view.profile; p != nil {
		p.visits.Note(nav.URL)
	}

	return r.Delegate.Decide(nav)
}

func (r relay) Report(event engine.Event) {
	v := r.view

	switch e := event.(type) {
	case engine.Committed:
		v.intercepting = true
		v.leaveDocument(false)
	case engine.Crashed:
		v.leaveDocument(true)
	case engine.LoadFailed:
		v.leaveDocument(true)

		if e.Kind == engine.NotSecure && v.profile != nil {
			e.Trust = v.profile.trust(e)
		}

		event = e
	case engine.FileChooser:
		e.AskPerson = func() { v.Do(func() { v.showFileChooser(e) }) }
		event = e
	}

	r.Delegate.Report(event)
}

func (v *view) leaveDocument(blank bool) {
	v.ofDocument.DropAll()
	v.blank, v.fullScreen = blank, false
	v.place()
}

// fail ends a view whose page could not be made, or has gone for good.
func (v *view) fail(reason error) {
	v.End(v.delegate, fmt.Errorf("the page is lost: %w", reason))
	v.destroy()
}

func (v *view) Close() {
	v.View.Close()
	v.host.do(v.release)
}

// release ends the page. The runtime tells of a download only while its web view is open,
// so that is kept, on a blank page, until the last one has ended.
func (v *view) release() {
	v.guarded, v.driven = false, false
	v.leaveWindow()

	if len(v.downloads) == 0 {
		v.destroy()

		return
	}

	v.leaveDocument(true)
	v.ofPage.DropAll()
	attempt("empty a view", func(s *com.Scope) { webview2.Navigate.Call(s, v.surface.web, "about:blank") })
}

func (v *view) destroy() {
	delete(v.host.views, v)

	// Whatever is still asked of it is answered with ErrClosed.
	v.View.Close()
	v.leaveWindow()

	for d := range v.downloads {
		d.stop(engine.ErrClosed)
	}

	v.ofDocument.DropAll()
	v.ofPage.DropAll()
	v.transport.close()
}
