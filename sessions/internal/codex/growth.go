package codex

import (
	"slices"
	"sort"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (t *thread) Usage(i int) core.Usage {
	var counts rawjson.Value
	var u core.Usage
	switch role := t.lines[i].role; {
	case role == usage:
		payload := t.record(i).payload
		counts = payload.Get("usage")
		u.MessageID, u.Model = payload.Get("response_id").Str(), payload.Get("model").Str()
	case role == tokenCount && !t.metered:
		info := t.record(i).payload.Get("info")
		counts, u.MessageID = info.Get("last_token_usage"), string(info.Get("total_token_usage", "total_tokens"))
	}
	u.CacheRead, u.Output = integer(counts.Get("cached_input_tokens")), integer(counts.Get("output_tokens"))
	u.Input = integer(counts.Get("input_tokens")) - u.CacheRead
	return u
}

func (t *thread) ContextTokens(n int) int64 {
	for i := n - 1; i >= 0 && t.lines[i].role != compacted; i-- {
		if total := t.Usage(i).Total(); total > 0 {
			return total
		}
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
