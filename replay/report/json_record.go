package report

import (
	"encoding/json"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

type runJSON struct {
	Command    string `json:"command,omitempty"`
	Outcome    string `json:"outcome"`
	Message    string `json:"message,omitempty"`
	Stdout     string `json:"stdout,omitempty"`
	Stderr     string `json:"stderr,omitempty"`
	ExitCode   *int   `json:"exit_code,omitempty"`
	DurationMS int64  `json:"duration_ms,omitempty"`
	TimedOut   bool   `json:"timed_out,omitempty"`
	extrasJSON
}

type extrasJSON struct {
	UpdatedInput  json.RawMessage `json:"updated_input,omitempty"`
	UpdatedOutput json.RawMessage `json:"updated_output,omitempty"`
	Context       string          `json:"context,omitempty"`
	ForPerson     string          `json:"system_message,omitempty"`
	Async         bool            `json:"async,omitempty"`
}

type deliveryJSON struct {
	Kind      string `json:"kind"`
	Command   string `json:"command,omitempty"`
	Text      string `json:"text"`
	Chars     int    `json:"chars"`
	Clipped   int    `json:"clipped"`
	Estimated bool   `json:"estimated,omitempty"`
	Whole     string `json:"whole,omitempty"`
}

func runs(recorded []sessions.HookRun) (out []runJSON) {
	for _, run := range recorded {
		out = append(out, runJSON{
			run.Command, run.Outcome, run.Message, run.Stdout, run.Stderr, run.ExitCode, run.Duration.Milliseconds(),
			run.TimedOut, extras(engine.ExtrasOf(run), run.Message),
		})
	}
	return out
}

// extras leaves out context that is the message itself.
func extras(e replay.Extras, message string) extrasJSON {
	out := extrasJSON{rawJSON(e.UpdatedInput), rawJSON(e.UpdatedOutput), e.Context, e.ForPerson, e.Late}
	if e.Context == message {
		out.Context = ""
	}
	return out
}

// rawJSON is text as a JSON value. Text that is none, as masking can leave it in a bundle, becomes a string.
func rawJSON(text string) json.RawMessage {
	if text != "" && !json.Valid([]byte(text)) {
		return rawjson.AppendQuote(nil, text)
	}
	return json.RawMessage(text)
}

func deliveries(delivered []sessions.Delivery) (out []deliveryJSON) {
	for _, d := range delivered {
		out = append(out, deliveryJSON{d.Kind, d.Command, d.Text, d.Chars, d.Clipped, d.Estimated, d.Whole})
	}
	return out
}

func effect(r *replay.Result) (effect replay.Effect, origin string) {
	switch effect, past := r.Effect(); {
	case effect == "":
		return "", ""
	case past:
		return effect, "recorded"
	default:
		return effect, "replayed"
	}
}
