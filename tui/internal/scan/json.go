package scan

import (
	"encoding/json"
	"io"
)

type totalsJSON struct {
	Sessions   int          `json:"sessions"`
	Events     int          `json:"events"`
	Copies     int          `json:"copied_events"`
	Unreadable []Unreadable `json:"unreadable,omitempty"`
	Hooks      []hookJSON   `json:"hooks"`
}

type hookJSON struct {
	Name           string         `json:"name"`
	Kind           string         `json:"kind"`
	Source         string         `json:"source"`
	Events         int            `json:"events"`
	Fired          int            `json:"fired"`
	Passed         int            `json:"passed"`
	Unknown        int            `json:"unknown"`
	Error          int            `json:"error"`
	Skipped        map[string]int `json:"skipped"`
	Prompts        int            `json:"prompts"`
	ClippedPrompts int            `json:"clipped_prompts"`
	Steps          []stepJSON     `json:"steps,omitempty"`
	NeverPast      *stepJSON      `json:"never_past,omitempty"`
	UnknownReasons map[string]int `json:"unknown_reasons,omitempty"`
	Verdicts       map[string]int `json:"verdicts,omitempty"`
	ClippedBlocks  map[string]int `json:"clipped_blocks,omitempty"`
	PromptChars    *sizes         `json:"prompt_chars,omitempty"`
	Tokens         int            `json:"estimated_tokens,omitempty"`
	Prefix         *prefixJSON    `json:"prefix,omitempty"`
}

type stepJSON struct {
	Step    string `json:"step"`
	Subject string `json:"subject,omitempty"`
	Skipped int    `json:"skipped"`
}

type prefixJSON struct {
	Pairs   int            `json:"pairs"`
	Same    int            `json:"same"`
	Changes map[string]int `json:"changes,omitempty"`
	Tokens  int            `json:"tokens"`
}

// WriteJSON writes the totals as one object on one line.
func (t *Totals) WriteJSON(w io.Writer) error {
	out := totalsJSON{t.Sessions, t.Events, t.Copies, t.Unreadable, []hookJSON{}}
	for _, h := range t.Hooks {
		out.Hooks = append(out.Hooks, h.json())
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}

func (h *Hook) json() hookJSON {
	out := hookJSON{
		Name: h.Name, Kind: h.Kind, Source: h.Source.String(), Events: h.total(events),
		Fired: h.total(fired), Passed: h.total(passed), Unknown: h.total(unknown), Error: h.total(failed),
		Skipped: h.breakdown(skipped), Prompts: h.total(prompts), ClippedPrompts: h.total(clipped),
		UnknownReasons: h.breakdown(unknown), Verdicts: h.breakdown(verdicts), ClippedBlocks: h.breakdown(block),
		PromptChars: h.promptChars(),
	}
	for _, k := range h.kinds(skipped) {
		out.Steps = append(out.Steps, stepJSON{k.reason, k.subject, h.counts[k].N})
	}
	if k, stuck := h.neverPast(); stuck {
		out.NeverPast = &stepJSON{k.reason, k.subject, h.counts[k].N}
	}
	if out.PromptChars != nil {
		out.Tokens = tokens(out.PromptChars.Total)
	}
	if p := h.prefix; h.hasPrefix() {
		out.Prefix = &prefixJSON{p.Pairs, p.Same, p.Changes, p.Tokens}
	}
	return out
}
