//go:build linux && cgo

package linux

import (
	"net/http"
	"slices"
	"strings"

	"codeg/core/engine"
	"codeg/platform/desktop"
	"codeg/platform/linux/native"
)

// holding is a view's part in holding the main frame's navigations and no others. The engine does not
// say whose a first request is, and by the time that a load starts the request has left. So one is let
// through into a trap that only the main frame springs:
//
//   - The top document is armed to object to being unloaded. The dialog that this raises is what is
//     held, and the navigation goes on from it whole.
//   - Where it cannot object, being sandboxed, rewritten or without a body, a fence stops the navigation,
//     which is made again if it is allowed. A fence is a content filter on top-level documents.
//
// The two cannot be combined: a page that waits on a dialog does not hear that its fence has gone.
type holding struct {
	lineup

	expect expectation
	held   desktop.Pending

	// armed says that a document has been. It stays so in the back-forward cache, so this is never reset.
	armed bool
	// mute says that the document cannot be relied on for a dialog, and nextMute that the next one's policy forbids them.
	mute, nextMute bool
	// handedDown says that the next document may be given a pop-up's first window, where its opener can listen ahead of us.
	handedDown bool

	// fenced were let go towards a fence, and have not run into it.
	fenced []native.Action

	// agent is the user agent in force, chosen for the address agentFor.
	agent, agentFor string
}

// hold reports a navigation of the main frame, in place of any that was held before.
func (v *view) hold(url string, proceed func(allow bool)) {
	v.held.DropAll()

	settle := v.held.Question(&v.host.Queue, func() { proceed(false) })

	v.Report(engine.Held{URL: url, Resume: func(allow bool) { settle(func() { proceed(allow) }) }})
}

// holdIfMain lets a navigation go if it is a subframe's, and otherwise holds it for the core.
func (v *view) holdIfMain(action native.Action, answer func(allow bool)) {
	if v.mute || mayBlockPage(action) {
		v.holdWithoutDialog(action, answer)
	} else {
		v.join(&turn{Action: action, doubted: true, answer: answer})
	}
}

func (v *view) holdWithoutDialog(action native.Action, answer func(allow bool)) {
	// A fence loses form data, so the decision itself is held unless the form is known to be bound for a subframe.
	if action.Method == http.MethodPost && !v.family.forms[withoutFragment(action.URL)] {
		v.hold(action.URL, v.proceeding(action, answer))

		return
	}

	v.raiseFence(originOf(action.URL), func() bool { return v.Alive }, func(raised bool) {
		if raised {
			v.fenced = append(v.fenced, action)
			v.join(&turn{Action: action, answer: answer})
		} else {
			answer(false)
		}
	})
}

// acquit forgets that an address was fenced, and says whether it was.
func (v *view) acquit(url string) (last native.Action, found bool) {
	v.fenced = slices.DeleteFunc(v.fenced, func(action native.Action) bool {
		if withoutFragment(action.URL) != withoutFragment(url) {
			return false
		}

		last, found = action, true

		return true
	})

	return last, found
}

func withoutFragment(url string) string {
	url, _, _ = strings.Cut(url, "#")

	return url
}

// release lifts the traps for a navigation that the core has allowed, and gives it its identity.
func (v *view) release(url string) {
	v.lowerFence(originOf(url))
	v.acquit(url)
	v.identify(url)
}

func (v *view) resetHold() {
	v.dismissLineup()
	v.held.DropAll()
	v.mute, v.fenced = v.nextMute || v.handedDown, nil
	v.handedDown = v.handedDown && v.web.URL() == "about:blank"

	// In a larger family a fence may be another view's, and stays until its origin is allowed.
	if v.family.only != nil {
		clear(v.family.forms)

		for origin := range v.family.fences {
			v.lowerFence(origin)
		}
	}
}

// caughtByFence holds a navigation that a fence has stopped.
func (v *view) caughtByFence(url string) bool {
	if !v.family.fences[originOf(url)] {
		return false
	}

	v.endLoad()

	if action, found := v.acquit(url); found {
		v.holdStopped(action)
	}

	return true
}

// holdStopped offers to make a navigation again. One with form data cannot be made whole, so it is not.
func (v *view) holdStopped(action native.Action) {
	if action.Method != http.MethodPost {
		v.hold(action.URL, func(allow bool) {
			if allow {
				v.loadDecided(action.URL)
			}
		})
	}
}

// mutesDialogs says whether a response's content security policy takes dialogs or scripts from its document.
func mutesDialogs(header http.Header) bool {
	policies := strings.ToLower(strings.Join(header.Values("Content-Security-Policy"), ";"))

	for directive := range strings.FieldsFuncSeq(policies, func(r rune) bool { return r == ';' || r == ',' }) {
		words := strings.Fields(directive)
		if len(words) > 0 && words[0] == "sandbox" &&
			(!slices.Contains(words, "allow-modals") || !slices.Contains(words, "allow-scripts")) {
			return true
		}
	}

	return false
}
