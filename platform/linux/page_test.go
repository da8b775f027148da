//go:build linux && cgo

package linux

import (
	"context"
	"io"
	"net/http"
	"testing"

	"codeg/core/engine"
	"codeg/platform/hosttest/testnet"
)

// page is a driven view whose port echoes, for the tests and benchmarks that are Linux's own.
type page struct {
	engine.View

	tb     testing.TB
	events chan engine.Event
}

func deadline(tb testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), testnet.Patience)
	tb.Cleanup(cancel)

	return ctx
}

func openProfile(tb testing.TB, dir string) engine.Profile {
	profile := shared.OpenProfile(dir)

	tb.Cleanup(func() {
		if err := profile.Close(deadline(tb)); err != nil {
			tb.Error(err)
		}
	})

	return profile
}

func newPage(tb testing.TB, profile engine.Profile) *page {
	p := &page{tb: tb, events: make(chan engine.Event, 1000)}
	p.View = profile.NewView(engine.ViewSpec{
		Size: engine.Size{Width: 1280, Height: 800},
		Scripts: engine.Scripts{Isolated: `(port) => {
			port.onmessage = port.post;
			for (const type of ["click", "keyup"]) addEventListener(type, () => port.post(type));
		}`},
	}, p)

	return p
}

// openPage returns once the HTML has loaded.
func openPage(tb testing.TB, html string) (*page, engine.Frame) {
	tb.Helper()

	p := newPage(tb, openProfile(tb, ""))
	p.SetDriven(true)
	p.Load(testnet.NewServer(tb).Page("/", html))

	frame := next[engine.FrameAttached](p).Frame
	next[engine.LoadFinished](p)

	return p, frame
}

func (p *page) Report(event engine.Event)                              { p.events <- event }
func (*page) Decide(engine.Navigation) engine.Verdict                  { return engine.Allow }
func (*page) OpenPopup(engine.Popup) func(engine.View) engine.Delegate { return nil }
func (*page) UserAgent(string) string                                  { return "" }

// next drops events until there is one of a type.
func next[T engine.Event](p *page) T {
	p.tb.Helper()

	ctx, cancel := context.WithTimeout(context.Background(), testnet.Patience)
	defer cancel()

	for {
		select {
		case event := <-p.events:
			if wanted, ok := event.(T); ok {
				return wanted
			}
		case <-ctx.Done():
			p.tb.Fatalf("no %T came", *new(T))
		}
	}
}

func (p *page) value(expression string) string {
	p.tb.Helper()

	text, err := p.Eval(deadline(p.tb), "return String(await ("+expression+"))")
	if err != nil {
		p.tb.Fatal(err)
	}

	return text
}

// quietWindow ignores what its window reports.
type quietWindow struct{}

func (quietWindow) Message(string)              {}
func (quietWindow) Shortcut(engine.Chord)       {}
func (quietWindow) ActiveChanged(bool)          {}
func (quietWindow) BoundsChanged(engine.Bounds) {}
func (quietWindow) CloseRequested()             {}

const lightColour, darkColour = 0xeeddcc, 0x112233

func openWindow(tb testing.TB) engine.Window {
	w := shared.NewWindow(engine.WindowSpec{
		Title:  tb.Name(),
		Bounds: engine.Bounds{Size: engine.Size{Width: 1280, Height: 880}},
		Focus:  true,
		Pane:   engine.Insets{Top: 80},
		Light:  lightColour,
		Dark:   darkColour,
		UI: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "<!doctype html><input>")
		}),
	}, quietWindow{})
	tb.Cleanup(w.Close)

	return w
}
