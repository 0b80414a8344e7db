package hooklist

import (
	"encoding/json"
	"io"

	"github.com/hooktui/hooktui/replay"
)

type listedJSON struct {
	Name     string        `json:"name"`
	Kind     string        `json:"kind"`
	Events   []string      `json:"events"`
	Source   string        `json:"source"`
	Summary  string        `json:"summary,omitempty"`
	Status   string        `json:"status"`
	Problems []problemJSON `json:"problems,omitempty"`
}

type problemJSON struct {
	Status string `json:"status"`
	Source string `json:"source"`
	Cause  string `json:"cause"`
	Fix    string `json:"fix,omitempty"`
}

// JSON writes the listing as one object.
func JSON(w io.Writer, l Listing) error {
	problems := func(all []replay.Problem) (out []problemJSON) {
		for _, p := range all {
			out = append(out, problemJSON{health(p), p.Source.String(), p.Cause, p.Fix})
		}
		return out
	}
	hooks := []listedJSON{}
	for _, listed := range l.hooks {
		h := listed.Hook
		hooks = append(hooks, listedJSON{
			h.Name, h.Kind, append([]string{}, h.Events...), h.Source.String(), h.Summary, health(listed.Problems...), problems(listed.Problems),
		})
	}
	dead, doubtful := l.Tally()
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Hooks      []listedJSON  `json:"hooks"`
		Problems   []problemJSON `json:"problems,omitempty"`
		NotLoaded  []NotLoaded   `json:"not_loaded,omitempty"`
		Unrecorded []string      `json:"unrecorded_events,omitempty"`
		Notes      []string      `json:"notes,omitempty"`
		Dead       int           `json:"dead"`
		Doubtful   int           `json:"doubtful"`
	}{hooks, problems(l.Problems), l.NotLoaded, l.unrecorded, l.notes, dead, doubtful})
}
