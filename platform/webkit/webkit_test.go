package webkit

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"codeg/core/engine"
	"codeg/platform/desktop"
)

// thread stands in for a UI thread, which the test turns by hand.
type thread struct {
	desktop.Queue

	woken chan func()
	log   []string
}

func newThread() *thread {
	th := &thread{woken: make(chan func(), 1)}
	th.Wake = func(drain func()) { th.woken <- drain }

	return th
}

func (th *thread) turn() { (<-th.woken)() }

func (th *thread) note(text string) { th.log = append(th.log, text) }

func (th *thread) report(event engine.Event) {
	th.note(strings.TrimPrefix(fmt.Sprintf("%T", event), "engine."))
}

func (th *thread) want(t *testing.T, log ...string) {
	t.Helper()

	if !slices.Equal(th.log, log) {
		t.Errorf("saw %q, want %q", th.log, log)
	}

	th.log = nil
}

func TestAFrameGetsItsMessagesWhenItAsksAndNoneOnceDetached(t *testing.T) {
	var attached engine.Frame

	th, frames := newThread(), Frames{}
	port := &Port{Queue: &th.Queue, Open: func() bool { return true }, Report: func(event engine.Event) {
		if e, ok := event.(engine.FrameAttached); ok {
			attached = e.Frame
		}

		th.report(event)
	}}

	frames.Receive(port, "attach 1 main", th.note)
	attached.Post("a")
	attached.Post("b")
	attached.Post("c")
	th.turn()
	frames.Receive(port, "poll 1 ", th.note)
	th.want(t, "FrameAttached", `["a"]`, `["b","c"]`)

	frames.Receive(port, "poll 1 ", th.note)
	frames.Detach(port)
	attached.Post("late")
	th.turn()
	frames.Receive(port, "post 1 late", th.note)
	th.want(t, "detached", "FrameDetached", "detached")

	frames.Receive(nil, "attach 2 ", th.note)
	frames.Receive(nil, "post 2 early", th.note)
	frames.RollCall(port, RollCallScheme+":guess")
	th.want(t, "where", "")
	frames.RollCall(port, RollCallScheme+":2")
	th.want(t, "FrameAttached", "FrameMessage")

	port.Open = func() bool { return false }
	frames.Receive(port, "attach 3 main", th.note)
	th.want(t, "ignored")

	frames.Receive(nil, "attach 4 ", th.note)
	frames.RollCall(port, RollCallScheme+":4")
	frames.Receive(nil, "poll 4 ", th.note)
	th.want(t, "where", "ignored")

	frames.Receive(nil, "attach 5 ", th.note)
	frames.Receive(nil, "poll 5 ", th.note)
	frames.Dismiss()
	th.want(t, "where", "ignored")
}

func TestAStandInIsSilentAndHoldsBackTheNextLoad(t *testing.T) {
	th := newThread()
	load := Load{Report: th.report}
	now := func(f func()) { f() }

	load.Begin()
	load.Announce("http://a/")
	load.Announce("http://a/")
	load.Fail("http://a/")
	load.AfterStandIn(func() { th.note("next") })
	load.Move("http://a/#moved")

	// The failed navigation ends, and then the stand-in starts.
	if !load.StandInEnds(now) || !load.StandInStarts("http://a/", now) {
		t.Error("the stand-in was not hidden")
	}

	th.want(t, "LoadStarted")
	load.StandInEnds(now)
	th.want(t, "next")

	load.Fail("http://a/")
	load.AfterStandIn(func() { th.note("next") })

	if load.StandInStarts("http://b/", now) || load.StandInEnds(now) {
		t.Error("a navigation that overtook the stand-in was hidden")
	}

	load.Begin()
	load.End()
	load.Begin()
	load.Commit("http://b/")
	load.Move("http://b/#moved")
	load.End()
	load.End()
	th.want(t, "next", "LoadStopped", "Committed", "AddressChanged", "LoadFinished")
}

func TestRulesMatchByHostPortAndPrecedence(t *testing.T) {
	rules := RulesFor([]engine.Filter{
		{Host: "exact.test", Block: true},
		{Host: "under.test", Subdomains: true, Block: true},
		{Host: "exempt.under.test"},
		{Host: "port.test", Port: 443, Block: true},
		{Port: 8081, Block: true},
	})

	for url, want := range map[string]bool{
		"http://exact.test/": true, "ws://u:p@exact.test.:81/": true, "http://inexact.test/": false,
		"http://exact.test@other.test/": false, "http://other.test/exact.test/": false,
		"http://under.test/": false, "http://a.b.under.test/": true, "http://exempt.under.test/": false,
		"https://port.test/": true, "http://port.test/": false, "http://[::1]:8081/": true,
	} {
		if got := rules.Blocks(url); got != want {
			t.Errorf("Blocks(%q) = %v", url, got)
		}
	}

	if only := OnlySchemes("data"); only.Blocks("data:,a") || !only.Blocks("http://a/data:") {
		t.Errorf("%s is wrong", only.JSON())
	}
}

func TestAFittedViewportMeasuresExactly(t *testing.T) {
	for _, want := range []image.Point{{390, 844}, {412, 915}, {1440, 900}, {1921, 1081}, {3840, 2160}, {320, 400}} {
		for _, room := range []image.Point{{700, 500}, {1280, 713}, {333, 901}} {
			layout := Layout{Room: room, Paned: true, Zoom: 2, Viewport: engine.Size{Width: want.X, Height: want.Y}}
			size, zoom := layout.Measure()
			measured := image.Pt(int(float64(size.X)/zoom), int(float64(size.Y)/zoom))

			if measured != want || size.X > room.X || size.Y > room.Y {
				t.Errorf("%v in %v is %v at zoom %v, which measures %v", want, room, size, zoom, measured)
			}
		}
	}
}

func TestAReleaseIsSeenOnlyIfAPressWas(t *testing.T) {
	presses, key := Presses{}, Control{Keycode: 1}

	for _, admitted := range [][]bool{{}, {true}, {false}, {true, false}, {false, true}} {
		for _, press := range admitted {
			presses.Press(key, press)
		}

		if got, want := presses.Release(key), len(admitted) == 0 || slices.Contains(admitted, true); got != want {
			t.Errorf("after %v the release is seen: %v", admitted, got)
		}
	}
}
