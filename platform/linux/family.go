//go:build linux && cgo

package linux

import (
	_ "embed"
	"net/http"
	"strings"

	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

// family is a view with all the pop-ups that descend from it. The engine gives them one set of
// scripts and filters, and one channel on which messages name no view. So once there is a pop-up, each
// new document is asked to make a request, which does name its view, with the secret that is its id.
type family struct {
	// only is the view, until there has been a pop-up.
	only *view
	// open counts the views that have not been closed.
	open int
	// frames are the documents of them all.
	frames webkit.Frames
	// fences are the origins that no main frame can go to.
	fences map[string]bool
	// forms says of each address that a form was submitted to whether they were all bound for subframes.
	forms map[string]bool
}

// maxForms is the most addresses that forms holds.
const maxForms = 1000

//go:embed forms.js
var formsScript string

func newFamily(first *view) *family {
	return &family{only: first, open: 1, frames: webkit.Frames{}, fences: map[string]bool{}, forms: map[string]bool{}}
}

// leave takes a view that is closing out of the family.
func (fam *family) leave(v *view) {
	fam.frames.Detach(v.port)

	if fam.open--; fam.open == 0 {
		// The filters are kept, and must not keep the rest.
		fam.frames.Dismiss()
		v.web.RemoveScripts()

		fam.only = nil

		clear(fam.forms)
	}
}

// receive hears from port.js and forms.js. Only the isolated world can send to it.
func (fam *family) receive(message string, reply func(string)) {
	if fam.open == 0 {
		reply("ignored")

		return
	}

	if form, ok := strings.CutPrefix(message, "form "); ok {
		target, url, _ := strings.Cut(form, " ")

		fam.noteForm(withoutFragment(url), target == "frame")
		reply("")

		return
	}

	var from *webkit.Port
	if fam.only != nil {
		from = fam.only.port
	}

	fam.frames.Receive(from, message, reply)
}

func (fam *family) noteForm(url string, subframe bool) {
	if len(fam.forms) >= maxForms {
		clear(fam.forms)
	}

	others, known := fam.forms[url]
	fam.forms[url] = subframe && (others || !known)
}

func (h *host) answerRollCall(request native.SchemeRequest) {
	if v := h.views[request.View]; v != nil {
		v.family.frames.RollCall(v.port, request.URL)
	}

	request.Finish(http.StatusOK, http.Header{"Content-Type": {"text/plain"}}, nil)
}
