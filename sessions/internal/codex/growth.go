package codex

import (
	"slices"
	"sort"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// counts is the object with the tokens of one response, in a record of usage or a token count.
func (r *record) counts() rawjson.Value {
	if r.role == tokenCount {
		return r.tokens.Get("last_token_usage")
	}
	return r.tokens
}

// countsTokens is false for the records of a provider that tells no usage.
func (r *record) countsTokens() bool {
	for key, n := range r.counts().Members() {
		if (string(key) == "input_tokens" || string(key) == "output_tokens") && integer(n) > 0 {
			return true
		}
	}
	return false
}

func (t *thread) Usage(i int) (u core.Usage) {
	if role := t.lines[i].role; role != usage && role != tokenCount {
		return u
	}
	r := t.record(i)
	if r.role == usage {
		u.MessageID, u.Model = r.payload.Get("response_id").Str(), r.payload.Get("model").Str()
	} else {
		u.MessageID = string(r.tokens.Get("total_token_usage", "total_tokens"))
	}
	counts := r.counts()
	u.CacheRead, u.Output = integer(counts.Get("cached_input_tokens")), integer(counts.Get("output_tokens"))
	u.Input = integer(counts.Get("input_tokens")) - u.CacheRead
	return u
}

func (t *thread) ContextTokens(n int) int64 {
	if i := sort.SearchInts(t.resizes, n); i > 0 {
		return t.Usage(t.resizes[i-1]).Total()
	}
	return 0
}

// listSubmissions has an entry for each prompt, and one for the prompt that would follow the file.
func (t *thread) listSubmissions() (all []core.Submission) {
	for i, cut := range append(slices.Clone(t.prompts), len(t.lines)) {
		if cut < len(t.lines) && t.roleAt(cut-1) == userMessage {
			cut--
		}
		s := core.Submission{Before: core.Cut(t, cut, 0), Tokens: t.ContextTokens(cut), Earlier: i, Skills: -1}
		s.Bytes = s.Before.Offset()
		if i > 0 {
			last := all[i-1]
			s.EarlierBytes, s.EarlierTokens = last.Bytes, max(last.Tokens, last.EarlierTokens)
		}
		all = append(all, s)
	}
	return all
}

func (t *thread) Submission(n int, e *core.Event) (core.Submission, bool) {
	all, at := t.view.submissions(), sort.SearchInts(t.prompts, n)
	switch {
	case e.Name == core.UserPromptSubmit:
		s := all[at]
		s.Prompt, s.Before, s.Tokens = e.Field("prompt"), core.Cut(t, n, 0), t.ContextTokens(n)
		s.Bytes = s.Before.Offset()
		return s, true
	case at == 0:
		return core.Submission{}, false
	}
	s := all[at-1]
	s.Prompt = t.Line(t.prompts[at-1]).Text
	return s, true
}
