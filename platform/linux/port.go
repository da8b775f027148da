//go:build linux && cgo

package linux

import (
	"context"
	"errors"

	"codeg/core/engine"
	"codeg/platform/linux/native"
	"codeg/platform/webkit"
)

func (v *view) openPort() {
	isolated, page := webkit.Sources(v.spec.Scripts)

	v.web.OnMessage(webkit.World, webkit.Handler, v.family.receive)
	v.web.AddScript(webkit.World, isolated+formsScript)
	v.web.AddScript(native.PageWorld, page)
}

func (v *view) Eval(ctx context.Context, body string) (string, error) {
	return v.Ask(ctx, func(done func(string, error)) {
		v.web.Call(native.PageWorld, webkit.EvalBody(body), func(result string, err error) {
			if failure, ok := errors.AsType[*native.Error](err); ok && failure.Domain == native.ErrScript {
				err = &engine.ScriptError{Message: failure.Message}
			}

			done(result, err)
		})
	})
}
