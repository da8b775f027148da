// Package webkit is what the hosts on WebKitGTK and WKWebView have in common. It calls no engine.
//
// Unless a comment says otherwise, its values belong to the host's UI thread.
package webkit

import (
	"cmp"
	_ "embed"
	"strings"

	"codeg/core/engine"
	"codeg/platform/desktop"
)

const (
	// World is the isolated script world.
	World = "codeg"
	// Handler is the name of the message handler.
	Handler = "codeg"
	// RollCallScheme is that of the request by which a document shows which view it is in.
	RollCallScheme = "codeg-port"

	// UIScript gives a window's interface its channel. It runs in the page's own world.
	UIScript = `if (window === top) {
		window.codegHost = { post: (text) => void webkit.messageHandlers.codeg.postMessage(text), onmessage: null };
	}`

	// PostBody is the function body that does the work of Window.Post, given JSON as the argument "text".
	PostBody = "codegHost.onmessage?.(JSON.parse(text));"

	// A script call counts as a user gesture, which would unblock pop-ups. A timer would carry
	// the gesture along; a message does not. It is one line, so that the body's line numbers hold.
	shedGesture = `await new Promise((go) => { const { port1, port2 } = new MessageChannel(); ` +
		`port1.onmessage = () => { port1.close(); go(); }; port2.postMessage(0); }); `
)

var (
	//go:embed port.js
	portScript string
	//go:embed pageworld.js
	pageWorldScript string
)

// Sources are the programs to run at the start of every document, in World and in the page's own.
func Sources(scripts engine.Scripts) (isolated, page string) {
	start := cmp.Or(scripts.Isolated, "() => {}")

	return "(" + expression(portScript) + ")(" + expression(start) + ");",
		"(" + expression(pageWorldScript) + ")(() => {" + scripts.Page + "\n});"
}

// expression lets a file that holds one function stand between brackets.
func expression(source string) string { return strings.TrimRight(source, "; \r\n") + "\n" }

// EvalBody is the async function's body that does the work of View.Eval.
func EvalBody(body string) string { return shedGesture + body + "\n" }

// Port is a view as its documents see it.
type Port struct {
	Queue  *desktop.Queue
	Report func(engine.Event)
	// Open is false while the view's documents are to get no port.
	Open func() bool
}

// Frames are the documents that share a message handler, by id.
type Frames map[string]*frame

// frame implements engine.Frame.
type frame struct {
	among Frames
	id    string
	main  bool
	// ignored says that it is to get no port, and has not been told yet.
	ignored bool
	// port is nil until its view is known, and early is what it has posted by then.
	port  *Port
	early []string
	// outbox waits for poll, which answers the document's open question.
	outbox []string
	poll   func(string)
}

// Receive takes "kind id text" from port.js, and calls reply once, now or later. Where the engine
// does not say which view a message is from, from is nil, and a new document is asked to make a
// request on RollCallScheme.
func (fs Frames) Receive(from *Port, message string, reply func(string)) {
	kind, rest, _ := strings.Cut(message, " ")
	id, text, _ := strings.Cut(rest, " ")
	f := fs[id]

	switch {
	case kind == "attach" && from == nil:
		fs[id] = &frame{among: fs, id: id, main: text == "main"}

		reply("where")
	case kind == "attach":
		f = &frame{among: fs, id: id, main: text == "main", poll: reply}
		fs[id] = f
		f.attach(from)
	case f == nil:
		reply("detached")
	case kind == "poll" && f.ignored:
		f.poll = reply
		f.ignore()
	case kind == "poll":
		f.poll = reply
		f.flush()
	case kind == "detach":
		f.detach()
		reply("")
	default:
		f.take(text)
		reply("")
	}
}

// RollCall takes a request on RollCallScheme. A page that makes one itself gains nothing, since it knows no id.
func (fs Frames) RollCall(from *Port, url string) {
	if f := fs[strings.TrimPrefix(url, RollCallScheme+":")]; f != nil && f.port == nil {
		f.attach(from)
	}
}

// Detach ends the documents of one view.
func (fs Frames) Detach(port *Port) {
	for _, f := range fs {
		if f.port == port {
			f.detach()
		}
	}
}

// Dismiss answers every open question for good. One that is left keeps the engine's connection to its process.
func (fs Frames) Dismiss() {
	for _, f := range fs {
		f.ignore()
	}

	clear(fs)
}

func (f *frame) ignore() {
	if f.ignored = true; f.answer("ignored") {
		delete(f.among, f.id)
	}
}

func (f *frame) attach(port *Port) {
	if !port.Open() {
		f.ignore()

		return
	}

	f.port = port
	port.Report(engine.FrameAttached{Frame: f, Main: f.main})

	for _, text := range f.early {
		f.take(text)
	}

	f.early = nil
}

func (f *frame) take(text string) {
	if f.port == nil {
		f.early = append(f.early, text)
	} else {
		f.port.Report(engine.FrameMessage{Frame: f, Text: text})
	}
}

func (f *frame) Post(text string) {
	f.port.Queue.Do(func() {
		if f.among[f.id] == f {
			f.outbox = append(f.outbox, text)
			f.flush()
		}
	})
}

func (f *frame) flush() {
	if len(f.outbox) > 0 && f.answer(desktop.Literal(f.outbox)) {
		f.outbox = nil
	}
}

func (f *frame) answer(text string) bool {
	poll := f.poll
	if poll == nil {
		return false
	}

	f.poll = nil
	poll(text)

	return true
}

func (f *frame) detach() {
	delete(f.among, f.id)
	f.answer("detached")

	if f.port != nil {
		f.port.Report(engine.FrameDetached{Frame: f})
	}
}
