//go:build linux && cgo

package linux

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"codeg/platform/linux/native"
)

// startPatience is how long a navigation that was let go may take to start.
// One that the page has cancelled never does, and the engine does not say so.
const startPatience = 250 * time.Millisecond

// lineup lets navigations go in such an order that a before-unload dialog, which names no address,
// can be about only one of them: a suspect goes alone, and the others go together.
type lineup struct {
	// trapped is the suspect whose turn it is.
	trapped *suspect
	// unstarted holds the addresses of the others, from when they are let go until their requests start.
	unstarted map[string]bool
	waiting   []*turn
	impatient *time.Timer
}

// turn is a navigation that the engine is waiting to hear about.
type turn struct {
	native.Action

	doubted bool
	answer  func(allow bool)
}

// mayBlockPage says whether a navigation could be a move to a fragment. A page runs no script while it waits
// for the decision on one.
func mayBlockPage(action native.Action) bool {
	return action.Method != http.MethodPost && strings.Contains(action.URL, "#")
}

// join puts a navigation in line, where only suspects wait for the suspects that are ahead of them.
func (v *view) join(t *turn) {
	if now := v.load.Address; mayBlockPage(t.Action) && t.URL != now && withoutFragment(t.URL) == withoutFragment(now) {
		t.answer(true)

		return
	}

	place := slices.IndexFunc(v.waiting, func(other *turn) bool { return other.doubted })
	if t.doubted || place < 0 {
		place = len(v.waiting)
	}

	v.waiting = slices.Insert(v.waiting, place, t)
	v.advance()

	// A turn that lasts this long may be waiting for a script, which waits for this decision.
	if mayBlockPage(t.Action) && slices.Contains(v.waiting, t) {
		v.after(2*startPatience, func() {
			if i := slices.Index(v.waiting, t); i >= 0 {
				v.waiting = slices.Delete(v.waiting, i, i+1)
				v.letGo(t)
			}
		})
	}
}

// advance lets go all whose turn has come.
func (v *view) advance() {
	for len(v.waiting) > 0 && v.trapped == nil && (!v.waiting[0].doubted || len(v.unstarted) == 0) {
		t := v.waiting[0]
		v.waiting = v.waiting[1:]

		if t.doubted {
			v.impatient = nil
			v.trap(t)
		} else {
			v.letGo(t)
		}
	}

	if len(v.waiting) > 0 && v.trapped == nil && v.impatient == nil {
		var mine *time.Timer

		mine = v.after(startPatience, func() {
			if v.impatient == mine {
				v.impatient = nil

				clear(v.unstarted)
				v.advance()
			}
		})
		v.impatient = mine
	}
}

// giveUpOn fences in a suspect that has not started. The page has most likely cancelled it, and may have cancelled
// those behind it too, so all that a fence can hold whole go together.
func (v *view) giveUpOn(s *suspect) {
	if !v.isLoose(s) {
		return
	}

	v.fenceIn()

	waiting := v.waiting
	v.waiting = slices.DeleteFunc(slices.Clone(waiting), (*turn).fenceable)

	for _, t := range waiting {
		if t.fenceable() {
			v.holdWithoutDialog(t.Action, t.answer)
		}
	}
}

func (t *turn) fenceable() bool { return t.doubted && t.Method != http.MethodPost }

func (v *view) letGo(t *turn) {
	if strings.HasPrefix(t.URL, "http") {
		v.unstarted[withoutFragment(t.URL)] = true
	}

	t.answer(true)
}

// started notes that a request has. One that is not the main frame's is most likely a subframe's.
func (v *view) started(url string, main bool) {
	delete(v.unstarted, withoutFragment(url))

	if !main && v.trapped.leadsTo(url) {
		v.fenceIn()
	}

	v.advance()
}

// dismissLineup refuses the navigations of a document that has gone.
func (v *view) dismissLineup() {
	waiting := v.waiting
	v.lineup = lineup{unstarted: map[string]bool{}}

	for _, t := range waiting {
		t.answer(false)
	}
}

func (v *view) after(delay time.Duration, work func()) *time.Timer {
	return time.AfterFunc(delay, func() { v.Do(work) })
}
