//go:build linux && cgo

package linux

import (
	"codeg/core/engine"
	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

// expectation is a navigation that is known to be the main frame's, before the engine asks about it.
type expectation struct {
	url string
	// requested marks a Go, and decided one that the core has allowed already.
	requested, decided bool
}

func (v *view) watchPolicy() {
	v.web.OnNavigation(v.decide)
	v.web.OnCreate(v.openPopup)

	// The engine's own item would make a pop-up of the link, of which a page may have only a few.
	v.web.ReplaceNewWindowItem("Open Link in New _Tab", func(url string) {
		if v.Alive && v.admits() {
			v.Delegate.Decide(engine.Navigation{URL: url, NewTab: true})
		}
	})
	v.web.OnResponse(func(response native.Response, main, showable bool) bool {
		if main {
			v.load.Status = response.Status()
			v.nextMute = mutesDialogs(response.Header())
		}

		// Left alone, the engine drops what it cannot show.
		const noContent, resetContent = 204, 205

		return !showable && response.Status() != noContent && response.Status() != resetContent
	})
}

// decide puts a navigation to the core. The engine does not say which frame's it is.
func (v *view) decide(action native.Action, answer func(allow bool)) {
	if !v.Alive {
		answer(false)

		return
	}

	nav := engine.Navigation{URL: action.URL, Redirect: action.Redirect, NewTab: action.Aside && !action.Redirect}
	proceed := v.proceeding(action, answer)

	switch expected := v.expect; {
	case !action.Redirect && action.URL == expected.url:
		v.expect = expectation{}

		// A pop-up's own first navigation must not ask for yet another tab.
		nav.Requested, nav.NewTab = expected.requested, false

		if expected.decided {
			proceed(true)
		} else {
			v.decideMain(nav, proceed)
		}
	case action.Redirect && v.load.Phase == webkit.Provisional && action.URL == v.web.URL():
		// Only the main frame's redirects change the view's address.
		v.decideMain(nav, proceed)
	case action.Redirect:
		nav.Subframe = true
		answer(v.Delegate.Decide(nav) != engine.Refuse)
	default:
		if verdict := v.Delegate.Decide(nav); verdict == engine.Hold {
			v.holdIfMain(action, answer)
		} else {
			proceed(verdict == engine.Allow)
		}
	}
}

// proceeding returns the function that carries out the core's last word on a navigation.
func (v *view) proceeding(action native.Action, answer func(allow bool)) func(allow bool) {
	finish := func(allow bool) {
		if allow {
			v.release(action.URL)
		}

		answer(allow)
	}

	return func(allow bool) {
		// A redirect raises no dialog.
		if allow && !action.Redirect {
			v.join(&turn{Action: action, answer: finish})
		} else {
			finish(allow)
		}
	}
}

// decideMain puts a navigation of the main frame to the core, and calls proceed once, now or later.
func (v *view) decideMain(nav engine.Navigation, proceed func(allow bool)) {
	if verdict := v.Delegate.Decide(nav); verdict == engine.Hold {
		v.hold(nav.URL, proceed)
	} else {
		proceed(verdict == engine.Allow)
	}
}

// identify gives the view the user agent for an address. The engine has one for all its frames.
func (v *view) identify(url string) {
	if !v.Alive {
		return
	}

	if agent := v.Delegate.UserAgent(url); agent != v.agent {
		v.agent, v.agentFor = agent, url
		v.web.SetUserAgent(agent)
	}
}

// restoreIdentity takes back the user agent of an address that has turned out to be a subframe's.
func (v *view) restoreIdentity(url string) {
	if url == v.agentFor && v.load.Phase != webkit.Provisional {
		v.identify(v.load.Address)
	}
}

// openPopup is the only place to refuse window.open, which skips the navigation policy.
func (v *view) openPopup(action native.Action) native.View {
	if !v.Alive {
		return native.View{}
	}

	adopt := v.Delegate.OpenPopup(engine.Popup{
		URL: action.URL, Gesture: action.Gesture, Background: action.Aside, Link: action.Link,
	})
	if adopt == nil {
		return native.View{}
	}

	popup := v.profile.blankView(v.spec)
	popup.popup, popup.layout.Room, popup.expect = true, v.layout.Room, expectation{url: action.URL}
	popup.mute, popup.handedDown = true, true
	popup.family, v.family.only = v.family, nil
	v.family.open++
	popup.Delegate = adopt(popup)
	popup.open(v.web)

	return popup.web
}
