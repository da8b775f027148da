package cdp

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/segmentio/encoding/json"

	"codeg/core/engine"
)

// errCrashed ends the calls that a dead renderer would never answer.
var errCrashed = errors.New("the page's process is gone")

// Page is what a View drives, once the host has made it.
type Page struct {
	Transport Transport
	// ID is the page's target id, which is also its main frame's.
	ID       string
	Delegate engine.Delegate
	// Popup says that another page opened this one.
	Popup bool
	// UserAgent is the engine's own.
	UserAgent string
	Network   Network
	// Release destroys the page. It is called once, when the view is closed.
	Release func()
}

// View is an engine.View. It takes work from the moment it is made, and starts on it at Attach.
type View struct {
	queue  Queue
	spec   engine.ViewSpec
	closed atomic.Bool
	// camera is held during a capture, which borrows the page's device metrics.
	camera chan struct{}

	page Page
	main Session
	// children are the sessions of out-of-process frames and workers.
	children map[string]Session
	// backlog is work that waits until paused falls to zero.
	backlog []func()
	paused  int
	// calls are the callers waiting on the renderer.
	calls   map[*func([]byte, error)]bool
	crashed bool
	driven  bool
	// gone is why the page cannot be used any more.
	gone error

	loading
	ports
	requests
	questions
	screen
	watched
	popup *engine.Popup
}

var _ engine.View = (*View)(nil)

// NewView makes a view that has no page yet. It can be called from anywhere.
func NewView(queue Queue, spec engine.ViewSpec) *View {
	return &View{
		queue:    queue,
		spec:     spec,
		camera:   make(chan struct{}, 1),
		children: map[string]Session{},
		paused:   1,
		calls:    map[*func([]byte, error)]bool{},
		frames:   map[contextKey]*frame{}, subframes: map[string]bool{},
		inFlight:   map[string]*request{},
		challenged: map[string]bool{},
		size:       spec.Size, zoom: 1,
	}
}

// Attach gives the view its page, and lets the page run if it was waiting for a debugger.
func (v *View) Attach(page Page) {
	v.page = page
	v.main = Session{Transport: page.Transport}

	if v.closed.Load() {
		page.Release()

		return
	}

	v.watchSessions()
	v.watchLoads()
	v.watchPolicy()
	v.watchPorts()
	v.watchRequests()
	v.watchQuestions()
	v.watchPopups()
	v.watchScreencast()

	v.applyMetrics()
	v.prepare(v.main, frameTarget).Then(func(err error) {
		if err != nil && !errors.Is(err, engine.ErrClosed) {
			v.End(page.Delegate, fmt.Errorf("preparing the page: %w", err))
		}

		if !page.Popup {
			v.resume()
		}
	})

	// A pop-up does not answer until its first navigation has ended, and that may be held.
	if page.Popup {
		v.resume()
	}
}

// Replace says that the host has put other contents in the page, whose main frame has that id.
// They keep what the page was set up with.
func (v *View) Replace(id string) {
	v.loseDocument()
	v.page.ID = id
}

// End says that the page could not be made, or has gone for good. The view reports Crashed,
// or CloseRequested when reason is nil, which means that the page closed itself.
func (v *View) End(delegate engine.Delegate, reason error) {
	if v.gone != nil {
		return
	}

	v.page.Delegate = delegate
	v.loseDocument()

	if reason == nil {
		v.Report(engine.CloseRequested{})
		v.shut(engine.ErrClosed)

		return
	}

	v.Report(engine.Crashed{Reason: reason.Error(), Ended: true})
	v.shut(fmt.Errorf("%w: %w", engine.ErrClosed, reason))
}

// Close implements engine.View.
func (v *View) Close() {
	if v.closed.Swap(true) {
		return
	}

	v.queue(func() {
		v.shut(engine.ErrClosed)

		if v.page.Release != nil {
			v.page.Release()
		}
	})
}

// Closed says whether Close has been called. It can be called from anywhere.
func (v *View) Closed() bool { return v.closed.Load() }

// Report passes an event to the delegate, unless the view is closed.
func (v *View) Report(event engine.Event) {
	if v.live() {
		v.page.Delegate.Report(event)
	}
}

func (v *View) live() bool { return v.gone == nil && !v.closed.Load() }

func (v *View) shut(reason error) {
	v.gone = reason
	v.failCalls(reason)
	v.drain()
}

func (v *View) failCalls(reason error) {
	for answer := range v.calls {
		(*answer)(nil, reason)
	}

	clear(v.calls)
}

// InOrder is the Queue for work that must follow what was asked for before it.
func (v *View) InOrder(work func()) {
	v.queue(func() {
		v.backlog = append(v.backlog, work)
		v.drain()
	})
}

// Do is InOrder for work that is skipped once the view has ended. Both can be called from anywhere.
func (v *View) Do(work func()) {
	v.InOrder(func() {
		if v.live() {
			work()
		}
	})
}

func (v *View) resume() {
	v.paused--
	v.drain()
}

func (v *View) drain() {
	for len(v.backlog) > 0 && (v.paused == 0 || v.gone != nil) {
		work := v.backlog[0]
		v.backlog = v.backlog[1:]

		work()
	}
}

// call runs a command in order and waits for it. The result, which may be a whole picture,
// is decoded here so as not to hold up the queue.
func (v *View) call(ctx context.Context, method string, params Params, result any) error {
	raw, err := Await(ctx, v.InOrder, func(answer func([]byte, error)) {
		switch {
		case v.gone != nil:
			answer(nil, v.gone)
		case v.crashed:
			answer(nil, errCrashed)
		default:
			v.calls[&answer] = true
			v.main.Call(method, params, func(raw []byte, err error) {
				delete(v.calls, &answer)
				answer(raw, err)
			})
		}
	})
	if err != nil {
		return err
	}

	return json.Unmarshal(raw, result)
}

// on subscribes to an event for as long as the view lives.
func (v *View) on[T any](event string, handle func(Session, T)) {
	On(v.page.Transport, event, func(s Session, params T) {
		if v.live() {
			handle(s, params)
		}
	})
}
