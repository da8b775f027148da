package cdp

import (
	"cmp"
	"runtime"
	"strings"
	"unicode/utf8"

	"codeg/core/engine"
)

// The protocol numbers its modifiers as engine.Modifiers does, so they are sent as they are.

// SetDriven implements engine.View.
func (v *View) SetDriven(driven bool) {
	v.Do(func() {
		if driven != v.driven {
			v.driven = driven
			v.main.Tell("Emulation.setFocusEmulationEnabled", Params{"enabled": driven})
		}
	})
}

// SetGuarded implements engine.View. It holds for Relay: a window's input does not come through
// the protocol, so a host that has windows guards the page itself.
func (v *View) SetGuarded(guarded bool) {
	v.Do(func() { v.guarded = guarded })
}

// Send implements engine.View. No event waits for the last one's acknowledgement: that would
// cost a frame for each move, and never come while a dialog is open.
func (v *View) Send(inputs ...engine.Input) {
	inputs = append([]engine.Input(nil), inputs...)

	v.Do(func() { v.dispatch(inputs) })
}

func (v *View) dispatch(inputs []engine.Input) {
	// The browser allows for its own zoom, but not for the scale of a viewport.
	scale := cmp.Or(v.pane.Scale, 1)

	for _, input := range inputs {
		switch in := input.(type) {
		case engine.Pointer:
			in.X, in.Y = in.X*scale, in.Y*scale
			v.main.Tell("Input.dispatchMouseEvent", pointerParams(in))
		case engine.Wheel:
			v.main.Tell("Input.dispatchMouseEvent",
				Params{"type": "mouseWheel", "x": in.X * scale, "y": in.Y * scale, "deltaX": in.DX, "deltaY": in.DY})
		case engine.Key:
			v.main.Tell("Input.dispatchKeyEvent", keyParams(in, runtime.GOOS))
		case engine.Text:
			v.main.Tell("Input.insertText", Params{"text": in})
		}
	}
}

func pointerParams(p engine.Pointer) Params {
	names := map[engine.Button]string{
		engine.NoButton: "none", engine.Left: "left", engine.Middle: "middle", engine.Right: "right",
	}
	masks := map[engine.Button]int{engine.Left: 1, engine.Right: 2, engine.Middle: 4}
	types := map[engine.Motion]string{
		engine.Move: "mouseMoved", engine.Down: "mousePressed", engine.Up: "mouseReleased",
	}

	params := Params{"type": types[p.Motion], "x": p.X, "y": p.Y, "button": names[p.Button], "modifiers": p.Modifiers}

	if p.Motion != engine.Move {
		params["clickCount"] = max(p.Clicks, 1)
	}

	if p.Motion != engine.Up && p.Button != engine.NoButton {
		params["buttons"] = masks[p.Button]
		params["force"] = 0.5 // What a mouse reports as its pressure while a button is down.
	}

	return params
}

func keyParams(k engine.Key, system string) Params {
	params := Params{
		"type": "keyUp", "key": k.Key, "code": k.Code, "windowsVirtualKeyCode": k.KeyCode, "modifiers": k.Modifiers,
	}

	if k.Motion == engine.Up {
		return params
	}

	params["type"] = "rawKeyDown"

	if text := typedText(k); text != "" {
		params["type"] = "keyDown"
		params["text"] = text
	}

	if command := macCommand(k); system == "darwin" && command != "" {
		params["commands"] = []string{command}
	}

	return params
}

func typedText(k engine.Key) string {
	switch {
	case k.Modifiers&^engine.Shift != 0:
		return ""
	case k.Key == "Enter":
		return "\r"
	case utf8.RuneCountInString(k.Key) == 1:
		return k.Key
	default:
		return ""
	}
}

// macCommand is the editing command that macOS, and not the browser, binds to a key.
func macCommand(k engine.Key) string {
	commands := map[engine.Chord]string{
		{Key: "a", Modifiers: engine.Meta}:                "selectAll",
		{Key: "c", Modifiers: engine.Meta}:                "copy",
		{Key: "x", Modifiers: engine.Meta}:                "cut",
		{Key: "v", Modifiers: engine.Meta}:                "paste",
		{Key: "z", Modifiers: engine.Meta}:                "undo",
		{Key: "z", Modifiers: engine.Meta | engine.Shift}: "redo",
	}

	return commands[engine.Chord{Key: strings.ToLower(k.Key), Modifiers: k.Modifiers}]
}
